"""Snapshots and heartbeats as text. What arrives is untrusted: a bad message reads as None.

A message is `PROTOCOL PHONE NUMBER KIND BODY`, and docs/live.md has its kinds. The page signs and
encrypts it. A snapshot's body is lines of `PART JSON`, compressed with zlib and written in Base64.
"""

import json
import re
import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from proba.campaign.fight.state import MOST_COMBATANTS
from proba.campaign.journal.entries import Answer, Entry
from proba.campaign.requests.request import Request
from proba.core.character import Character
from proba.core.fields import LAST_TIME, Slots, Whole
from proba.core.form_model import FormModel
from proba.live.invitation import PHONE_ID
from proba.live.snapshot import (
    MOST_CHARACTERS,
    MOST_ENTRIES,
    MOST_NAMED,
    MOST_PHONES,
    MOST_REPLIES,
    MOST_REQUESTS,
    FightStatus,
    Hosting,
    LeftOut,
    PhoneStatus,
    Sent,
    Snapshot,
    Target,
)
from proba.storage.characters import decode_character, game_of_key, read_game
from proba.storage.document import is_too_deep, write_value
from proba.storage.entries import decode_entry, decode_request, encode_entry
from proba.storage.node import Node
from proba.storage.records import decode, encode

PROTOCOL = 2
LONGEST_MESSAGE = 32_000
LONGEST_UNPACKED = 256_000
SNAPSHOT, BEAT, SECRET, MOVED = "snapshot", "beat", "secret", "moved"

Count = Annotated[int, Whole(0, 10**12)]
_HEADER = re.compile(rf"(\d{{1,4}}) ({PHONE_ID.pattern}) (\d{{1,12}}) (\w+) ", re.ASCII)
_MOST_LINES = 500


class Message(NamedTuple):
    phone: str
    number: int  # of that phone's latest snapshot, or a secret's epoch
    kind: str
    body: str

    def __str__(self) -> str:
        return f"{PROTOCOL} {self.phone} {self.number} {self.kind} {self.body}"


class Beat(NamedTuple):
    serial: Count = 0
    # The phones whose snapshot this one lacks, each with the number of the one that it has.
    lacks: Mapping[str, Count] = {}


def protocol_of(text: str) -> int | None:
    """All that other protocols have to keep is their number at the start."""
    found = re.match(r"([0-9]{1,4}) ", text)
    return int(found[1]) if found else None


def read_message(text: str) -> Message | None:
    header = _HEADER.match(text) if len(text) <= LONGEST_MESSAGE else None
    if not header or int(header[1]) != PROTOCOL:
        return None
    return Message(header[2], int(header[3]), header[4], text[header.end() :])


def write_beat(beat: Beat) -> str:
    return write_value(encode(beat))


def read_beat(body: str) -> Beat | None:
    found: Beat | None = _read(body, lambda node: decode(Beat, node))
    return found


def as_sent(entry: Entry) -> Sent:
    values = encode_entry(entry)
    text = write_value(values)
    return Sent(entry.id, entry.time, text, json.loads(text))


def write_snapshot(snapshot: Snapshot, line_of: Callable[[Any], str]) -> str | None:
    """A line for each part, so that a receiver decodes only the lines that are new to it.

    `line_of` writes a record as JSON. None if the snapshot is too large to send.
    """
    summary, characters, entries = snapshot.summary, snapshot.characters, snapshot.entries
    lines = [
        f"summary {line_of(summary)}",
        *(f"character {line_of(character)}" for character in characters),
        *(f"request {line_of(request)}" for request in snapshot.requests),
        *(f"reply {line_of(answer)}" for answer in snapshot.replies),
        *(f"entry {entry.text}" for entry in entries),
    ]
    plain = "\n".join(lines).encode()
    body = b2a_base64(zlib.compress(plain), newline=False).decode()
    return body if len(plain) < LONGEST_UNPACKED and len(body) <= LONGEST_MESSAGE - 100 else None


