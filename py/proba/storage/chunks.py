"""Older entries go into chunks, so that a roll rewrites only a small head."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby
from zlib import crc32

from proba.storage.backend import CHUNK_PREFIX, Backend, StorageError
from proba.storage.damage import DamagedCopies
from proba.storage.document import read_stored, write_document
from proba.storage.entries import decode_entry
from proba.storage.head import ANY_COUNT
from proba.storage.node import Node
from proba.table import Table
from proba.table.entries import BaseEntry, Entry
from proba.table.journal import Chunk, Journal, count_rows

CHUNK_SIZE = 20
KEPT_IN_HEAD = 6


class Chunks:
    def __init__(
        self, backend: Backend, damaged: DamagedCopies, entry_text: Callable[[Entry], str]
    ) -> None:
        self._backend = backend
        self._damaged = damaged
        self._entry_text = entry_text
        self._read: dict[str, tuple[Entry, ...]] = {}
        self._new: list[str] = []  # written, but no stored head refers to them yet

    def load(self, chunk_id: str) -> tuple[Entry, ...]:
        if chunk_id not in self._read:
            key = CHUNK_PREFIX + chunk_id
            try:
                text = self._backend.get(key) or ""
            except StorageError:  # the store reports it at its next read
                return ()
            try:
                entries, is_whole = read_stored(text, _decode)
            except StorageError:
                entries, is_whole = (), False
            if not is_whole:
                self._damaged.keep(key, text)
            self._read[chunk_id] = entries
        return self._read[chunk_id]

    def seal(self, table: Table) -> Table:
        """Write the older entries as chunks. With no room for those, they stay in the head."""
        try:
            return table._replace(
                journal=self._sealed(table.journal), cleared=self._sealed(table.cleared)
            )
        except StorageError:
            self.roll_back()
            return table

    def commit(self) -> None:
        """Keep the new chunks, now that a stored head refers to them."""
        self._new.clear()

    def roll_back(self) -> None:
        self.remove(set(self._new))
        self._new.clear()

    def remove(self, chunk_ids: set[str]) -> None:
        """Entries already read stay in memory, as another tab's head may still refer to them."""
        for key in (CHUNK_PREFIX + chunk_id for chunk_id in chunk_ids):
            with suppress(StorageError):  # a leftover only takes room
                if self._damaged.may_overwrite(key):
                    self._backend.remove(key)

    def adopt_unlisted(self, table: Table) -> Table:
        """Put back, in order of time, the chunks that a damaged head no longer lists."""
        names = set(self._backend.names(CHUNK_PREFIX)) - chunk_ids(table)
        chunks = [
            Chunk(name, count_rows(run), self.load) for name in names if (run := self.load(name))
        ]
        if not chunks:
            return table
        chunks += (item for item in table.journal if isinstance(item, Chunk))
        chunks.sort(key=lambda chunk: [entry.time for entry in chunk.entries()[:1]])
        loose = (item for item in table.journal if isinstance(item, BaseEntry))
        return table._replace(journal=(*chunks, *loose))

    def _sealed(self, journal: Journal) -> Journal:
        if sum(isinstance(item, BaseEntry) for item in journal) < CHUNK_SIZE + KEPT_IN_HEAD:
            return journal
        return (*self._written(journal[:-KEPT_IN_HEAD]), *journal[-KEPT_IN_HEAD:])

    def _written(self, journal: Journal) -> Iterator[Entry | Chunk]:
        for are_chunks, items in groupby(journal, lambda item: isinstance(item, Chunk)):
            if are_chunks:
                yield from items
                continue
            run = [entry for entry in items if isinstance(entry, BaseEntry)]
            for start in range(0, len(run), CHUNK_SIZE):
                yield self._write(run[start : start + CHUNK_SIZE])

    def _write(self, entries: list[Entry]) -> Chunk:
        text = write_document({}, entries=map(self._entry_text, entries))
        # Named for its content, so that no write ever changes what a head refers to.
        chunk_id = f"{entries[0].id[:12]}-{crc32(text.encode()):08x}"
        if self._backend.get(CHUNK_PREFIX + chunk_id) != text:
            self._backend.set(CHUNK_PREFIX + chunk_id, text)
            self._new.append(chunk_id)
            self._read.pop(chunk_id, None)
        return Chunk(chunk_id, count_rows(entries), self.load)


def chunk_ids(table: Table) -> set[str]:
    return {item.id for item in table.journal + table.cleared if isinstance(item, Chunk)}


def _decode(node: Node) -> tuple[Entry, ...]:
    node.only(("version", "entries"))
    return node["entries"].each(decode_entry, ANY_COUNT)
