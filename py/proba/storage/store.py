"""Keeps the table in storage: read, apply, write, and hold on to what could not be written."""

from collections.abc import Iterator
from contextlib import suppress
from zlib import crc32

from proba.storage import head
from proba.storage.backend import (
    CHUNK_PREFIX,
    DAMAGED_PREFIX,
    HEAD_KEY,
    Backend,
    StorageError,
    Trouble,
)
from proba.table.commands import Command
from proba.table.state import Chunk, Entry, Table


class Store:
    def __init__(self, backend: Backend) -> None:
        self.table = Table()
        # Why `table` is not what storage holds; None when it is.
        self.trouble: Trouble | None = None
        self.found_damage = False
        self._backend = backend
        self._stored = Table()
        self._stored_text: str | None = None
        self._unsaved: list[Command] = []
        self._chunks: dict[str, tuple[Entry, ...]] = {}
        self.sync()

    def apply(self, command: Command) -> None:
        self._unsaved.append(command)
        self.sync()

    def sync(self) -> None:
        """Take in what other tabs wrote, then write every unsaved command on top of that."""
        self.trouble = None
        try:
            self._read()
        except StorageError as error:
            self.trouble = error.trouble
        self.table = self._stored
        for command in self._unsaved:
            self.table = command(self.table)
        if self._unsaved and not self.trouble:
            try:
                self._write()
            except StorageError as error:
                self.trouble = error.trouble

    def newest_first(self) -> Iterator[Entry]:
        """The journal's entries. A chunk is read only when the caller gets that far."""
        seen = set()
        for item in reversed(self.table.journal):
            for entry in reversed(self._chunk(item.id)) if isinstance(item, Chunk) else (item,):
                if entry.id not in seen:
                    seen.add(entry.id)
                    yield entry

    def _read(self) -> None:
        text = self._backend.get(HEAD_KEY)
        if text == self._stored_text:
            return
        try:
            self._stored = Table() if text is None else head.read_head(text)
        except StorageError as error:
            if error.trouble != "damaged" or text is None:
                raise
            # If no copy fits, this raises, and the head is never written over.
            self._backend.set(f"{DAMAGED_PREFIX}{crc32(ascii(text).encode()):08x}", text)
            self.found_damage = True
        self._stored_text = text

    def _write(self) -> None:
        table = self._sealed(self.table)
        text = head.write_head(table)
        self._backend.set(HEAD_KEY, text)
        dropped = _chunk_ids(self._stored) - _chunk_ids(table)
        self.table = self._stored = table
        self._stored_text = text
        self._unsaved.clear()
        for chunk_id in dropped:
            self._chunks.pop(chunk_id, None)
            with suppress(StorageError):  # the change is saved; a leftover only takes room
                self._backend.remove(CHUNK_PREFIX + chunk_id)

    def _sealed(self, table: Table) -> Table:
        """Write chunks before the head that names them. With no room, entries stay in the head."""
        journal, chunks = head.seal(table.journal)
        try:
            for chunk_id, entries in chunks.items():
                self._backend.set(CHUNK_PREFIX + chunk_id, head.write_chunk(entries))
        except StorageError:
            return table
        return table._replace(journal=journal)

    def _chunk(self, chunk_id: str) -> tuple[Entry, ...]:
        if chunk_id not in self._chunks:
            try:
                text = self._backend.get(CHUNK_PREFIX + chunk_id)
            except StorageError as error:
                self.trouble = error.trouble
                return ()
            try:
                self._chunks[chunk_id] = head.read_chunk(text or "")
            except StorageError:
                self._chunks[chunk_id] = ()
                self.found_damage = True
        return self._chunks[chunk_id]


def _chunk_ids(table: Table) -> set[str]:
    return {item.id for item in table.journal + table.cleared if isinstance(item, Chunk)}
