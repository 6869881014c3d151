"""Keeps the campaign in storage. A change that cannot be written is held and tried again."""

import os
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from zlib import crc32

from proba.campaign.journal.chunks import has_rows
from proba.campaign.journal.entries import Entry
from proba.campaign.journal.ledger import Recorded
from proba.campaign.refusal import Refusal
from proba.campaign.requests.remote import Remote
from proba.campaign.state import Campaign, Command
from proba.storage.backend import (
    FORM_KEY,
    HEAD_KEY,
    ORIGIN_KEY,
    REPLIES_KEY,
    Backend,
    StorageError,
    Trouble,
)
from proba.storage.chunks import (
    CHUNK_SIZE,
    KEPT_IN_HEAD,
    Chunks,
    chunks_of,
    loose_end,
    without_chunks,
)
from proba.storage.damaged_copies import DamagedCopies
from proba.storage.document import is_current
from proba.storage.head import Head, HeadWriter, read_head
from proba.storage.phone import Phone
from proba.storage.space import Usage, free_room

_MARKS_KEPT = 32
# A head with another origin means that the site's data was wiped, and has been filled anew. Only
# this soon after a write can it be another tab's first head instead.
_RACE_MS = 1000

_Change = Callable[[Phone], Phone]
_Recording = Callable[[Campaign], Recorded]


class _Work(NamedTuple):
    change: _Change
    mark: str
    # Once it is written: its number in the head's count of commands, that head's origin, and when.
    serial: int = 0
    origin: str = ""
    time: int = 0


