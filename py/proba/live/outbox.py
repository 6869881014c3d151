"""Makes this phone's snapshot. Each part is worked out and written once, as most stay the same."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from proba import registry
from proba.core.character import Character
from proba.live import public, wire
from proba.live.books import Books
from proba.live.seat import Seat
from proba.live.snapshot import (
    MOST_CHARACTERS,
    MOST_ENTRIES,
    Hosting,
    Sent,
    Snapshot,
    Target,
    Turn,
)
from proba.table import Entry, Table
from proba.table.entries import Decline
from proba.table.journal import Journal, newest_first, run_of
from proba.table.lookup import find_entry
from proba.table.requests import Request

T = TypeVar("T")
# For the others' logs. A GM may have few public entries among many.
_ENTRIES_SEARCHED = 250


class Memo:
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
        self.before = ""
        self.requests: tuple[Request, ...] = ()
        self.answered: Mapping[str, str] = {}  # the requests that those entries bear on, with games
        self._mark, self._is_hosts = seat.mark, seat.is_host
        self._revision = 0
        self._parts, self._lines = Memo(), Memo()
        self._written: tuple[Snapshot, str] | None = None

    def read(self, books: Books) -> None:
        if books.revision == self._revision:
            return
        self._revision, journal = books.revision, books.journal
        self._parts.next_round()
        latest = list(islice(self._public_entries(journal), MOST_ENTRIES + 1))
        self.entries = tuple(
            self._parts.get(one.id, partial(self._sent, one)) for one in latest[:MOST_ENTRIES]
        )
        self.before = latest[MOST_ENTRIES].id if latest[MOST_ENTRIES:] else ""
        recent = list(islice(newest_first(journal), MOST_ENTRIES))
        self.requests = tuple(books.on_offer({one.id for one in recent}))
        roots = {one.root for one in recent} - {one.id for one in recent}
        older = (
            self._parts.get(("root", one), partial(find_entry, journal, one))
            for one in sorted(roots)
        )
        self.answered = {
            request_id: one.game
            for one in filter(None, (*recent, *older))
            for request_id in (
                (one.request, one.keeps) if isinstance(one, Decline) else [one.answers]
            )
            if request_id
        }

    def _public_entries(self, journal: Journal) -> Iterator[Entry]:
        """Newest first, without imports."""
        own = tuple(item for item in journal if not run_of(item))
        for entry in islice(newest_first(own), _ENTRIES_SEARCHED):
            ask = partial(public.is_public, journal, self._mark, entry)
            if self._parts.get(("public", entry.id), ask):
                yield entry

    def _sent(self, entry: Entry) -> Sent:
        return wire.as_sent(public.as_shown(entry, is_hosts=self._is_hosts))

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


def hosting_of(seat: Seat, table: Table) -> Hosting:
    from proba.table import turns  # a player's phone has no use for it

    scene, rules, on_turn = {}, {}, {}
    targets: list[Target] = []
    for game in registry.PACKAGES:
        model, fight = registry.game(game).form, table.fight(game)
        values = {
            **model.defaults,
            **table.settings.get(game, {}),
            **table.scenes.get(game, {}),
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
