"""A journal entry as JSON. Empty parts are left out, so that thousands of rolls fit."""

from typing import Any

from proba import registry
from proba.core.dice import accept_faces
from proba.core.fields import Choice, Whole
from proba.core.result import Effect, Line, Result, Tally
from proba.storage.document import expect, expect_each
from proba.table.state import Entry

# What a browser's Date can hold.
_TIME = Whole(0, 8_640_000_000_000_000)


def encode_entry(entry: Entry) -> dict[str, object]:
    result = entry.result
    parts = {
        **vars(result),
        "tallies": [_without_empty(tally._asdict()) for tally in result.tallies],
        "effects": [_without_empty(effect._asdict()) for effect in result.effects],
    }
    return {
        "id": entry.id,
        "time": entry.time,
        "check": entry.check.to_dict(),
        "result": _without_empty(parts),
    }


def decode_entry(data: dict[str, Any]) -> Entry:
    check = registry.as_check(data["check"])
    result = _decode_result(expect(dict, data["result"]))
    Choice(registry.game(check.game).outcomes).accept("outcome", result.outcome)
    _TIME.accept("time", data["time"])
    return Entry(expect(str, data["id"]), data["time"], check, result)


def _without_empty(parts: dict[str, object]) -> dict[str, object]:
    return {name: part for name, part in parts.items() if part not in (None, (), [])}


def _decode_result(data: dict[str, Any]) -> Result:
    return Result(
        outcome=data["outcome"],
        tallies=tuple(map(_decode_tally, expect_each(dict, data.get("tallies", [])))),
        target=expect(int, data["target"]) if "target" in data else None,
        reached=expect(str, data["reached"]) if "reached" in data else None,
        reasons=expect_each(str, data.get("reasons", [])),
        effects=tuple(map(_decode_effect, expect_each(dict, data.get("effects", [])))),
    )


def _decode_tally(data: dict[str, Any]) -> Tally:
    sides = expect(int, data["sides"])
    faces = expect_each(int, data.get("faces", []))
    return Tally(
        name=expect(str, data["name"]),
        lines=tuple(map(Line._make, _named_numbers(data["lines"]))),
        sides=sides,
        faces=accept_faces(faces, [sides] * len(faces)),
        dropped=expect_each(int, data.get("dropped", [])),
        reasons=expect_each(str, data.get("reasons", [])),
    )


def _decode_effect(data: dict[str, Any]) -> Effect:
    return Effect(
        name=expect(str, data["name"]),
        numbers=_named_numbers(data.get("numbers", [])),
        options=expect_each(str, data.get("options", [])),
    )


def _named_numbers(pairs: object) -> tuple[tuple[str, int], ...]:
    return tuple(
        (expect(str, name), expect(int, value)) for name, value in expect_each(list, pairs)
    )
