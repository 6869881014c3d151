"""The journal: entries are only ever added, so an old one reads the same for good."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from proba.core.character import Pick
from proba.core.check import Check
from proba.core.dice import Faces
from proba.core.fields import Slot, Text
from proba.core.result import Result

KINDS = ("roll", "step", "adjust", "undo", "note")
NOTE = Slot("note", Text(500), "")


class Stamp(NamedTuple):
    """What makes a command's entries the same each time that it is applied."""

    id: str
    time: int  # milliseconds since 1970, UTC

    def nth(self, number: int) -> "Stamp":
        return self._replace(id=f"{self.id}-{number}")


class Who(NamedTuple):
    """Someone with a seat in a roll, by the names that they had then."""

    name: str = ""
    label: str = ""  # the saved check, skill or attribute
    character: str | None = None
    attribute: str | None = None
    skill: str | None = None
    level: int | None = None  # what that attribute's pool held
    by_hand: tuple[str, ...] = ()  # the form's fields that did not follow the sheet

    @property
    def pick(self) -> Pick:
        return Pick(self.attribute, self.skill, self.character)


class Change(NamedTuple):
    """A pool's change. With no `character`, the player marks it on paper."""

    pool: str
    by: int
    character: str | None = None
    name: str = ""  # the character's
    attribute: str | None = None  # its name, for the pool of an attribute
    left: int | None = None


class Entry(NamedTuple):
    """One thing that happened. It is never judged again, so later settings cannot change it."""

    id: str
    time: int
    game: str
    kind: str = "roll"
    check: Check | None = None
    result: Result | None = None
    cast: Mapping[str, Who] = {}  # by seat
    changes: tuple[Change, ...] = ()
    own_dice: bool = False
    parent: str | None = None  # the roll or adjustment that a step, undo or note belongs to
    about: tuple[str, ...] = ()  # the entries that an undo reverses, or that a note is on
    text: str = ""  # a step's name, a note's words, or "corrected" on such an undo
    stands: bool = False  # a step whose result takes the place of the roll's
    corrects: str | None = None
    throws: tuple[Faces, ...] = ()  # a reroll's dice; a correction's, those it no longer uses too
    group: str | None = None
    batch: str | None = None  # the import that brought it

    @property
    def root(self) -> str:
        return self.parent or self.id

    @property
    def is_row(self) -> bool:
        """Notes, and the undo inside a correction, are shown on the rows that they are about."""
        return self.kind != "note" and not (self.kind == "undo" and self.text)

    def involves(self, character: str) -> bool:
        return any(who.character == character for who in self.cast.values())


class Chunk:
    """Stands in the journal for a run of older entries, which are read only when needed."""

    def __init__(self, chunk_id: str, size: int, load: Callable[[str], tuple[Entry, ...]]) -> None:
        self.id = chunk_id
        self.size = size  # in rows
        self._load = load

    def entries(self) -> tuple[Entry, ...]:
        return self._load(self.id)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chunk) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)


# Oldest first.
Journal = tuple[Entry | Chunk, ...]


def count_rows(journal: Iterable[Entry | Chunk]) -> int:
    return sum(item.size if isinstance(item, Chunk) else item.is_row for item in journal)


def newest_first(journal: Journal) -> Iterator[Entry]:
    seen = set()
    for item in reversed(journal):
        for entry in reversed(item.entries()) if isinstance(item, Chunk) else (item,):
            if entry.id not in seen:
                seen.add(entry.id)
                yield entry


def oldest_first(journal: Journal) -> list[Entry]:
    return list(newest_first(journal))[::-1]
