"""The journal: every entry, oldest first. Entries are only added, or join a run of small edits.

Rolls that come from elsewhere are put at the end as a run of chunks, and are merged by time with
what stands before them whenever the journal is read. So an import rewrites nothing, and moving
one to the bin only takes its chunks away.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from itertools import chain, groupby
from typing import NamedTuple, Protocol, TypeVar, cast

from proba.campaign.journal.entries import (
    Answer,
    BaseEntry,
    Entry,
    FollowUp,
    Note,
    RemoteEntry,
    Undo,
)
from proba.campaign.statistics.summary import Summary

# How the text of such an entry ends, so that it can be passed over without decoding it.
REMOTE_END = f'"kind":"{RemoteEntry.kind}"}}'


class Sealed(Protocol):
    """An entry of a chunk. Decoding it is slow, so that is left until it is asked for."""

    id: str
    time: int
    text: str

    def entry(self) -> Entry | None:
        """None if it is damaged."""


class Contents(Protocol):
    def newest_first(self, words: Sequence[str] = ()) -> Iterator[Sealed]:
        """With `words`, such as ids, it may leave out the entries that have none of them."""

    def summary(self) -> Summary: ...


@dataclass(frozen=True)
class Chunk:
    """A reference to older entries, which are read from storage only when needed."""

    id: str
    contents: Contents = field(compare=False, repr=False)
    size: int = field(compare=False)  # in rows
    count: int = field(compare=False)  # in entries
    length: int = field(compare=False)  # the characters that they take in a backup; 0 if unpacked
    run: str | None = None

    @property
    def origin(self) -> str:
        """The id of the import that brought it."""
        return (self.run or "").partition("~")[0]


Journal = tuple[Entry | Chunk, ...]
Timed = TypeVar("Timed", bound=Entry | Sealed)


class NewHistory(NamedTuple):
    """What another journal has and this one lacks."""

    chunks: tuple[Chunk, ...] = ()
    runs: frozenset[str | None] = frozenset()  # this journal's, when the two were compared

    def is_stale(self, journal: Journal) -> bool:
        """Whether another tab has brought in rolls since, which may be the same ones."""
        return bool(self.chunks) and not {None, *self.runs}.issuperset(map(run_of, journal))


def count_rows(journal: Iterable[Entry | Chunk]) -> int:
    return sum(item.size if isinstance(item, Chunk) else item.is_row for item in journal)


def has_rows(journal: Journal) -> bool:
    return any(item.size if isinstance(item, Chunk) else item.is_row for item in journal)


def affects_rows(journal: Journal) -> bool:
    """Whether it has a row, or changes one that is elsewhere."""
    changing = {FollowUp.kind, Answer.kind, Undo.kind, Note.kind}
    return has_rows(journal) or any(
        changing.intersection(
            item.contents.summary().kinds if isinstance(item, Chunk) else [item.kind]
        )
        for item in journal
    )


def run_of(item: Entry | Chunk) -> str | None:
    return item.run if isinstance(item, Chunk) else None


def as_runs(chunks: Iterable[Chunk], step: str, *, keep_origin: bool) -> Iterator[Chunk]:
    """The chunks in runs of their own, so that they do not join one that they are put beside."""
    for number, (old, run) in enumerate(groupby(chunks, run_of)):
        origin = (old and keep_origin and old.partition("~")[0]) or step
        name = step if (origin, number) == (step, 0) else f"{origin}~{step}.{number}"
        yield from (replace(chunk, run=name) for chunk in run)


def walk(journal: Journal, read: Callable[[Entry | Chunk], Iterable[Timed]]) -> Iterator[Timed]:
    """What `read` gives for each item, newest first and each id once."""
    seen = set()
    for found in _merged(journal, read):
        if found.id not in seen:
            seen.add(found.id)
            yield found


def _merged(journal: Journal, read: Callable[[Entry | Chunk], Iterable[Timed]]) -> Iterator[Timed]:
    waiting: list[tuple[int, int, Timed, Iterator[Timed]]] = []  # the next of each run

    def queue(order: int, rest: Iterator[Timed]) -> None:
        if found := next(rest, None):
            heappush(waiting, (-found.time, order, found, rest))

    def since(time: int) -> Iterator[Timed]:
        while waiting and -waiting[0][0] >= time:
            _, order, found, rest = heappop(waiting)
            yield found
            queue(order, rest)

    for order, (run, items) in enumerate(groupby(reversed(journal), run_of)):
        if run:
            queue(order, (found for item in list(items) for found in read(item)))
            continue
        for found in chain.from_iterable(map(read, items)):
            if waiting:
                yield from since(found.time)
            yield found
    yield from since(0)


def newest_first(journal: Journal, *words: str, skim: bool = False) -> Iterator[Entry]:
    """This phone's. With `words`, entries that have none may be left out, which is far quicker.

    `skim` is quicker still, for words that are characters' ids or kinds of entry.
    """

    def read(item: Entry | Chunk) -> Iterable[Entry | Sealed]:
        if not isinstance(item, Chunk):
            return (item,)
        is_passed = skim and item.contents.summary().mentions.isdisjoint(words)
        return () if is_passed else item.contents.newest_first(words)

    for found in walk(journal, read):
        if not isinstance(found, BaseEntry):
            if entry := None if found.text.endswith(REMOTE_END) else found.entry():
                yield entry
        elif not isinstance(found, RemoteEntry):
            yield cast("Entry", found)


def undecoded(journal: Journal) -> Iterator[Entry | Sealed]:
    """Every entry, newest first. A chunk is unpacked only once it is reached."""

    def read(item: Entry | Chunk) -> Iterable[Entry | Sealed]:
        return item.contents.newest_first() if isinstance(item, Chunk) else (item,)

    return walk(journal, read)


def oldest_first(journal: Journal, *words: str) -> list[Entry]:
    return list(newest_first(journal, *words))[::-1]
