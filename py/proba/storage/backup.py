"""A backup: the campaign, or a part of it, as one JSON text."""

import json
import re
from collections.abc import Iterator, Sequence, Set
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from proba.campaign.characters.sheets import MOST_CHARACTERS
from proba.campaign.journal.chunks import Chunk, count_rows
from proba.campaign.journal.lookup import rows
from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign
from proba.campaign.undo.versions import versions_of
from proba.core.character import Character
from proba.storage import characters
from proba.storage.chunk_text import (
    BULK_SIZE,
    EntryLine,
    lines_of,
    newest_lines,
    pack_all,
    pack_first,
)
from proba.storage.document import write_document
from proba.storage.json_text import read_object
from proba.storage.migrations import VERSION, migrate
from proba.storage.node import Node
from proba.storage.records import decode, encode
from proba.storage.shelf import Label
from proba.storage.steps import Steps, finish, part, shares

APP_NAME = "proba"
MEGABYTE = 1024 * 1024
LARGEST = 32 * MEGABYTE
MOST_ENTRIES = 70_000
MOST_CAMPAIGNS = 20

_PARTS = ("settings", "characters", "saved", "history")
_PIECE_LINES = 500
_ENTRIES_A_STEP = 10
_TABLE_HEAD = re.compile(r"(?:[^,;{\n]{1,40}[,;]){8}")  # a first line of many short cells


class Backup(NamedTuple):
    pieces: list[str]  # of its text
    ids: Set[str]  # of its entries
    missing: int  # the entries that could not be read


class Part(NamedTuple):
    """One of the campaigns in a file."""

    label: Label
    campaign: Campaign
    players: tuple[Character, ...] = ()  # the sheets that the GM's phone keeps for them


def writing_all(parts: Sequence[Part]) -> Steps[Backup]:
    """The first is the one in play, and `ids` are its entries'."""
    written = []
    for at, (label, campaign, players) in enumerate(parts):
        beside = {"campaign": label.id and encode(label), "players": encode(players)}
        steps = writing(campaign, **{name: value for name, value in beside.items() if value})
        written.append((yield from part(steps, at / len(parts), (at + 1) / len(parts))))
    first, *others = written
    pieces = list(first.pieces)
    for at, other in enumerate(others):
        pieces[-1] = pieces[-1] + "," if at else pieces[-1][:-1] + ',"campaigns":['
        pieces += other.pieces
    pieces[-1] += "]}" if others else ""
    return Backup(pieces, first.ids, sum(backup.missing for backup in written))


def writing(campaign: Campaign, /, only: Set[str] | None = None, **beside: Any) -> Steps[Backup]:
    """Plain ASCII, which no editor or mail program can spoil by guessing an encoding."""
    missing = total = 0
    for share, item in shares(campaign.journal):
        found = len(lines_of(item))
        missing += max(item.count - found, 0) if isinstance(item, Chunk) else 0
        total += found
        yield share / 2
    texts: dict[str, str] = {}
    for number, line in enumerate(newest_lines(campaign.journal)):
        if only is None or line.id in only:
            texts[line.id] = line.text
        yield 0.5 + number / max(total, number + 1) / 2
    content = {
        "app": APP_NAME,
        **beside,
        "settings": campaign.settings,
        "characters": list(map(characters.encode_character, campaign.characters)),
        "saved": encode(campaign.saved),
        **({"fights": encode(dict(sorted(campaign.fights.items())))} if campaign.fights else {}),
        **({"scenes": encode(dict(sorted(campaign.scenes.items())))} if campaign.scenes else {}),
        **({"encounters": encode(campaign.encounters)} if campaign.encounters else {}),
    }
    lines, opening = (
        list(texts.values())[::-1],
        write_document(content, history=()).removesuffix("]}"),
    )
    pieces = [
        ("," if at else opening) + ",".join(lines[at : at + _PIECE_LINES])
        for at in range(0, len(lines) or 1, _PIECE_LINES)
    ]
    return Backup([*pieces[:-1], pieces[-1] + "]}"], texts.keys(), missing)


def writing_one(campaign: Campaign, character: Character) -> Steps[Backup]:
    """One character with their history."""
    ids, total = set[str](), count_rows(campaign.journal)
    for number, action in enumerate(rows(campaign.journal, character.id)):
        ids.update(entry.id for entry in action.entries)
        yield 0.9 * min(number / (total or 1), 1)
    ids.update(version.id for version in versions_of(campaign, character.id))
    own = Campaign(characters=(character,), journal=campaign.journal)
    return (yield from part(writing(own, ids), 0.9, 1))


