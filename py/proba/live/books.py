"""What this phone's journal says of requests: those that it has made, and those it has answered.

Nothing here is stored. It is all read from the journal, and read again only where that has changed.
"""

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from proba.live.wire import write_record
from proba.table import Entry, Thread
from proba.table.actions import Action
from proba.table.answering import declines_in
from proba.table.answers import answers_in
from proba.table.entries import REQUEST_ONLY, Decline, FollowUp, NewSession, Participant, Roll
from proba.table.journal import Chunk, Journal, newest_first
from proba.table.lookup import find_action, part_at
from proba.table.requests import (
    Request,
    action_in,
    asking_entries,
    awaits_hit,
    is_settled,
    is_withdrawn,
    request_of,
    state_of,
)
from proba.table.thread import threads_of


class Asked(NamedTuple):
    """One of this phone's requests."""

    request: Request
    thread: Thread[Entry]
    entry: Entry

    @property
    def is_settled(self) -> bool:
        return is_settled(self.thread, self.entry)


class Answered(NamedTuple):
    """What this phone has done about another's request. Each list is newest first."""

    answers: list[Thread[Entry]]
    declines: list[Thread[Entry]]
    asker: str = ""  # the id of the entry that asks

    @property
    def answer(self) -> Thread[Entry] | None:
        return next((one for one in self.answers if not one.undone), None)

    @property
    def is_declined(self) -> bool:
        return any(isinstance(one, Decline) and one.asker == self.asker for one in self._standing)

    @property
    def is_kept(self) -> bool:
        """Whether the answer stays, although the request is withdrawn."""
        answer = self.answer and self.answer.entry.answers
        return any(isinstance(one, Decline) and one.keeps == answer for one in self._standing)

    @property
    def _standing(self) -> list[Entry]:
        return [one.entry for one in self.declines if not one.undone]


class Books:
    def __init__(self, mark: str) -> None:
        self.journal: Journal = ()  # the part that bears on this table
        self.revision = 0  # rises when any of this may have changed
        self._mark = mark
        self._chunks: Journal | None = None
        self._older: Journal = ()
        self._loose: dict[str, Entry] = {}
        self._asked: dict[str, list[Asked]] = {}  # by the id of the action's first entry
        self._answers: dict[str, list[Thread[Entry]]] = {}  # by the same id of the other phone's
        self._declines: dict[str, list[Thread[Entry]]] = {}  # by request
        self._session: int | None = None

    def read(self, journals: tuple[Journal, ...]) -> None:
        """With the bin, since clearing the history takes back neither requests nor answers."""
        items = [item for journal in reversed(journals) for item in journal]
        chunks = tuple(item for item in items if isinstance(item, Chunk))
        loose = {one.id: one for one in items if not isinstance(one, Chunk) and self._is_here(one)}
        if chunks == self._chunks and loose.keys() == self._loose.keys():
            return
        is_anew = chunks != self._chunks or not loose.keys() >= self._loose.keys()
        new = [entry for entry in loose.values() if is_anew or entry.id not in self._loose]
        if is_anew:
            self._older, self._asked, self._answers = part_at(chunks, self._mark), {}, {}
        self._chunks, self._loose = chunks, loose
        self.journal, self.revision = (*self._older, *loose.values()), self.revision + 1
        older = (
            one
            for item in self._older
            if is_anew and isinstance(item, Chunk)
            for one in item.contents.summary().asking
        )
        roots = {
            *older,
            *(entry.root for entry in new if entry.has_remote or entry.continues or entry.answers),
        }
        for root in roots:
            self._read_action(find_action(self.journal, root))
        if is_anew or any(entry.kind in ("undo", Decline.kind, NewSession.kind) for entry in new):
            self._declines, self._session = {}, None

    def _is_here(self, entry: Entry) -> bool:
        return entry.audience.removesuffix(REQUEST_ONLY) == self._mark or isinstance(entry, Decline)

    def _read_action(self, action: Action) -> None:
        if action.threads:
            self._asked[action.first.id] = list(_requests(action))
            self._answers.pop(action_in(action.first.answers), None)

    def asked(self, request_id: str) -> Asked | None:
        """None if it is another phone's."""
        first = action_in(request_id)
        if first not in self._asked:
            action = find_action(self.journal, first)
            self._asked[first] = list(_requests(action)) if action.threads else []
        return next((one for one in self._asked[first] if one.request.id == request_id), None)

    def on_offer(self, recent: set[str]) -> list[Request]:
        """Oldest first: all that are open, and the settled ones whose entries are `recent`.

        A new session lets the earlier calls and attacks lapse, but no damage.
        """
        found = [
            one
            for of_action in self._asked.values()
            for one in of_action
            if one.entry.id in recent or not one.is_settled
            if not (isinstance(one.entry, Roll) and one.entry.time < self._session_began())
        ]
        return [
            one.request for one in sorted(found, key=lambda one: (one.entry.time, one.entry.id))
        ]

    def _session_began(self) -> int:
        if self._session is None:
            entries = newest_first(self.journal, f'"{NewSession.kind}"', '"undo"')
            begun = (one for one in threads_of(entries) if isinstance(one.entry, NewSession))
            self._session = next((one.entry.time for one in begun if not one.undone), 0)
        return self._session

    def answers_to(self, request_id: str) -> list[Thread[Entry]]:
        action = action_in(request_id)
        if action not in self._answers:
            self._answers[action] = list(answers_in(self.journal, action))
        return [one for one in self._answers[action] if one.entry.answers == request_id]

    def answered(self, request: Request) -> Answered:
        key = f"{request.id} {request.entry}"
        if key not in self._declines:
            self._declines[key] = list(declines_in(self.journal, request))
        return Answered(self.answers_to(request.id), self._declines[key], request.entry)


def _requests(action: Action) -> Iterator[Asked]:
    """Of versions that ask for the same, the one that stands counts, or else the latest."""
    found: dict[str, Asked] = {}
    for thread in action.threads:
        attack = ""
        for entry in asking_entries(thread):
            step = f".{entry.name}" if isinstance(entry, FollowUp) else ""
            request = _named(request_of(thread, entry), action.first.id + step)._replace(
                entry=entry.id,
                after=attack if awaits_hit(thread, entry) else "",
                is_withdrawn=is_withdrawn(thread, entry),
                is_done=state_of(thread, entry) in ("answered", "kept"),
            )
            attack = request.id if entry is thread.entry else attack
            known = found.get(request.id)
            if not known or known.thread.undo_of(known.entry):
                found[request.id] = Asked(request, thread, entry)
    yield from found.values()


def _named(request: Request, series: str) -> Request:
    """A correction that changes nothing for the receiver keeps the id, so it asks nothing anew."""
    asked = write_record(request._replace(attacker=Participant()))
    return request._replace(id=f"{series}~{crc32(asked.encode()):08x}")
