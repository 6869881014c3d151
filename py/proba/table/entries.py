"""The kinds of entry in the journal. A new kind is one more record here, and in `Entry`.

An entry is never changed or judged again, so later settings and sheets do not affect it.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated, ClassVar, Literal, NamedTuple

from proba.core.character import LONGEST_NAME, OWN, Pick
from proba.core.check import Check
from proba.core.dice import Faces
from proba.core.fields import Slot, Text, Time, Whole
from proba.core.result import Result

NOTE = Slot("note", Text(500), "")

# A quick opponent's copies have a number after the name.
_Name = Annotated[str, Text(LONGEST_NAME + 3)]
_Throws = tuple[tuple[Annotated[int, Whole(0, 100)], ...], ...]


class Stamp(NamedTuple):
    """An entry's id and time. A command is given one, so that applying it again gives the same."""

    id: str
    time: int

    def nth(self, number: int) -> "Stamp":
        return self._replace(id=f"{self.id}-{number}")


class Participant(NamedTuple):
    """Someone with a seat in a roll, by the names that they had then."""

    name: _Name = ""
    label: _Name = ""  # the saved check, skill or attribute
    character: str | None = None
    attribute: str | None = None
    skill: str | None = None
    level: int | None = None  # what that attribute's pool held
    by_hand: tuple[str, ...] = ()  # the form's fields that did not follow the sheet

    @property
    def pick(self) -> Pick:
        return Pick(self.attribute, self.skill, self.character)

    @property
    def names_only(self) -> "Participant":
        return Participant(self.name, self.label, self.character)


class Change(NamedTuple):
    """A pool's change. With no `character`, the player marks it on paper."""

    pool: str
    by: int
    character: str | None = None
    name: _Name = ""  # the character's
    attribute: _Name | None = None  # its name, for the pool of an attribute
    left: int | None = None
    theirs: bool = False  # it is the rival's, who has no sheet and so no name
    is_cut: bool = False  # it is a refund that the maximum has cut
    borrowed: int = 0  # how much of a spend came from a refund that had passed the maximum


@dataclass(frozen=True)
class BaseEntry:
    kind: ClassVar[str]  # its name in storage, in the catalogue and in the styles

    id: str
    time: Time
    game: str
    _: KW_ONLY
    cast: Mapping[str, Participant] = field(default_factory=dict)  # by seat
    changes: tuple[Change, ...] = ()
    batch: str | None = None  # the id of the import that brought it, up to format 2

    @property
    def root(self) -> str:
        """The id of the entry that starts this one's thread."""
        return self.id

    @property
    def is_row(self) -> bool:
        """Whether it has a row of its own in the history."""
        return True

    @property
    def step(self) -> tuple[str, int]:
        """The same for all entries that one command wrote, as `Stamp.nth` numbers those."""
        return self.id.partition("-")[0], self.time

    def at(self, seat: str) -> Participant:
        return self.cast.get(seat, Participant())

    def involves(self, character: str) -> bool:
        return any(one.character == character for one in self.cast.values())


@dataclass(frozen=True)
class ChildEntry(BaseEntry):
    parent: str

    @property
    def root(self) -> str:
        return self.parent


@dataclass(frozen=True)
class Roll(BaseEntry):
    kind = "roll"

    check: Check
    result: Result
    own_dice: bool = False
    group: str | None = None
    corrects: str | None = None
    # The rest is a correction's.
    throws: _Throws = ()  # its dice, those that it no longer uses too
    dice_from: str | None = None  # an undone correction that had more dice than the roll
    added_by_app: bool = False  # the app rolled what was missing from the player's own dice
    refunds: tuple[Change, ...] = ()  # what the sheets got back, all told


@dataclass(frozen=True)
class FollowUp(ChildEntry):
    """An offer that was taken, such as a burn."""

    kind = "step"

    name: str = field(metadata={"key": "text"})
    result: Result
    check: Check | None = None
    stands: bool = False  # its result replaces the roll's
    own_dice: bool = False
    corrects: str | None = None  # the one from before a correction, whose dice it has
    throws: _Throws = ()  # a reroll's dice, or any that came by `corrects`
    added_by_app: bool = False

    @property
    def seat(self) -> str:
        """Whose it is. Where both sides have offers, their names start with the seat and a dot."""
        return self.name.rpartition(".")[0] or OWN

    @property
    def faces(self) -> Faces:
        """The dice that were thrown for it. A payment repeats its roll's result, and has none."""
        return self.throws[0] if self.throws else () if self.stands else self.result.dice


@dataclass(frozen=True)
class Adjustment(BaseEntry):
    """A pool that was changed by hand."""

    kind = "adjust"


@dataclass(frozen=True)
class Nudge(ChildEntry):
    """A further step of an adjustment, which shows in that one's row."""

    kind = "nudge"

    @property
    def is_row(self) -> bool:
        return False


# "corrected" is the hidden half of a correction, or of its undoing. "reverted" takes a correction
# back, and "redo" an undo.
Reason = Literal["", "corrected", "reverted", "redo"]


@dataclass(frozen=True)
class Undo(ChildEntry):
    kind = "undo"

    about: tuple[str, ...]  # the entries that it reverses
    reason: Reason = field(default="", metadata={"key": "text"})
    refunds: tuple[Change, ...] | None = None  # as a correction's, where it undoes or redoes one

    @property
    def is_row(self) -> bool:
        return self.reason != "corrected"


@dataclass(frozen=True)
class Note(ChildEntry):
    kind = "note"

    about: tuple[str, ...]  # the entry that it is on
    text: Annotated[str, NOTE.field] = ""

    @property
    def is_row(self) -> bool:
        return False


Entry = Roll | FollowUp | Adjustment | Nudge | Undo | Note
EntryWithResult = Roll | FollowUp
