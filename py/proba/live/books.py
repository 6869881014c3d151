"""What this phone's journal says of requests: those that it has made, and those it has answered.

It is all read from the journal, and read again only where that has changed. The chunks' summaries
say which of them to unpack.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Set
from itertools import accumulate, chain, islice
from typing import NamedTuple
from zlib import crc32

from proba.live.seat import Bookmark
from proba.live.snapshot import MOST_ENTRIES, MOST_REQUESTS
from proba.live.wire import write_record
from proba.table import Entry, Thread
from proba.table.actions import Action
from proba.table.answering import declines_in
from proba.table.answers import answers_in
from proba.table.entries import REQUEST_ONLY, Decline, FollowUp, NewSession, Participant, Roll, Undo
from proba.table.journal import Chunk, Journal, newest_first
from proba.table.lookup import find_action, find_thread, part_about, part_at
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
        askers = (one.asker for one in self._standing if isinstance(one, Decline))
        return bool(self.asker) and self.asker in askers

    @property
    def is_kept(self) -> bool:
        """Whether the answer stays, although the request is withdrawn."""
        answer = self.answer and self.answer.entry.answers
        return any(isinstance(one, Decline) and one.keeps == answer for one in self._standing)

    @property
    def has_changed(self) -> bool:
        """Whether anything has come after the first answer."""
        return sum(1 + len(one.later) for one in (*self.answers, *self.declines)) > 1

    @property
    def version(self) -> tuple[str, ...]:
        return self.asker, *(one.version for one in (*self.answers, *self.declines))

    @property
    def _standing(self) -> list[Entry]:
        return [one.entry for one in self.declines if not one.undone]


class Books:
    def __init__(self, mark: str, bookmark: Bookmark) -> None:
        self.revision = 0  # rises when any of this may have changed
        self.bookmark = bookmark
        self._mark = mark
        self._chunks: tuple[Chunk, ...] | None = None
        self._chunks_here: Journal = ()
        self._loose: dict[str, Entry] = {}
        self._journal: Journal = ()
        self._asked: dict[str, list[Asked]] = {}  # by the id of the action's first entry
        self._answers: dict[str, list[Thread[Entry]]] = {}  # by the same id of the other phone's
        self._declines: dict[tuple[str, str], list[Thread[Entry]]] = {}  # by request and asker
        self._session: int | None = None

    @property
    def journal(self) -> Journal:
        """The part that bears on this table."""
        return (*self._chunks_here, *filter(self.is_here, self._loose.values()))

    def is_here(self, entry: Entry) -> bool:
        return entry.audience.removesuffix(REQUEST_ONLY) == self._mark

    def read(self, journals: tuple[Journal, ...]) -> None:
        """With the bin, since clearing the history takes back neither requests nor answers."""
        items = [item for journal in reversed(journals) for item in journal]
        chunks = tuple(item for item in items if isinstance(item, Chunk))
        loose = {one.id: one for one in items if not isinstance(one, Chunk)}
        is_anew = chunks != self._chunks or not loose.keys() >= self._loose.keys()
        new = [entry for entry in loose.values() if is_anew or entry.id not in self._loose]
        if not (new or is_anew):
            return
        if is_anew:
            self._chunks_here = part_at(chunks, self._mark)
        self._chunks, self._loose, self._journal = chunks, loose, (*chunks, *loose.values())
        self.revision += 1
        if is_anew or any(isinstance(entry, Undo | Decline | NewSession) for entry in new):
            self._declines, self._session = {}, None
        if self._session_began() < self.bookmark.session:  # undone, so lapsed requests are back
            self.bookmark, is_anew = Bookmark(), True
        if is_anew:
            self._read_anew(chunks)
        else:
            self._read_actions(_roots(new))

    def _read_anew(self, chunks: tuple[Chunk, ...]) -> None:
        mark = self.bookmark
        if _checksum(chunks[: mark.chunks]) != mark.checksum:
            mark = Bookmark()
        self._asked, self._answers = {}, {}
        first_here = chunks.index(self._chunks_here[0]) if self._chunks_here else len(chunks)
        unread = chunks[max(mark.chunks, first_here) :]
        older = (root for chunk in unread for root in chunk.contents.summary().asking)
        recent = (*islice(newest_first(self.journal), MOST_ENTRIES), *self._loose.values())
        self._read_actions({*mark.open, *older, *_roots(recent)})
        still_open = {action_in(one.request.id) for one in self._current() if not one.is_settled}
        self.bookmark = Bookmark(
            len(chunks), _checksum(chunks), self._session_began(), tuple(sorted(still_open))
        )

    def _read_actions(self, entry_ids: Iterable[str]) -> None:
        for action in map(self._action, entry_ids):
            if action.threads:
                own = (one for one in _requests(action) if self.is_here(one.entry))
                self._asked[action.first.id] = list(own)
                self._answers.pop(action_in(action.first.answers), None)

    def _action(self, entry_id: str) -> Action:
        action = find_action(tuple(self._loose.values()), entry_id)
        searched, wanted = set[str](), set[str]() if _is_whole(action) else {entry_id}
        while not wanted <= searched:
            searched |= wanted
            action = find_action(part_about(self._journal, *searched), entry_id)
            wanted = {key for one, _ in action.threads for key in (one.id, one.continues) if key}
        # The summaries do not name a roll that asked nothing until a later chunk sent its damage.
        return action if _is_whole(action) else find_action(self._journal, entry_id)

    def asked(self, request_id: str) -> Asked | None:
        """None if it is another phone's."""
        first = action_in(request_id)
        if first not in self._asked:
            self._asked[first] = []
            self._read_actions([first] if part_about(self._chunks_here, first) else ())
        return next((one for one in self._asked[first] if one.request.id == request_id), None)

    def _current(self) -> Iterator[Asked]:
        """A new session lets the earlier calls and attacks lapse, but no damage."""
        for one in chain.from_iterable(self._asked.values()):
            if not (isinstance(one.entry, Roll) and one.entry.time < self._session_began()):
                yield one

    def on_offer(self, recent: Set[str]) -> list[Request]:
        """Oldest first: those that are open, and the settled ones whose entries are `recent`.

        Of too many, the older actions wait until newer ones are settled. None is sent in part.
        """
        found = [one for one in self._current() if one.entry.id in recent or not one.is_settled]
        found.sort(key=lambda one: (one.entry.time, one.entry.id))
        requests = [one.request for one in found]
        if len(requests) <= MOST_REQUESTS:
            return requests
        sizes = Counter(action_in(one.id) for one in reversed(requests))
        totals = zip(sizes, accumulate(sizes.values()), strict=True)
        fitting = {action for action, total in totals if total <= MOST_REQUESTS}
        return [one for one in requests if action_in(one.id) in fitting] or requests[
            -MOST_REQUESTS:
        ]

    def _session_began(self) -> int:
        if self._session is None:
            entries = newest_first(part_at(self.journal, NewSession.kind), NewSession.kind)
            begun = (one for one in entries if isinstance(one, NewSession) and self.is_here(one))
            self._session = next((one.time for one in begun if not self._is_undone(one)), 0)
        return self._session

    def _is_undone(self, entry: Entry) -> bool:
        return bool(find_thread(part_about(self._journal, entry.id), entry.id).undone)

    def answers_to(self, request_id: str) -> list[Thread[Entry]]:
        action = action_in(request_id)
        if action not in self._answers:
            self._answers[action] = list(answers_in(self._journal, action))
        return [one for one in self._answers[action] if one.entry.answers == request_id]

    def answered(self, request_id: str, asker: str = "") -> Answered:
        """With no `asker`, of a request that is no longer on offer, it is the last one declined."""
        key = request_id, asker
        if key not in self._declines:
            self._declines[key] = list(declines_in(self._journal, *key))
        declines = self._declines[key]
        askers = (one.asker for one, _ in declines if isinstance(one, Decline) and one.asker)
        return Answered(self.answers_to(request_id), declines, asker or next(askers, ""))


def _roots(entries: Iterable[Entry]) -> set[str]:
    """Of those that may ask, answer, or change something that did."""
    return {one.root for one in entries if one.has_remote or one.continues or one.answers}


def _is_whole(action: Action) -> bool:
    return bool(action.threads) and not action.first.continues


def _checksum(chunks: Iterable[Chunk]) -> int:
    return crc32("".join(one.id for one in chunks).encode())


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
