"""A backup: the table, or a part of it, as one JSON text."""

import json
import re
from collections import Counter
from dataclasses import replace
from typing import Any

from proba.core.character import Character
from proba.core.errors import InvalidCheck
from proba.storage import characters
from proba.storage.document import DEEPEST, is_too_deep, write_document
from proba.storage.entries import decode_entry, encode_entry
from proba.storage.migrations import VERSION, migrate
from proba.storage.node import Node
from proba.storage.records import encode
from proba.table import Refusal, Table
from proba.table.journal import oldest_first

APP_NAME = "proba"
MEGABYTE = 1024 * 1024
LARGEST = 32 * MEGABYTE
MOST_ENTRIES = 20_000
# Quotes, commas and opening brackets: about 150 to an entry. Counting them is far quicker than
# parsing, and keeps a phone from parsing more than it could ever store.
MOST_MARKS = 4_000_000

_PARTS = ("settings", "characters", "saved", "history")
_BEFORE = re.compile(r"[\s\ufeff\u200b]*+(?:(?:`++|~{3,}+)[\w-]*+\s*+)?")
_AFTER = re.compile(r"[\s\u200b]*+(?:`++|~{3,}+)?[\s\u200b]*+")


def write_backup(table: Table) -> str:
    """Plain ASCII, which no editor or mail program can spoil by guessing an encoding."""
    entries = (replace(entry, batch=None) for entry in oldest_first(table.journal))
    return write_document(
        {
            "app": APP_NAME,
            "settings": table.settings,
            "characters": list(map(characters.encode_character, table.characters)),
            "saved": encode(table.saved),
            "history": list(map(encode_entry, entries)),
        }
    )


def part_of(table: Table, character: Character) -> Table:
    """One character with their history."""
    entries = oldest_first(table.journal)
    roots = {entry.root for entry in entries if entry.involves(character.id)}
    journal = tuple(entry for entry in entries if entry.root in roots)
    return Table(characters=(character,), journal=journal)


def refuse_size(size: int) -> None:
    if size > LARGEST:
        raise Refusal("too_large", limit=LARGEST // MEGABYTE)


def read_backup(file: bytes | str) -> Table:
    """Raises Refusal, or InvalidCheck with the place of a bad value as its `field`."""
    refuse_size(len(file))
    content = _parse(file if isinstance(file, str) else _decoded(file))
    if not isinstance(content, dict) or content.get("app") != APP_NAME:
        raise Refusal("not_a_backup")
    version = Node(content)["version"].number()
    if version > VERSION:
        raise Refusal("newer_backup")
    if version < 1:
        raise Node(content)["version"].fault("shape")
    node = Node(migrate(content, version))
    node.only(("app", "version", *_PARTS))
    for part in _PARTS:
        if node[part].value is None:
            raise node[part].fault("missing")
    history = node["history"].distinct(node["history"].each(decode_entry, MOST_ENTRIES))
    return Table(
        characters.decode_settings(node["settings"]),
        characters.decode_characters(node["characters"]),
        characters.decode_saved(node["saved"]),
        tuple(replace(entry, batch=None) for entry in history),
    )


def _decoded(file: bytes) -> str:
    try:
        return file.decode(json.detect_encoding(file))
    except UnicodeDecodeError as error:
        line = file.count(b"\n", 0, error.start) + 1
        raise Refusal("not_text", line=line) from None


def _parse(text: str) -> Any:
    start = _end_of(_BEFORE, text, 0)
    if start == len(text):
        raise Refusal("empty_backup")
    if text[start] != "{":
        raise _refusal_at("not_json", text, start)
    if sum(map(text.count, '",[{')) > MOST_MARKS:
        raise Refusal("too_many_values", limit=MOST_ENTRIES)
    if is_too_deep(text):
        raise Refusal("too_deep", limit=DEEPEST)
    try:
        content, end = json.JSONDecoder(object_pairs_hook=_object).raw_decode(text, start)
    except json.JSONDecodeError as error:
        is_cut = not text.rstrip().rstrip("`~").rstrip().endswith("}") or error.pos >= len(text)
        raise _refusal_at("cut_short" if is_cut else "bad_json", text, error.pos) from None
    except InvalidCheck:
        raise
    except ValueError:
        raise Refusal("huge_number") from None
    if (end := _end_of(_AFTER, text, end)) < len(text):
        raise _refusal_at("trailing_text", text, end)
    return content


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    content = dict(pairs)
    if len(content) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise Node(content)[key].fault("repeated")
    return content


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _refusal_at(code: str, text: str, position: int) -> Refusal:
    line = text.count("\n", 0, position) + 1
    return Refusal(code, line=line, column=position - text.rfind("\n", 0, position))
