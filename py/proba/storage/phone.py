"""What one device stores: the campaign, and beside it the device's own preferences."""

from typing import Annotated, Any, NamedTuple, get_args

from proba.campaign.state import Campaign
from proba.core.fields import Flag, Slot, Text, Time
from proba.storage.records import encode

# In the head and in a backup, the preferences are written among the settings, under this name.
APP = "app"


class Preferences(NamedTuple):
    language: Annotated[str, Text(16)] = ""  # empty: the browser's
    vibrate: Annotated[bool, Flag()] = False
    sound: Annotated[bool, Flag()] = False
    keep_awake: Annotated[bool, Flag()] = False
    real_dice: Annotated[bool, Flag()] = False  # the pad is open


PREFERENCES = {
    name: Slot(name, get_args(annotation)[1], Preferences._field_defaults[name])
    for name, annotation in Preferences.__annotations__.items()
}


class Phone(NamedTuple):
    """All that this phone stores in the head."""

    campaign: Campaign = Campaign()
    preferences: Preferences = Preferences()
    backed_up: Time | None = None
    reminded: Time | None = None  # when the player last put off a backup
    session_declined: Time | None = None  # when the player last turned down a new session
    move_declined: bool = False  # the offer to move to or from the home screen
    known_damage: tuple[str, ...] = ()  # the damaged copies that the player has been told of

    def preferring(self, **changes: Any) -> "Phone":
        return self._replace(preferences=self.preferences._replace(**changes))

    def carried_to(self, other: "Phone") -> "Phone":
        """Another campaign's, with what this one knows of the device."""
        own = ("preferences", "backed_up", "reminded", "move_declined")
        return other._replace(**{name: getattr(self, name) for name in own})

    def to_file(self) -> Campaign:
        """The campaign with the preferences among its settings."""
        chosen = {APP: encode(self.preferences)} if any(self.preferences) else {}
        return self.campaign._replace(settings={**self.campaign.settings, **chosen})

    def from_file(self, campaign: Campaign) -> "Phone":
        """The reverse of `to_file`."""
        settings = dict(campaign.settings)
        preferences = Preferences(**settings.pop(APP, {}))
        return self._replace(campaign=campaign._replace(settings=settings), preferences=preferences)