def write_backup(campaign: Campaign) -> str:
    return "".join(finish(writing(campaign)).pieces)


def is_spreadsheet(text: str) -> bool:
    return bool(_TABLE_HEAD.match(text))


def refuse_size(size: int) -> None:
    if size > LARGEST:
        raise Refusal("too_large", limit=LARGEST // MEGABYTE)


def read_backup(file: bytes | str) -> Campaign:
    """The campaign that was in play."""
    return finish(reading(file))[0].campaign


def reading(file: bytes | str) -> Steps[list[Part]]:
    """Raises Refusal, or InvalidCheck with the place of a bad value as its `field`."""
    refuse_size(len(file))
    text = file if isinstance(file, str) else _decoded(file)
    if is_spreadsheet(text):
        raise Refusal("csv")
    lists = {"history": MOST_ENTRIES, "characters": MOST_CHARACTERS, "campaigns": MOST_CAMPAIGNS}
    content = yield from part(read_object(text, lists, "campaigns"), 0, 0.15)
    top = Node(content)
    others = top["campaigns"].each(lambda item: item)
    content.pop("campaigns", None)
    parts, share = list[Part](), 0.85 / (1 + len(others))
    for at, node in enumerate((top, *others)):
        campaign = yield from part(_campaign(node), 0.15 + at * share, 0.15 + (at + 1) * share)
        label = node["campaign"].optional(partial(decode, Label), Label())
        if (label.id or at) and not all(label):
            raise node["campaign"].fault("missing")
        parts.append(Part(label, campaign, characters.decode_characters(node["players"])))
    top["campaigns"].distinct(tuple(found.label for found in parts))
    return parts


def _campaign(node: Node) -> Steps[Campaign]:
    content = node.expect(dict)
    if content.get("app") != APP_NAME:
        raise Refusal("not_a_backup")
    version = node["version"].number()
    if version > VERSION:
        raise Refusal("newer_backup")
    if version < 1:
        raise node["version"].fault("shape")
    optional = ("scenes", "campaign", "encounters", "players") if version > 3 else ("unapplied",)
    node.only(("app", "version", "fights", *optional, *_PARTS))
    for name in _PARTS:
        if node[name].value is None:
            raise node[name].fault("missing")
    whole = {name: content.get(name) for name in ("unapplied", "fights")}
    migrated = Node(migrate(whole | {"journal": []}, version))
    campaign = Campaign(
        characters.decode_settings(node["settings"]),
        saved=characters.decode_saved(node["saved"]),
        scenes=characters.decode_scenes(node["scenes"]),
        fights=characters.decode_fights(migrated["fights"]),
        encounters=characters.decode_encounters(node["encounters"]),
    )
    sheets = []
    for item in _items(node["characters"], version):
        sheets.append(characters.decode_character(item))
        yield 0
    campaign = campaign._replace(characters=node["characters"].distinct(tuple(sheets)))
    entries = chain(migrated["journal"].each(lambda item: item), _items(node["history"], version))
    return campaign._replace(journal=(yield from _history(node["history"], entries)))


def _items(texts: Node, version: int) -> Iterator[Node]:
    answers: dict[str, str] = {}
    key, every = str(texts.key), texts.expect(list)
    for start in range(0, len(every), _ENTRIES_A_STEP):
        some = json.loads(f"[{','.join(every[start : start + _ENTRIES_A_STEP])}]")
        for at, item in enumerate(migrate({key: some}, version, answers)[key], start):
            yield Node(item, None, texts, at)


def _history(node: Node, items: Iterator[Node]) -> Steps[tuple[Chunk, ...]]:
    """It is packed as it is read, since the entries of years would not fit in a phone's memory."""
    chunks, lines, ids = list[Chunk](), list[EntryLine](), set[str]()
    for item in items:
        line = EntryLine.read(item)
        if line.id in ids:
            raise node.fault("repeated_id")
        ids.add(line.id)
        lines.append(line)
        if len(lines) > BULK_SIZE:
            chunks.append(pack_first(lines))
        if len(ids) % _ENTRIES_A_STEP == 0:
            yield len(ids) / max(len(node.value), len(ids))
    return (*chunks, *pack_all(lines))


def _decoded(file: bytes) -> str:
    try:
        return file.decode(json.detect_encoding(file))
    except UnicodeDecodeError as error:
        line = file.count(b"\n", 0, error.start) + 1
        raise Refusal("not_text", line=line) from None
