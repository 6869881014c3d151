"""Older entries go into chunks, so that a roll rewrites only a small head."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby

from proba.campaign.journal.chunks import Chunk, Journal
from proba.campaign.journal.entries import BaseEntry, Entry
from proba.campaign.state import Campaign
from proba.storage.backend import CHUNK_PREFIX, HEAD_KEY, Backend, StorageError
from proba.storage.chunk_text import EntryLine, Packed, cut, lines_of, pack, pack_all, packed_of
from proba.storage.damaged_copies import DamagedCopies

CHUNK_SIZE = 50
KEPT_IN_HEAD = 6


class Chunks:
    def __init__(
        self, backend: Backend, damaged: DamagedCopies, line_of: Callable[[Entry], EntryLine]
    ) -> None:
        self._backend = backend
        self._damaged = damaged
        self._line_of = line_of
        self._known: dict[str, Packed] = {}
        self._new: list[str] = []  # written, but no stored head refers to them yet

    def contents(self, chunk_id: str) -> Packed:
        if chunk_id not in self._known:
            key = CHUNK_PREFIX + chunk_id
            read = partial(self._read, chunk_id)
            self._known[chunk_id] = Packed(read, partial(self._damaged.keep, key))
        return self._known[chunk_id]

    def _read(self, chunk_id: str) -> str:
        text = self._backend.get(CHUNK_PREFIX + chunk_id)
        if text is None and chunk_id not in (self._backend.get(HEAD_KEY) or ""):
            raise StorageError("blocked")  # another tab has removed it, which is no damage
        return text or ""

    def seal(self, campaign: Campaign) -> Campaign:
        """The campaign with its older entries in chunks, and all that are in the bin."""
        items = (item._replace(journal=self._sealed(item.journal)) for item in campaign.bin)
        tail = loose_end(campaign.journal)
        older, newest = campaign.journal[: len(campaign.journal) - len(tail)], tuple(tail)
        if len(tail) >= CHUNK_SIZE + KEPT_IN_HEAD:
            at = cut(list(map(self._line_of, tail)), len(tail) - KEPT_IN_HEAD)
            older, newest = older + newest[:at], newest[at:]
        return campaign._replace(journal=self._sealed(older) + newest, bin=tuple(items))

    def _sealed(self, journal: Journal) -> Journal:
        sealed: list[Entry | Chunk] = []
        for run in (list(items) for _, items in groupby(journal, _is_chunk)):
            loose = [self._line_of(item) for item in run if isinstance(item, BaseEntry)]
            sealed += pack_all(loose) if loose else run
        return tuple(sealed)

    def write(self, chunks: Iterable[Chunk]) -> None:
        """Raises StorageError."""
        for chunk in chunks:
            key, text = CHUNK_PREFIX + chunk.id, packed_of(chunk).text
            if text and self._backend.get(key) != text:
                self._backend.set(key, text)
                self._new.append(chunk.id)
            self._known[chunk.id] = packed_of(chunk)

    def commit(self) -> None:
        """Keep the new chunks, now that a stored head refers to them."""
        self._new.clear()

    def roll_back(self) -> None:
        self.remove(set(self._new))
        self._new.clear()

    def remove(self, chunk_ids: Iterable[str]) -> None:
        """What has been read stays in memory, as another tab's head may still refer to it."""
        for key in (CHUNK_PREFIX + chunk_id for chunk_id in chunk_ids):
            with suppress(StorageError):  # a leftover only takes room
                if self._damaged.may_overwrite(key):
                    self._backend.remove(key)

    def shrink(self, campaign: Campaign) -> bool:
        """Pack one old chunk under its own key, which takes no room. False if none is left."""
        for chunk in (chunk for chunk in chunks_of(campaign) if not chunk.length):
            with suppress(StorageError):
                stored = self._backend.get(CHUNK_PREFIX + chunk.id) or ""
                lines = lines_of(chunk) if '"entries"' in stored else []
                text = packed_of(pack(lines)).text or ""
                if lines and not packed_of(chunk).is_damaged and len(text) < len(stored):
                    self._backend.set(CHUNK_PREFIX + chunk.id, text)
                    return True
        return False

    def adopt_unlisted(self, campaign: Campaign) -> Campaign:
        """Put back, in order of time, the chunks that a damaged head no longer lists."""
        names = set(self._backend.names(CHUNK_PREFIX)) - {chunk.id for chunk in chunks_of(campaign)}
        found = [one for name in names if (one := self._measured(name))]
        if not found:
            return campaign
        found += (item for item in campaign.journal if isinstance(item, Chunk))
        loose = (item for item in campaign.journal if isinstance(item, BaseEntry))
        return campaign._replace(journal=(*_in_order(found), *loose))

    def _measured(self, chunk_id: str) -> Chunk | None:
        contents = self.contents(chunk_id)
        lines = list(contents.newest_first())[::-1]
        return replace(pack(lines), id=chunk_id, contents=contents) if lines else None


def _is_chunk(item: Entry | Chunk) -> bool:
    return isinstance(item, Chunk)


def _in_order(chunks: list[Chunk]) -> Iterator[Chunk]:
    """One that overlaps those before it in time is a run of its own."""
    spans = [([line.time for line in lines_of(chunk)] or [0], chunk) for chunk in chunks]
    reached = 0
    for times, chunk in sorted(spans, key=lambda span: span[0][0]):
        yield replace(chunk, run=chunk.id if times[0] < reached else None)
        reached = max(reached, *times)


def chunks_of(campaign: Campaign) -> list[Chunk]:
    journals = (campaign.journal, *(item.journal for item in campaign.bin))
    return [item for journal in journals for item in journal if isinstance(item, Chunk)]


def without_chunks(campaign: Campaign, ids: Collection[str]) -> Campaign:
    """Neither in the journal nor in the bin."""

    def kept(journal: Journal) -> Journal:
        return tuple(item for item in journal if not (isinstance(item, Chunk) and item.id in ids))

    items = (item._replace(journal=kept(item.journal)) for item in campaign.bin)
    return campaign._replace(journal=kept(campaign.journal), bin=tuple(items))


def loose_end(journal: Journal) -> list[Entry]:
    """The entries after the last chunk."""
    tail = []
    for item in reversed(journal):
        if isinstance(item, Chunk):
            break
        tail.append(item)
    return tail[::-1]
