"""A journal entry as JSON."""

from typing import Any, get_args

from proba.campaign.journal.entries import DiceRoll, Entry, FollowUp, RemoteEntry, Roll
from proba.campaign.requests.request import Request
from proba.core.errors import InvalidCheck
from proba.core.fields import Choice, Whole
from proba.core.game import Game
from proba.core.result import OPEN, Result, Tally
from proba.storage.characters import read_game
from proba.storage.edits import decode_edit
from proba.storage.node import Node
from proba.storage.records import decode, encode

_RECORDS: dict[str, type[Entry]] = {record.kind: record for record in get_args(Entry)}
_KIND = Choice(_RECORDS)
_MOST_EDITS = 2000


def encode_entry(entry: Entry) -> dict[str, object]:
    """Most entries are rolls, so those go without their kind."""
    values: dict[str, object] = encode(entry)
    if isinstance(entry, RemoteEntry):
        values["entry"] = encode_entry(entry.entry)
    return values if isinstance(entry, Roll) else values | {"kind": entry.kind}


def decode_entry(node: Node) -> Entry:
    node = node.whole_or_nothing()
    game, kind = read_game(node["game"]), node["kind"].optional(lambda item: item.of(_KIND), "roll")
    is_open = kind == DiceRoll.kind or node["asks"].value is not None
    # Damage may follow a roll that another phone has yet to make.
    outcomes = (OPEN,) if is_open else (*game.outcomes, *[OPEN] * (kind == FollowUp.kind))
    entry: Entry = decode(
        _RECORDS[kind],
        node,
        "kind",
        entry=_inner_entry,
        check=lambda check: read_check(check, game),
        result=lambda result: read_result(result, outcomes),
        edits=lambda edits: edits.each(lambda edit: decode_edit(edit, game), _MOST_EDITS),
    )
    if isinstance(entry, FollowUp) and entry.stands and not entry.check:
        raise node["check"].fault("missing")
    return entry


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
        tallies=lambda tallies: tallies.each(_tally),
    )
    if result.tallies and result.total is None:
        raise node["tallies"].fault("shape")
    return result


def _tally(node: Node) -> Tally:
    def read_face(face: Node) -> Any:
        return face.of(Whole(1, node["sides"].number()))

    return decode(Tally, node, faces=lambda faces: faces.each(read_face))
