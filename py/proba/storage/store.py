"""Keeps the table in storage. A change that cannot be written is held and tried again."""

import os
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from proba.storage.backend import HEAD_KEY, Backend, StorageError, Trouble
from proba.storage.chunks import Chunks, chunk_ids
from proba.storage.damage import DamagedCopies
from proba.storage.head import Head, HeadWriter, read_head
from proba.storage.phone import Phone
from proba.table import Entry, Refusal
from proba.table.ledger import Recorded
from proba.table.state import Command, Table

_MARKS_KEPT = 32

_Change = Callable[[Phone], Phone]
_Recording = Callable[[Table], Recorded]


class _Work(NamedTuple):
    change: _Change
    mark: str
    serial: int = 0  # its number in the head's count of commands; 0 until it is written


class Store:
    def __init__(self, backend: Backend) -> None:
        self.phone = Phone()
        # Why `phone` is not what storage holds; None when it is.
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

    @property
    def table(self) -> Table:
        return self.phone.table

    def sync(self) -> None:
        """Read what other tabs wrote, then write every unsaved change on top of that."""
        self._read()
        self._write()

    def update(self, change: _Change, replay: _Change | None = None) -> None:
        """Raises the change's Refusal. `replay` is used if it has to be applied once more."""
        self._read()
        before, self.phone = self.phone, change(self.phone)
        if self.phone != before:
            self._unsaved.append(_Work(replay or change, _new_mark()))
        self._write()

    def update_whole(self, change: _Change) -> None:
        """As `update`, but refused if there is no room for it."""
        self.sync()
        before, waiting = self.phone, list(self._unsaved)
        self.update(change)
        if self.trouble == "full":
            self.phone, self._unsaved = before, waiting
            self.sync()
            raise Refusal("no_room")

    def apply(self, command: Command, *, frees: bool = False) -> None:
        """Pass `frees` if the command deletes rolls, so that it works even in full storage."""
        if frees:
            self._read()
        before = self.table
        self.update(lambda phone: phone._replace(table=command(phone.table)))
        if frees and self.trouble == "full":
            self._chunks.remove(chunk_ids(before) - chunk_ids(self.table))
            self._write()

    def record(self, command: _Recording, replay: _Recording | None = None) -> tuple[Entry, ...]:
        """Apply a command that writes entries, and return them."""
        made: list[Entry] = []

        def change(phone: Phone) -> Phone:
            table, made[:] = command(phone.table)
            return phone._replace(table=table)

        again = replay or command
        self.update(change, lambda phone: phone._replace(table=again(phone.table).table))
        return tuple(made)

    def warm_up(self, table: Table) -> None:
        """Encode a head now, so that the first write has only what is new left to encode."""
        self._write_head(Head(Phone(table)))

    def _read(self) -> None:
        self.trouble = None
        try:
            text = self._backend.get(HEAD_KEY)
            if text == self._stored_text and self._has_read:
                return
            self.damaged.refresh()
            self._stored = self._head_from(text)
        except StorageError as error:
            self.trouble = error.trouble
            return
        self._stored_text, self._has_read = text, True
        self._redo_overwritten(text is not None)
        self.phone = self._stored.phone
        for work in list(self._unsaved):
            try:
                self.phone = work.change(self.phone)
            except Refusal:
                self._unsaved.remove(work)
                self.overruled = True

    def _head_from(self, text: str | None) -> Head:
        head, is_whole = (Head(), True) if text is None else read_head(text, self._chunks.load)
        if text is not None and is_whole:
            return head
        if not is_whole and self._stored_text is not None:
            head = self._stored  # this tab still has what the text has lost
        elif (found := self._chunks.adopt_unlisted(head.phone.table)) is not head.phone.table:
            head, is_whole = head._replace(phone=head.phone._replace(table=found)), False
        if not is_whole:
            self.damaged.keep(HEAD_KEY, text or "")
            self._unsaved.append(_Work(lambda phone: phone, _new_mark()))
        return head

    def _redo_overwritten(self, has_head: bool) -> None:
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
            if not self.damaged.may_overwrite(HEAD_KEY):
                raise StorageError("full")
            self._commit()
            self.trouble = None
        except StorageError as error:
            self._chunks.roll_back()
            self.trouble = error.trouble

    def _commit(self) -> None:
        """Chunks are written before the head that names them, and removed after it."""
        stored = self._stored
        if self._stored_text is None and len(self.table.journal) > 1:
            # Chunks with no head would look like the remains of a lost one.
            self._set_head(stored)
        marks = (*stored.marks, *(work.mark for work in self._unsaved))[-_MARKS_KEPT:]
        serial = stored.serial + len(self._unsaved)
        self._set_head(
            Head(self.phone._replace(table=self._chunks.seal(self.table)), serial, marks)
        )
        self.phone = self._stored.phone
        self._chunks.commit()
        self._chunks.remove(chunk_ids(stored.phone.table) - chunk_ids(self.table))
        numbered = enumerate(self._unsaved, stored.serial + 1)
        self._written.extend(work._replace(serial=number) for number, work in numbered)
        self._unsaved = []

    def _set_head(self, head: Head) -> None:
        text = self._write_head(head)
        self._backend.set(HEAD_KEY, text)
        self._stored, self._stored_text = head, text


def _new_mark() -> str:
    return os.urandom(4).hex()
