"""Makes this phone's snapshot. Each part is worked out and written once, as most stay the same."""

from collections.abc import Callable, Mapping, Sequence, Set
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from proba import registry
from proba.core.character import Character
from proba.live import public, requests, wire
from proba.live.seat import Seat
from proba.live.snapshot import (
    MOST_CHARACTERS,
    MOST_ENTRIES,
    MOST_REQUESTS,
    Hosting,
    Sent,
    Snapshot,
    Target,
    Turn,
)
from proba.table import Entry, Roll, Table, Thread
from proba.table.draft import Draft
from proba.table.entries import Undo
from proba.table.journal import Journal
from proba.table.remote import Reply, Request

T = TypeVar("T")


class _Memo:
    """Keeps what was asked for in the last round."""

    def __init__(self) -> None:
        self._old: dict[object, Any] = {}
        self._new: dict[object, Any] = {}

    def next_round(self) -> None:
        self._old, self._new = self._new, {}

    def get(self, key: object, make: Callable[[], T]) -> T:
        if key not in self._new:
            self._new[key] = self._old[key] if key in self._old else make()
        found: T = self._new[key]
        return found


class Outbox:
    def __init__(self, seat: Seat) -> None:
        self.entries: tuple[Sent, ...] = ()
        self.answers = Snapshot()  # of those entries, the ones that may be an answer or change one
        self.before = ""
        self.requests: tuple[Request, ...] = ()
        self.hits: Mapping[str, bool] = {}  # by the attack that this phone has judged
        self._mark, self._is_hosts = seat.mark, seat.is_host
        self._journal: Journal | None = None
        self._parts, self._lines = _Memo(), _Memo()
        self._written: tuple[Snapshot, str] | None = None
        self.old: Set[str] = set()  # the requests whose entries are no longer among the latest
        self.reopened: Set[str] = set()  # the requests whose answer this phone has undone

    def read(self, journal: Journal) -> None:
        if journal == self._journal:
            return
        self._journal = journal
        self._parts.next_round()
        threads = public.recent_threads(journal)
        latest = list(islice(public.public_entries(threads, self._mark), MOST_ENTRIES + 1))
        self.entries = tuple(
            self._parts.get(one.id, partial(self._sent, one)) for one in latest[:MOST_ENTRIES]
        )
        self.before = latest[MOST_ENTRIES].id if latest[MOST_ENTRIES:] else ""
        answers = (one for one in self.entries if one.values.keys() & {"answers", "parent"})
        self.answers = Snapshot(entries=tuple(answers))
        self._read_requests(journal, threads)
        self.reopened = {one.reopens for one, _ in threads if isinstance(one, Undo)}
        self.hits = {
            roll.answers: roll.result.outcome in registry.game(roll.game).hits
            for thread in threads
            if isinstance(roll := thread.entry, Roll) and roll.answers and not thread.undone
        }

    def _sent(self, entry: Entry) -> Sent:
        return wire.as_sent(public.as_shown(entry, is_hosts=self._is_hosts))

    def _read_requests(self, journal: Journal, threads: list[Thread[Entry]]) -> None:
        found: dict[str, Request] = {}
        for thread in requests.asking_threads(threads, self._mark):
            make = partial(requests.request_of, journal, thread.entry)
            request = self._parts.get(("request", thread.entry.id), make)
            if request and not thread.undone:
                found[request.id] = request
            elif request and request.id not in found:
                found[request.id] = request._replace(is_withdrawn=True)
        self.requests = tuple(reversed(found.values()))
        latest = {thread.entry.id for thread in threads[:MOST_ENTRIES]}
        self.old = {one.id for one in self.requests if one.entry not in latest}

    def on_offer(self, replies: Mapping[str, Reply]) -> tuple[Request, ...]:
        """An old request stays only until it is settled. Damage for a miss is withdrawn."""
        found = []
        for request in self.requests:
            state = replies.get(request.entry, Reply()).state
            if request.is_withdrawn or state == "waiting":
                found.append(request)
            elif request.id not in self.old:
                marked = request._replace(is_done=state == "answered", is_withdrawn=state == "void")
                found.append(self._parts.get((request.entry, state), partial(Request, *marked)))
        return tuple(found[-MOST_REQUESTS:])

    def write(self, snapshot: Snapshot) -> str:
        if not self._written or self._written[0] != snapshot:
            self._lines.next_round()
            self._written = snapshot, wire.write_snapshot(snapshot, self._line_of)
        return self._written[1]

    def _line_of(self, record: object) -> str:
        """The record is kept beside its line, so that its `id` cannot pass to another."""
        return self._lines.get(id(record), lambda: (record, _write(record)))[1]


def _write(record: object) -> str:
    if isinstance(record, Character):
        record = record._replace(notes="", saved=())
    return wire.write_record(record)


def hosting_of(seat: Seat, table: Table, drafts: Mapping[str, Draft]) -> Hosting:
    from proba.table import turns  # a player's phone has no use for it

    scene, rules, on_turn = {}, {}, {}
    targets: list[Target] = []
    for game in registry.PACKAGES:
        model, fight = registry.game(game).form, table.fight(game)
        values = {
            **model.defaults,
            **table.settings.get(game, {}),
            **drafts.get(game, Draft()).kept,
        }
        if current := turns.on_turn(table, game):
            on_turn[game] = Turn(fight.round, current.id, current.name)
            values |= model.in_fight
        scene[game] = {key: values[key] for key in wire.shared_scene(model)}
        rules[game] = {key: values[key] for key in model.check_class.settings}
        targets += (
            Target(one.id, game, one.name, bool(one.copies))
            for one in turns.combatants(table, game)
            if not (one.is_remote or fight.of(one.id).is_down)
        )
    fighting = tuple(
        one.id for one in table.remote.characters if one.id in table.fight(one.game).order
    )
    return Hosting(seat.seats, seat.freed, on_turn, tuple(targets), fighting, scene, rules)


def shown_characters(seat: Seat, table: Table, playing: str | None) -> Sequence[Character]:
    """The GM's phone shows none, and no phone an opponent."""
    wanted = () if seat.is_host else map(table.find, dict.fromkeys((playing, *seat.shown)))
    return [one for one in wanted if one and not one.copies][:MOST_CHARACTERS]
