"""A journal entry as JSON."""

from functools import cache, partial
from typing import Any, get_args

from proba import registry
from proba.campaign.journal.changes import Participant
from proba.campaign.journal.entries import DiceRoll, Entry, FollowUp, RemoteEntry, Roll
from proba.campaign.requests.request import Request
from proba.core.errors import InvalidCheck
from proba.core.fields import Choice, Whole
from proba.core.game import Game
from proba.core.result import OPEN, Result, Tally
from proba.storage.characters import read_game
from proba.storage.edits import decode_edit
from proba.storage.node import Node
from proba.storage.records import Reader, decode, encode

_RECORDS: dict[str, type[Entry]] = {record.kind: record for record in get_args(Entry)}
_KIND = Choice(_RECORDS)
_MOST_EDITS = 2000
_MOST_REMEMBERED = 3000


def encode_entry(entry: Entry) -> dict[str, object]:
    """Most entries are rolls, so those go without their kind."""
    values: dict[str, object] = encode(entry)
    if isinstance(entry, RemoteEntry):
        values["entry"] = encode_entry(entry.entry)
    return values if isinstance(entry, Roll) else values | {"kind": entry.kind}


def decode_entry(node: Node) -> Entry:
    node = node.whole_or_nothing()
    given = node.expect(dict)
    game, kind = (
        read_game(node["game"]),
        node["kind"].of(_KIND) if given.get("kind") is not None else "roll",
    )
    is_open = kind == DiceRoll.kind or given.get("asks") is not None
    entry: Entry = decode(
        _RECORDS[kind], node, "kind", **_readers(game.check_class.game, kind, is_open)
    )
    if isinstance(entry, FollowUp) and entry.stands and not entry.check:
        raise node["check"].fault("missing")
    return entry


@cache
def _readers(game_id: str, kind: str, is_open: bool) -> dict[str, Reader]:
    game = registry.game(game_id)
    # Damage may follow a roll that another phone has yet to make.
    outcomes = (OPEN,) if is_open else (*game.outcomes, *[OPEN] * (kind == FollowUp.kind))
    participant = _remembering(partial(decode, Participant))
    return {
        "entry": _inner_entry,
        "cast": lambda cast: cast.by_key(participant),
        "check": _remembering(partial(read_check, game=game)),
        "result": partial(read_result, outcomes=outcomes),
        "edits": _remembering(
            lambda edits: edits.each(partial(decode_edit, game=game), _MOST_EDITS)
        ),
    }


def _remembering(read: Reader) -> Reader:
    """The same people make the same checks all year, so an import reads each only once."""
    known: dict[str, object] = {}

    def remembering(node: Node) -> object:
        if (key := repr(node.value)) not in known:
            if len(known) >= _MOST_REMEMBERED:
                known.clear()
            known[key] = read(node)
        return known[key]

    return remembering


def _inner_entry(node: Node) -> Entry:
    if node["kind"].value == RemoteEntry.kind:
        raise node["kind"].fault("shape")
    return decode_entry(node)


def decode_request(node: Node) -> Request:
    slots = read_game(node["game"]).check_class.slots()
    return decode(Request, node, fields=lambda fields: fields.given(slots))


def read_check(node: Node, game: Game[Any]) -> Any:
    values = node.expect(dict)
    try:
        return game.check_class.from_stored(values)
    except InvalidCheck as error:
        raise node[error.field].fault(error.problem, **error.details) from None


def read_result(node: Node, outcomes: tuple[str, ...]) -> Result:
    result = decode(
        Result,
        node,
        outcome=lambda outcome: outcome.of(Choice(outcomes)),
        tallies=lambda tallies: tallies.each(_known_tally),
    )
    if result.tallies and result.total is None:
        raise node["tallies"].fault("shape")
    return result


def _tally(node: Node) -> Tally:
    def read_face(face: Node) -> Any:
        return face.of(Whole(1, node["sides"].number()))

    return decode(Tally, node, faces=lambda faces: faces.each(read_face))


_known_tally = _remembering(_tally)
