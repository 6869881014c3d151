"""A journal entry as JSON."""

from typing import Any

from proba import registry
from proba.core.character import LONGEST_NAME
from proba.core.check import Check
from proba.core.errors import InvalidCheck
from proba.core.fields import Choice, Text
from proba.core.game import Game
from proba.storage.node import Node, sparse
from proba.storage.results import SIDES, decode_result, encode_result
from proba.table.journal import KINDS, NOTE, Change, Entry, Who

# A quick opponent's copies have a number after the name.
_NAME = Text(LONGEST_NAME + 3)
_KIND = Choice(KINDS)
_NEEDS = {
    "roll": ("check", "result"),
    "step": ("parent", "text", "result"),
    "adjust": ("changes",),
    "undo": ("parent", "about"),
    "note": ("parent", "about"),
}


def encode_entry(entry: Entry) -> dict[str, object]:
    parts = {
        **entry._asdict(),
        "kind": entry.kind != "roll" and entry.kind,
        "check": None,
        "result": entry.result and encode_result(entry.result),
        "cast": {seat: sparse(who._asdict()) for seat, who in entry.cast.items()},
        "changes": [sparse(change._asdict()) for change in entry.changes],
    }
    encoded = sparse(parts)
    if entry.check:
        encoded["check"] = fields = entry.check.to_dict()
        del fields["game"]
    return encoded


def read_game(node: Node) -> Game[Any]:
    return registry.game(node.of(Choice(registry.PACKAGES)))


def decode_entry(node: Node) -> Entry:
    node = node.whole_or_nothing()
    node.only(Entry._fields)
    game = read_game(node["game"])
    entry = Entry(
        node["id"].id(),
        node["time"].time(),
        node["game"].value,
        node["kind"].optional(lambda kind: kind.of(_KIND), "roll"),
        node["check"].optional(lambda check: _check(check, game)),
        node["result"].optional(lambda result: decode_result(result, game.outcomes)),
        node["cast"].by_key(lambda seat, who: _who(who)),
        node["changes"].each(_change),
        node["own_dice"].flag(),
        node["parent"].optional(Node.id),
        node["about"].each(Node.id),
        node["text"].optional(lambda text: text.of(NOTE.field), ""),
        node["stands"].flag(),
        node["corrects"].optional(Node.id),
        node["throws"].each(lambda throw: throw.each(lambda face: face.of(SIDES))),
        node["group"].optional(Node.id),
        node["batch"].optional(Node.id),
    )
    for name in _NEEDS[entry.kind] + (("check",) if entry.stands else ()):
        if not getattr(entry, name):
            raise node[name].fault("missing")
    return entry


def _check(node: Node, game: Game[Any]) -> Check:
    values = node.expect(dict)
    try:
        check: Check = game.check_class.from_values(values)
    except InvalidCheck as error:
        raise node[error.field].fault(error.problem, **error.details) from None
    return check


def _name(node: Node) -> str:
    return str(node.of(_NAME))


def _who(node: Node) -> Who:
    node.only(Who._fields)
    return Who(
        node["name"].optional(_name, ""),
        node["label"].optional(_name, ""),
        node["character"].optional(Node.id),
        node["attribute"].optional(Node.id),
        node["skill"].optional(Node.id),
        node["level"].optional(Node.number),
        node["by_hand"].each(Node.id),
    )


def _change(node: Node) -> Change:
    node.only(Change._fields)
    return Change(
        node["pool"].id(),
        node["by"].number(),
        node["character"].optional(Node.id),
        node["name"].optional(_name, ""),
        node["attribute"].optional(_name),
        node["left"].optional(Node.number),
    )
