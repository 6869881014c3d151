"""The campaign's state: its settings, its characters, its journal and its bin."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, NamedTuple

from proba.campaign.fight.state import Encounter, Fight
from proba.campaign.journal.chunks import Journal, has_rows
from proba.campaign.refusal import Refusal
from proba.campaign.requests.remote import Remote
from proba.core.character import LONGEST_NAME, Character, SavedCheck
from proba.core.fields import Flag, Prose, Slot, Text, Time

# By game, then by field.
Settings = Mapping[str, Mapping[str, Any]]
# Beside a game's rules, its settings may have the GM's tables as text. This one is for fumbles.
OWN_TABLE = Slot("own_table", Prose(20_000), None)
TABLE_PREFIX = "table-"  # of the others' keys
# They may also say that an opponent at 0 is not down by itself.
STAYS_UP = Slot("stays_up", Flag(), False)
Fights = Mapping[str, Fight]  # by game
Saved = Mapping[str, tuple[SavedCheck, ...]]
# By game, the fields of the form that outlast a check and are no sheet's, such as the light.
Scenes = Mapping[str, Mapping[str, Any]]
_Name = Annotated[str, Text(LONGEST_NAME)]


class LastImport(NamedTuple):
    """What an import brought, so that it can go to the bin. Its chunks have its id as `run`."""

    id: str
    taken: tuple[str, ...] = ()  # the ids of the characters that it added or replaced
    swapped: tuple[str, ...] = ()  # those of them that it replaced
    saved: tuple[str, ...] = ()  # the ids of the saved checks that it added
    settings: Settings = {}  # what it overwrote; None where nothing was set
    name: _Name = ""  # its file's
    time: Time = 0
    fights: Fights = {}  # what it overwrote; an empty one where there was none
    encounters: tuple[str, ...] = ()  # the ids of those that it added


class Binned(NamedTuple):
    """Something that was taken away, and waits to be put back."""

    id: str
    # A "replaced" sheet gave way to an incoming one. An "import" was undone.
    kind: Literal[
        "character",
        "replaced",
        "attributes",
        "skills",
        "counters",
        "check",
        "table",
        "encounter",
        "rolls",
        "import",
    ]
    time: Time | None = None
    name: _Name = ""  # whose rolls, or which file
    # A trait or saved check is held as its owner's sheet, with nothing else on it.
    characters: tuple[Character, ...] = ()
    at: int = 0  # its place in the list that it left
    saved: Saved = {}
    settings: Settings = {}
    journal: Journal = ()
    fights: Fights = {}
    encounters: tuple[Encounter, ...] = ()

    @property
    def reached(self) -> tuple[Character, ...]:
        """The sheets that play still changes, as when one of their rolls is undone."""
        return self.characters if self.kind in ("character", "import") else ()


class Campaign(NamedTuple):
    settings: Settings = {}
    characters: tuple[Character, ...] = ()
    saved: Saved = {}  # by game: those that are no character's
    journal: Journal = ()
    bin: tuple[Binned, ...] = ()  # oldest first
    last_import: LastImport | None = None
    fights: Fights = {}  # those in use
    scenes: Scenes = {}  # only the values that are not a first visit's
    encounters: tuple[Encounter, ...] = ()
    remote: Remote = Remote()  # set for one command or drawing at a time, and never stored

    @property
    def is_blank(self) -> bool:
        return not (self.characters or self.encounters or self.bin or has_rows(self.journal))

    def encounter(self, encounter_id: str) -> Encounter | None:
        return next((found for found in self.encounters if found.id == encounter_id), None)

    @property
    def deleted(self) -> tuple[Character, ...]:
        """Newest first."""
        return tuple(sheet for item in self.bin[::-1] for sheet in item.reached)

    def find(self, character_id: str | None) -> Character | None:
        """A character, or one copy of a quick opponent."""
        return find_among(self.characters, character_id)

    def find_seated(self, character_id: str | None) -> Character | None:
        """As `find`, but a sheet that another phone shows goes before this phone's copy of it."""
        return self.remote.find(character_id) or self.find(character_id)

    def with_remote_sheets(self) -> "Campaign":
        """For reading only: the campaign with those sheets in place of this phone's copies."""
        own = (character for character in self.characters if not self.remote.find(character.id))
        return self._replace(characters=(*self.remote.characters, *own))

    def fight(self, game: str) -> Fight:
        return self.fights.get(game, Fight())

    def with_fight(self, game: str, fight: Fight) -> "Campaign":
        fights = {**self.fights, game: fight}
        return self._replace(fights={key: side for key, side in fights.items() if side.is_on})

    def character(self, character_id: str) -> Character:
        found = self.find(character_id)
        if found is None:
            raise Refusal("no_character")
        return found

    def saved_checks(self, game: str, character_id: str | None) -> tuple[SavedCheck, ...]:
        owner = self.find(character_id)
        return owner.saved if owner else self.saved.get(game, ())

    def with_character(self, changed: Character) -> "Campaign":
        """Replace a sheet, deleted or not, or what is a copy's own."""
        if changed.number:
            sheet = find_among(self.characters + self.deleted, changed.sheet_id)
            return self.with_character(sheet.with_copy(changed)) if sheet else self

        def swap(among: tuple[Character, ...]) -> tuple[Character, ...]:
            return tuple(
                changed if character.id == changed.id else character for character in among
            )

        if self.find(changed.id):
            return self._replace(characters=swap(self.characters))
        for item in reversed(self.bin):
            if any(sheet.id == changed.id for sheet in item.reached):
                return self.with_binned(item._replace(characters=swap(item.characters)))
        return self

    def with_binned(self, item: Binned) -> "Campaign":
        """Add it to the bin, or replace the one with its id."""
        return self._replace(
            bin=tuple(({binned.id: binned for binned in self.bin} | {item.id: item}).values())
        )

    @property
    def journals(self) -> tuple[Journal, ...]:
        """The history, and the parts of it that are in the bin."""
        return self.journal, *(item.journal for item in self.bin if item.journal)


def find_among(characters: tuple[Character, ...], character_id: str | None) -> Character | None:
    sheet_id, _, number = (character_id or "").rpartition(".")
    copy = None
    for character in characters:
        if character.id == character_id:
            return character
        if (
            character.id == sheet_id
            and character.copies > 1
            and number in map(str, range(1, character.copies + 1))
        ):
            copy = character.copy(int(number))
    return copy


# Takes a campaign and returns the next one, or raises Refusal.
Command = Callable[[Campaign], Campaign]


def is_table(key: str) -> bool:
    return key == OWN_TABLE.name or key.startswith(TABLE_PREFIX)
