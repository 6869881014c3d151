"""A game's Roll form as it is stored: what the player has set, and nothing that follows from it."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple

from proba.campaign.journal.changes import Participant
from proba.campaign.requests.request import Request
from proba.core.character import Pick
from proba.core.fields import Text, Typed

# Where a setup came from, while that still matters. A "link" rolls its own numbers, and the player
# answers a "request" from their own sheet.
Source = Literal["", "link", "request", "correction"]


class Setup(NamedTuple):
    """A check being filled in. Keys are the form's."""

    # As typed, valid or not. It overrides the saved check, which overrides the sheet.
    typed: Mapping[str, Typed] = {}
    recent: frozenset[str] = frozenset()  # set since the last roll
    linked: frozenset[str] = frozenset()  # given by a link, so never written to a sheet or setting
    saved: str | None = None  # the id of the saved check in use
    off: frozenset[str] = frozenset()  # what the player has taken off that saved check
    source: Source = ""
    request: Request | None = None  # the one that it answers
    # The target or the attacker, if they bring no numbers to the check, only a name and damage.
    rival: Participant | None = None
    has_new_rival: bool = False  # chosen since the last roll
    once: frozenset[str] = frozenset()  # set by the app for one follow-up, and ending with its roll
    chosen: frozenset[str] = frozenset()  # set for this check in the scene, so no saved check's

    @property
    def answers(self) -> str:
        """The id of its request. A link's has none, as nobody waits to hear of it."""
        return self.request.id if self.request else ""


class Draft(NamedTuple):
    character: str | None = None
    group: Mapping[str, Pick] | None = None  # what each member of a group roll uses
    kept: Mapping[str, Any] = {}  # the numbers of a player with no character
    check: Setup = Setup()
    defence: Setup = Setup()
    defending: bool = False
    set_aside: Setup = Setup()  # what `check` was before a link or call took its place

    @property
    def setup(self) -> Setup:
        """The one on screen."""
        return self.defence if self.defending else self.check

    def with_setup(self, setup: Setup) -> "Draft":
        return self._replace(defence=setup) if self.defending else self._replace(check=setup)


class KeptAttack(NamedTuple):
    """What the GM has added to the attack on the fight screen, for as long as that turn lasts."""

    game: str
    attacker: str
    turn: Annotated[str, Text(200)]
    draft: Draft