class Store:
    def __init__(self, backend: Backend, now: Callable[[], int] = int) -> None:
        self.phone = Phone()
        # Why `phone` is not what storage holds; None when it is.
        self.trouble: Trouble | None = None
        # Something done in this tab could not be kept, because another tab got there first.
        self.overruled = False
        self.has_read = False
        self.is_moving_in = False  # older keys hold something that the stored head lacks
        self.remote = Remote()  # what `record` lets a command see of other phones
        self.usage = Usage()  # of the stored chunks
        self.damaged = DamagedCopies(backend)
        self._backend, self._now = backend, now
        self._write_head = HeadWriter()
        self._chunks = Chunks(backend, self.damaged, self._write_head.line_of)
        self._stored = Head()
        self._stored_text: str | None = None
        self._is_restoring = False
        self._unsaved: list[_Work] = []
        self._written: deque[_Work] = deque(maxlen=_MARKS_KEPT)
        self.sync()

    @property
    def campaign(self) -> Campaign:
        return self.phone.campaign

    @property
    def saved(self) -> Campaign:
        """The campaign without the changes that could not be written."""
        return self._stored.phone.campaign

    @property
    def origin(self) -> str | None:
        """It differs once the site's data has been erased. None while nothing is stored."""
        return None if self._stored_text is None else self._stored.origin

    @property
    def is_upgraded(self) -> bool:
        """Whether this format has written the head."""
        return is_current(self._stored_text)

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
        # A backup of the fullest storage has the unsaved rolls too, and must still go in.
        self._is_restoring = not has_rows(self.campaign.journal)
        try:
            self.update(change)
        finally:
            self._is_restoring = False
        if self.trouble == "full":
            self.phone, self._unsaved = before, waiting
            self.sync()
            raise Refusal("no_room")

    def apply(self, command: Command, *, frees: bool = False) -> None:
        """Pass `frees` if the command deletes rolls, so that it works even in full storage."""
        if frees:
            self._read()
        before = self.campaign
        self.update(lambda phone: phone._replace(campaign=command(phone.campaign)))
        if frees and self.trouble == "full":
            self._free(_ids(before) - _ids(self.campaign))
            self._write()

    def _free(self, gone: set[str]) -> None:
        """Take chunks out of the stored head, which only shrinks it, and then out of storage."""
        phone = self._stored.phone
        campaign = without_chunks(phone.campaign, gone)
        with suppress(StorageError):
            if self.damaged.may_overwrite(HEAD_KEY):
                self._set_head(self._stored._replace(phone=phone._replace(campaign=campaign)))
                self.usage = Usage.of(chunks_of(campaign))
                self._chunks.remove(gone)

    def record(self, command: _Recording, replay: _Recording | None = None) -> tuple[Entry, ...]:
        """Apply a command that writes entries, and return them."""
        made: list[Entry] = []
        remote = self.remote

        def change(run: _Recording, phone: Phone) -> Phone:
            campaign, entries = run(phone.campaign._replace(remote=remote))
            made[:] = entries
            return phone._replace(campaign=campaign._replace(remote=Remote()))

        self.update(partial(change, command), partial(change, replay or command))
        return tuple(made)

    def shrink(self) -> bool:
        """Make room by packing one old chunk where it lies. False if there is none."""
        return self.usage.has_unpacked and self._chunks.shrink(self._stored.phone.campaign)

    def free_room(self) -> int:
        return free_room(self._backend)

    def growth_with(self, phone: Phone) -> int:
        """The characters that the head would grow by."""
        return len(HeadWriter()(self._stored._replace(phone=phone))) - len(self._stored_text or "")

    def propose_origin(self) -> None:
        """While there is no head, so that tabs which write their first at once agree on it."""
        with suppress(StorageError):
            if self._backend.get(HEAD_KEY) is self._backend.get(ORIGIN_KEY) is None:
                self._backend.set(ORIGIN_KEY, _new_mark())

    def _read(self) -> None:
        self.trouble = None
        try:
            text = self._backend.get(HEAD_KEY)
            if text == self._stored_text and self.has_read:
                return
            self.damaged.refresh()
            self._stored = self._head_from(text)
        except StorageError as error:
            self.trouble = error.trouble
            return
        self._stored_text, self.has_read = text, True
        self._redo_overwritten(text is not None)
        with suppress(StorageError):
            self._move_side_stores()
        self.phone = self._stored.phone
        self.usage = Usage.of(chunks_of(self.campaign))
        for work in list(self._unsaved):
            try:
                self.phone = work.change(self.phone)
            except Refusal:
                self._unsaved.remove(work)
                self.overruled = True

    def _move_side_stores(self) -> None:
        """The first change of an upgrade. The old keys stay until the head is saved with it."""
        form = None if self.is_upgraded else self._backend.get(FORM_KEY)
        form, replies = None if is_current(form) else form, self._backend.get(REPLIES_KEY)
        if self.is_moving_in or (form, replies) == (None, None):
            return
        from proba.storage.side_stores import read_replies, read_scenes, with_answers

        scenes, verdicts = read_scenes(form), read_replies(replies, self.damaged)

        def change(phone: Phone) -> Phone:
            campaign = with_answers(phone.campaign, verdicts)
            # Another tab may have been first, and the scene may have changed since.
            return phone._replace(
                campaign=campaign if self.is_upgraded else campaign._replace(scenes=scenes)
            )

        if scenes or replies is not None:
            self._unsaved.insert(0, _Work(change, _new_mark()))
            self.is_moving_in = True

    def _head_from(self, text: str | None) -> Head:
        head, is_whole = (Head(), True) if text is None else read_head(text, self._chunks.contents)
        if text is not None and is_whole:
            return head
        if not is_whole and self._stored_text is not None:
            head = self._stored  # this tab still has what the text has lost
        elif (found := self._chunks.adopt_unlisted(head.phone.campaign)) is not head.phone.campaign:
            head, is_whole = head._replace(phone=head.phone._replace(campaign=found)), False
        if not is_whole:
            self.damaged.keep(HEAD_KEY, text or "")
            self._unsaved.append(_Work(lambda phone: phone, _new_mark()))
        return head

    def _redo_overwritten(self, has_head: bool) -> None:
        """Tabs see each other's writes late, so one may have written over this tab's last ones."""
        _, serial, marks, origin = self._stored
        lost = [
            work
            for work in self._written
            if work.mark not in marks and serial - work.serial < _MARKS_KEPT
        ]
        for work in lost:
            self._written.remove(work)
        now = self._now()
        self._unsaved[:0] = (
            work
            for work in lost
            if has_head and (work.origin == origin or abs(now - work.time) < _RACE_MS)
        )

    def _write(self) -> None:
        if not self._unsaved or self.trouble in ("blocked", "newer"):
            return
        for is_last_try in (False, True):
            try:
                if not self.damaged.may_overwrite(HEAD_KEY):
                    raise StorageError("full")
                self._commit()
                self.trouble = None
            except StorageError as error:
                self._chunks.roll_back()
                self.trouble = error.trouble
            if self.trouble != "full" or is_last_try or not self.shrink():
                return

    def _commit(self) -> None:
        """Chunks are written before the head that names them, and removed after it."""
        stored, campaign, usage = self._stored, self.campaign, self.usage
        is_same_chunks = _has_same_chunks(stored.phone.campaign, campaign)
        if not is_same_chunks:
            campaign = self._chunks.seal(campaign)
            usage = Usage.of(chunks_of(campaign))
        self._refuse_past_limit(usage.with_loose(campaign.journal))
        if not is_same_chunks:
            campaign = self._with_chunks_written(campaign)
            usage = Usage.of(chunks_of(campaign))
        origin = stored.origin or self._first_origin()
        marks = (*stored.marks, *(work.mark for work in self._unsaved))[-_MARKS_KEPT:]
        serial = stored.serial + len(self._unsaved)
        self._set_head(Head(self.phone._replace(campaign=campaign), serial, marks, origin))
        self.phone, self.usage = self._stored.phone, usage
        self._chunks.commit()
        if not is_same_chunks:
            self._chunks.remove(_ids(stored.phone.campaign) - _ids(campaign))
        for number, work in enumerate(self._unsaved, stored.serial + 1):
            self._written.append(work._replace(serial=number, origin=origin, time=self._now()))
        self._unsaved = []
        if self.is_moving_in:
            self.is_moving_in = False
            with suppress(StorageError):
                if self.damaged.may_overwrite(REPLIES_KEY):
                    self._backend.remove(REPLIES_KEY)

    def _first_origin(self) -> str:
        """Tabs that go on from the same text give the same."""
        source = self._backend.get(ORIGIN_KEY) or "".join(self._stored.marks) or _new_mark()
        return f"{crc32(ascii(source).encode()):08x}"

    def _refuse_past_limit(self, usage: Usage) -> None:
        if usage.is_over and not self._is_restoring:
            before = self.usage.with_loose(self._stored.phone.campaign.journal)
            if usage.entries > before.entries:
                raise StorageError("full")

    def _with_chunks_written(self, sealed: Campaign) -> Campaign:
        """With no room for a chunk of loose entries, those stay in the head."""
        stored = _ids(self._stored.phone.campaign)
        if self._stored_text is None and chunks_of(sealed):
            # Chunks with no head would look like the remains of a lost one.
            self._set_head(self._stored)
        try:
            self._chunks.write(chunk for chunk in chunks_of(sealed) if chunk.id not in stored)
        except StorageError:
            self._chunks.roll_back()
            self._chunks.write(
                chunk for chunk in chunks_of(self.campaign) if chunk.id not in stored
            )
            return self.campaign
        return sealed

    def _set_head(self, head: Head) -> None:
        text = self._write_head(head)
        self._backend.set(HEAD_KEY, text)
        self._stored, self._stored_text = head, text


def _has_same_chunks(before: Campaign, after: Campaign) -> bool:
    """True of most taps, whose cost must not grow with the history."""
    was, loose = len(loose_end(before.journal)), len(loose_end(after.journal))
    older = (
        campaign.journal[: len(campaign.journal) - end]
        for campaign, end in ((before, was), (after, loose))
    )
    return (
        next(older) == next(older) and after.bin == before.bin and loose < CHUNK_SIZE + KEPT_IN_HEAD
    )


def _ids(campaign: Campaign) -> set[str]:
    return {chunk.id for chunk in chunks_of(campaign)}


def _new_mark() -> str:
    return os.urandom(4).hex()