def write_record(record: object) -> str:
    return write_value(encode_entry(record) if isinstance(record, Answer) else encode(record))


def read_snapshot(body: str) -> Snapshot | None:
    """A line that is damaged, or of an unknown kind, is passed over."""
    unpacker = zlib.decompressobj()
    try:
        lines = unpacker.decompress(a2b_base64(body), LONGEST_UNPACKED).decode().split("\n")
    except (ValueError, zlib.error):
        return None
    if not unpacker.eof or len(lines) > _MOST_LINES:
        return None
    parts = list(map(_read_line, lines))

    def each(kind: type, most: int) -> tuple[Any, ...]:
        found: list[Any] = [part for part in parts if isinstance(part, kind)]
        return tuple({item.id: item for item in found}.values())[:most]

    if not isinstance(parts[0], PhoneStatus):
        return None
    limits = (
        (Character, MOST_CHARACTERS),
        (Request, MOST_REQUESTS),
        (Sent, MOST_ENTRIES),
        (Answer, MOST_REPLIES),
    )
    return Snapshot(parts[0], *(each(*limit) for limit in limits))


@lru_cache(maxsize=MOST_PHONES * 100)
def _read_line(line: str) -> object:
    kind, _, text = line.partition(" ")
    readers: dict[str, Callable[[Node], object]] = {
        "summary": lambda node: decode(PhoneStatus, node, hosting=_hosting, left_out=_left_out),
        "character": _character,
        "request": _request,
        "reply": decode_entry,
        "entry": lambda node: Sent(
            node["id"].id(), node["time"].of(Whole(0, LAST_TIME)), text, node.value
        ),
    }
    return _read(text, readers[kind]) if kind in readers else None


def _read(text: str, read: Callable[[Node], Any]) -> Any:
    try:
        return None if is_too_deep(text) else read(Node(json.loads(text)))
    except ValueError:  # InvalidCheck is one
        return None


def _character(node: Node) -> Character:
    character = decode_character(node)
    return character._replace(is_remote=True, copies=0, each={}, notes="")


def _left_out(node: Node) -> LeftOut:
    found = decode(LeftOut, node)
    return found._replace(names=found.names[:MOST_NAMED])


def _hosting(node: Node) -> Hosting:
    def target(item: Node) -> Target:
        read_game(item["game"])
        return decode(Target, item)

    def status(item: Node) -> FightStatus:
        game_of_key(item)
        return decode(FightStatus, item)

    def values(item: Node, slots_of: Callable[[FormModel], Slots]) -> object:
        return item.by_key(lambda given: given.given(slots_of(game_of_key(given).form)))

    return decode(
        Hosting,
        node,
        seats=lambda seats: tuple(dict.fromkeys(seats.each(Node.id, MOST_PHONES - 1))),
        fights=lambda fights: fights.by_key(status),
        targets=lambda targets: targets.each(target, 2 * MOST_COMBATANTS),
        returned=lambda returned: returned.by_key(_character),
        scene=lambda scene: values(scene, shared_scene),
        rules=lambda rules: values(rules, lambda model: model.check_class.setting_slots()),
    )


def shared_scene(model: FormModel) -> Slots:
    """The scene without the difficulty, which may be a secret."""
    fields = model.fields.items()
    return {key: field.slot for key, field in fields if field.lasts == "scene" and not field.saved}


def _request(node: Node) -> Request:
    game = read_game(node["game"])
    model, request = game.form, decode_request(node)
    for name in ("id", "entry", "to"):
        node[name].id()
    numbers = {key: value for key, value in model.typical.items() if key in model.own_numbers}
    game.check_class.from_values({**numbers, **request.fields})
    model.refuse_link(request.fields)
    if model.is_defence(model.from_check(request.fields)) != (request.kind == "attack"):
        raise node["fields"].fault("shape")
    return request._replace(attacker=request.attacker.names_only._replace(is_remote=True))
