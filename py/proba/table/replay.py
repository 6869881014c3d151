"""Works out what one value would be if the entries that are undone had never happened.

Each change records the value before and after it. So the value is wound back through the journal,
only as far as the oldest entry in question, and the changes that still stand are made again. A
change that did not leave the value as it is found was made to another version of the sheet or the
fight, before an import or on another phone, and is passed over.
"""

from collections.abc import Iterator, Sequence
from heapq import merge
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from proba.table.entries import Entry, Undo
from proba.table.journal import Journal, newest_first

Value = TypeVar("Value")
Made = TypeVar("Made")


class Track(Protocol[Value, Made]):
    """One value, such as a pool's amount."""

    @property
    def word(self) -> str:
        """A text that every stored entry which changes it has."""

    def changes(self, entry: Entry) -> Sequence[Made]: ...

    def has_left(self, change: Made, value: Value) -> bool:
        """Whether that change left it at that value."""

    def before(self, change: Made, value: Value) -> Value: ...


class Step(NamedTuple, Generic[Made]):
    entry: Entry
    change: Made


def wound_back(
    track: Track[Value, Made],
    now: Value,
    journals: Sequence[Journal],
    new: Entry,
    change: Made,
) -> tuple[Value, list[Step[Made]]]:
    """An earlier value, and the steps to make from it, oldest first.

    `new` is an Undo or a correction that is about to be written, and `change` a part of it.
    """
    sought = _reversed_by(track, journals, new)
    since, value, steps = new.as_of, now, list[Step[Made]]()
    for entry in _newest_first(journals, track.word):
        if not sought and (since is None or entry.time < since):
            break
        sought.discard(entry.id)
        for made in reversed(track.changes(entry)):
            if track.has_left(made, value):
                value = track.before(made, value)
                steps.append(Step(entry, made))
                sought |= _reversed_by(track, journals, entry)
                if entry.as_of is not None:
                    since = entry.as_of if since is None else min(since, entry.as_of)
    reached = {step.entry.id for step in steps}
    if isinstance(new, Undo) and reached.isdisjoint(new.about):
        return now, []
    return value, _in_order(_standing([Step(new, change), *steps], reached))


def _newest_first(journals: Sequence[Journal], word: str) -> Iterator[Entry]:
    return merge(*(newest_first(one, word) for one in journals), key=lambda entry: -entry.time)


def _reversed_by(track: Track[Any, Any], journals: Sequence[Journal], undo: Entry) -> set[str]:
    """The ids of the entries that it reverses and that changed this value."""
    found = set[str]()
    if isinstance(undo, Undo):
        for entry in _newest_first(journals, undo.root):
            if entry.id in undo.about and track.changes(entry):
                found.add(entry.id)
            if entry.id == undo.root:
                break
    return found


def _standing(newest: list[Step[Made]], reached: set[str]) -> list[Step[Made]]:
    """An Undo whose entries are out of reach stays, as the plain change that it made."""
    undone, standing = set[str](), []
    for step in (one for one in newest if one.entry.id not in undone):
        if isinstance(step.entry, Undo) and not reached.isdisjoint(step.entry.about):
            undone.update(step.entry.about)
        else:
            standing.append(step)
    return standing


def _in_order(newest: list[Step[Made]]) -> list[Step[Made]]:
    """A correction takes the place in time of what it corrects."""
    steps = list[Step[Made]]()
    for step in reversed(newest):
        at, as_of = len(steps), step.entry.as_of
        while at and as_of is not None and _time(steps[at - 1].entry) > as_of:
            at -= 1
        steps.insert(at, step)
    return steps


def _time(entry: Entry) -> int:
    return entry.time if entry.as_of is None else entry.as_of
