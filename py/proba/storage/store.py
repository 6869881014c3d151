"""Keeps the table in storage: read, apply, write, and hold on to what could not be written."""

import os
from collections import deque
from typing import NamedTuple

from proba.storage.backend import HEAD_KEY, Backend, StorageError, Trouble
from proba.storage.chunks import Chunks, chunk_ids
from proba.storage.damage import DamagedCopies
from proba.storage.head import Head, HeadWriter, read_head
from proba.table.refusal import Refusal
from proba.table.state import Command, Table

_MARKS_KEPT = 32


class _Work(NamedTuple):
    command: Command
    mark: str
    serial: int = 0  # its place among all written commands, once it is one of them


class Store:
    def __init__(self, backend: Backend) -> None:
        self.table = Table()
        # Why `table` is not what storage holds; None when it is.
        self.trouble: Trouble | None = None
        # Something done in this tab could not be kept, because another tab got there first.
        self.overruled = False
        self.damaged = DamagedCopies(backend)
        self._backend = backend
        self._write_head = HeadWriter()
        self._chunks = Chunks(backend, self.damaged, self._write_head.entry_text)
        self._stored = Head()
        self._stored_text: str | None = None
        self._has_read = False
        self._unsaved: list[_Work] = []
        self._written: deque[_Work] = deque(maxlen=_MARKS_KEPT)
        self.sync()

    def sync(self) -> None:
        """Take in what other tabs wrote, then write every unsaved command on top of that."""
        self._read()
        self._write()

    def apply(
        self, command: Command, *, replay: Command | None = None, frees: bool = False
    ) -> None:
        """Raises the command's Refusal. `replay` is used if it has to be applied once more.

        A command that `frees` deletes rolls, whose room may be taken before the head is written.
        """
        self._read()
        before, self.table = self.table, command(self.table)
        if self.table is not before:
            self._unsaved.append(_Work(replay or command, _new_mark()))
        self._write()
        if frees and self.trouble == "full":
            self._chunks.remove(chunk_ids(before) - chunk_ids(self.table))
            self._write()

    def apply_whole(self, command: Command) -> None:
        """As `apply`, but refused if there is no room for it."""
        self.sync()
        before, waiting = self.table, list(self._unsaved)
        self.apply(command)
        if self.trouble == "full":
            self.table, self._unsaved = before, waiting
            self.sync()
            raise Refusal("no_room")

    def rehearse(self, table: Table) -> None:
        """Encode a head now, so that the first write has only what is new left to encode."""
        self._write_head(self._stored._replace(table=table))

    def _read(self) -> None:
        self.trouble = None
        try:
            text = self._backend.get(HEAD_KEY)
            if text == self._stored_text and self._has_read:
                return
            self.damaged.look()
            self._stored = self._head_from(text)
        except StorageError as error:
            self.trouble = error.trouble
            return
        self._stored_text, self._has_read = text, True
        self._put_back(text is not None)
        self.table = self._stored.table
        for work in list(self._unsaved):
            try:
                self.table = work.command(self.table)
            except Refusal:
                self._unsaved.remove(work)
                self.overruled = True

    def _head_from(self, text: str | None) -> Head:
        head, is_whole = (Head(), True) if text is None else read_head(text, self._chunks.load)
        if text is not None and is_whole:
            return head
        if not is_whole and self._stored_text is not None:
            head = self._stored  # this tab still has what the text has lost
        elif (found := self._chunks.adopt_unlisted(head.table)) is not head.table:
            head, is_whole = head._replace(table=found), False
        if not is_whole:
            self.damaged.keep(HEAD_KEY, text or "")
            self._unsaved.append(_Work(lambda table: table, _new_mark()))
        return head

    def _put_back(self, has_head: bool) -> None:
        """Tabs see each other's writes late, so one may have written over this tab's last ones."""
        _, serial, marks = self._stored
        lost = [
            work
            for work in self._written
            if work.mark not in marks and serial - work.serial < _MARKS_KEPT
        ]
        for work in lost:
            self._written.remove(work)
        # With no head at all, the player has cleared the site's data.
        self._unsaved[:0] = lost if has_head else []

    def _write(self) -> None:
        if not self._unsaved or self.trouble in ("blocked", "newer"):
            return
        try:
            if not self.damaged.frees(HEAD_KEY):
                raise StorageError("full")
            self._commit()
            self.trouble = None
        except StorageError as error:
            self._chunks.take_back()
            self.trouble = error.trouble

    def _commit(self) -> None:
        """Chunks are written before the head that names them, and removed after it."""
        stored = self._stored
        if self._stored_text is None and len(self.table.journal) > 1:
            # Chunks with no head would look like the remains of a lost one.
            self._set_head(stored)
        marks = (*stored.marks, *(work.mark for work in self._unsaved))[-_MARKS_KEPT:]
        serial = stored.serial + len(self._unsaved)
        self._set_head(Head(self._chunks.seal(self.table), serial, marks))
        self.table = self._stored.table
        self._chunks.settle()
        self._chunks.remove(chunk_ids(stored.table) - chunk_ids(self.table))
        numbered = enumerate(self._unsaved, stored.serial + 1)
        self._written.extend(work._replace(serial=number) for number, work in numbered)
        self._unsaved = []

    def _set_head(self, head: Head) -> None:
        text = self._write_head(head)
        self._backend.set(HEAD_KEY, text)
        self._stored, self._stored_text = head, text


def _new_mark() -> str:
    return os.urandom(4).hex()
