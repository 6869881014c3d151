"""Everything that the app reads from a phone's storage, and which parts of the form that uses."""

from collections.abc import Mapping
from json import loads
from pathlib import Path
from typing import Literal, NamedTuple, get_args, get_origin

from proba.campaign.journal.chunks import Chunk
from proba.campaign.state import Campaign
from proba.core.character import Character
from proba.core.check import Check
from proba.live import wire
from proba.live.seat import Kept, Seat, SeatStore
from proba.storage.backend import HEAD_KEY
from proba.storage.chunk_text import EntryLine, entries_of, lines_of
from proba.storage.chunks import Chunks
from proba.storage.damaged_copies import DamagedCopies
from proba.storage.drafts import DraftStore
from proba.storage.head import Head, read_head
from proba.storage.kept_sheets import KeptSheets
from proba.storage.shelf import read_shelf
from tests.fakes import MemoryBackend
from tests.storage.stored_form import GAMES, RECORDS, game_slots, stored_parts

SAMPLES = Path(__file__).parent


def stored(phone):
    return MemoryBackend(loads((SAMPLES / f"{phone}.json").read_bytes()))


class Contents(NamedTuple):
    head: Head
    game: str
    drafts: dict
    seat: Seat | None
    peers: list[Kept]
    snapshots: list[tuple]  # the lines of each peer's message
    others: tuple  # the list of campaigns, the GM's attack and the players' kept sheets


def read_all(backend):
    damaged, seats = DamagedCopies(backend), SeatStore(backend)
    head, _ = read_head(backend.get(HEAD_KEY), Chunks(backend, damaged, EntryLine.of).contents)
    seat = seats.load()
    peers = list(seats.kept(seat.mark)) if seat else []
    snapshots = [wire.read_snapshot(wire.read_message(peer.message).body) for peer in peers]
    drafts = DraftStore(backend, damaged)
    return Contents(
        head,
        *drafts.load(),
        seat,
        peers,
        [
            (snapshot.summary, *snapshot.characters, *snapshot.requests, *snapshot.entries)
            for snapshot in snapshots
        ],
        (read_shelf(backend), drafts.attack, KeptSheets(backend)._kept),
    )


def _options(annotation):
    return get_args(annotation) if get_origin(annotation) is Literal else ()


def all_parts():
    """Each field, and each option of a field that has a few. A default is never stored."""
    for record in RECORDS:
        for name, part in stored_parts(record).items():
            yield name
            yield from (
                f"{name}={option}" for option in _options(part.annotation) if option != part.default
            )
    for game in GAMES:
        for holder, slots in game_slots(game).items():
            yield from (f"{game} {holder}.{key}" for key in slots if holder != "form")


def parts_in(value):
    """Those of `all_parts` that a value has."""
    yield from _game_parts_in(value)
    if type(value) in RECORDS:
        for name, part in stored_parts(type(value)).items():
            if (held := getattr(value, part.name)) != part.default:
                yield from (name, f"{name}={held}") if _options(part.annotation) else (name,)
                yield from parts_in(held)
    elif isinstance(value, Chunk):
        yield from parts_in((entries_of(lines_of(value)), value.contents.summary()))
    elif isinstance(value, tuple | list | Mapping):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from parts_in(item)


def _game_parts_in(value):
    if isinstance(value, Check):
        yield from (f"{value.game} check.{key}" for key in value.to_dict())
    elif isinstance(value, Campaign):
        yield from (f"{game} settings.{key}" for game, own in value.settings.items() for key in own)
    elif isinstance(value, Character):
        yield from (f"{value.game} sheet.{key}" for key in value.values)
        for kind in ("attributes", "skills", "counters"):
            yield from (
                f"{value.game} {kind}.{key}" for trait in value.traits(kind) for key in trait.values
            )
