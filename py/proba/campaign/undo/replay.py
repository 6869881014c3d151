"""Works out what one value would be if the entries that are undone had never happened.

Each change records the value before and after it. So the value is wound back through the journal,
only as far as the oldest entry in question, and the changes that still stand are made again. One
that was made to another version of the sheet or fight is passed over. So is one that did not leave
the value as it is found, since format 3 kept no record of edits, and entries can be deleted.
"""

from collections.abc import Iterator, Sequence
from heapq import merge
from typing import Generic, NamedTuple, Protocol, TypeVar

from proba.campaign.journal.chunks import REMOTE_END, Journal, Sealed, undecoded
from proba.campaign.journal.entries import Entry, Undo
from proba.campaign.state import Campaign
from proba.campaign.undo.versions import left_out

Value = TypeVar("Value")
Made = TypeVar("Made")


class Track(Protocol[Value, Made]):
    """One value, such as a pool's amount."""

    @property
    def subject(self) -> str:
        """The sheet or fight that it is of."""

    @property
    def word(self) -> str:
        """A text that every stored entry which changes it has."""

    @property
    def is_backdated(self) -> bool:
        """Whether a correction's change counts from the time of what it corrects."""

    def changes(self, entry: Entry) -> Sequence[Made]: ...

    def has_left(self, change: Made, value: Value) -> bool:
        """Whether that change left it at that value."""

    def before(self, change: Made, value: Value) -> Value: ...


class ReplayStep(NamedTuple, Generic[Made]):
    entry: Entry
    change: Made


def wound_back(
    track: Track[Value, Made], now: Value, campaign: Campaign, new: ReplayStep[Made]
) -> tuple[Value, list[ReplayStep[Made]]] | None:
    """An earlier value, and the steps to make from it, oldest first.

    `new` is a part of an Undo or a correction that is about to be written. None if what it
    undoes or corrects was done to another version.
    """
    value, steps, passed_over = now, [new], list[Entry]()
    sought, seen, since = set(_about(new.entry)), set[str](), new.entry.as_of
    foreign = left_out(campaign, track.subject)
    for found in _newest_first(campaign.journals):
        if not sought and (since is None or found.time < since):
            break
        entry = None if found.id in seen else _decoded(found, track.word)
        seen.add(found.id)
        sought.discard(found.id)
        if not entry:
            continue
        for made in reversed(track.changes(entry)):
            if entry.id in foreign or not track.has_left(made, value):
                passed_over.append(entry)
                continue
            value = track.before(made, value)
            steps.append(ReplayStep(entry, made))
            sought.update(entry_id for entry_id in _about(entry) if entry_id not in seen)
            if entry.as_of is not None:
                since = entry.as_of if since is None else min(since, entry.as_of)
    if _is_of_another_version(new.entry, steps, passed_over):
        return None
    standing = _standing(steps)[::-1]
    return value, _backdated(standing, _times(steps)) if track.is_backdated else standing


def _newest_first(journals: Sequence[Journal]) -> Iterator[Entry | Sealed]:
    return merge(*map(undecoded, journals), key=lambda found: -found.time)


def _decoded(found: Entry | Sealed, word: str) -> Entry | None:
    if isinstance(found, Entry):
        return found
    return found.entry() if word in found.text and not found.text.endswith(REMOTE_END) else None


def _about(entry: Entry) -> tuple[str, ...]:
    return entry.about if isinstance(entry, Undo) else ()


def _is_of_another_version(
    new: Entry, steps: list[ReplayStep[Made]], passed_over: list[Entry]
) -> bool:
    if isinstance(new, Undo):
        return not any(entry.id in new.about for entry, _ in steps)
    return any(entry.counts_from == new.as_of for entry in passed_over)


def _standing(newest: list[ReplayStep[Made]]) -> list[ReplayStep[Made]]:
    """An Undo whose entries are out of reach stays, as the plain change that it made."""
    reached, undone, standing = {entry.id for entry, _ in newest}, set[str](), []
    for step in (entry for entry in newest if entry.entry.id not in undone):
        if reached.isdisjoint(_about(step.entry)):
            standing.append(step)
        else:
            undone.update(_about(step.entry))
    return standing


def _times(newest: list[ReplayStep[Made]]) -> dict[str, int]:
    """When each entry counts from. Up to format 3, only the Undo beside a correction tells."""
    times, corrected = dict[str, int](), dict[object, int]()
    for entry, _ in reversed(newest):
        if isinstance(entry, Undo) and entry.is_correcting:
            known = (times[entry_id] for entry_id in entry.about if entry_id in times)
            corrected[entry.step] = min(known, default=entry.time)
        is_old = entry.as_of is None and not isinstance(entry, Undo)
        times[entry.id] = corrected.get(entry.step, entry.time) if is_old else entry.counts_from
    return times


def _backdated(oldest: list[ReplayStep[Made]], times: dict[str, int]) -> list[ReplayStep[Made]]:
    """A correction takes the place of what it corrects. The rest stay, whatever the clock said."""
    steps = list[ReplayStep[Made]]()
    for step in oldest:
        at, time = len(steps), times[step.entry.id]
        while at and time != step.entry.time and times[steps[at - 1].entry.id] > time:
            at -= 1
        steps.insert(at, step)
    return steps
