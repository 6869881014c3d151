"""Recovers what it can from a stored text that is no longer valid JSON."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

# A string, closed or not. Possessive, so that no text can make it backtrack.
STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?'
_CLOSERS = {"[": "]", "{": "}"}
# A cut sheet keeps its whole skills. A cut roll is dropped, as it would be wrong.
_DEEPEST_CUT = {'"characters"': 4, '"deleted"': 4}
# The head's own fights are told from former ones, in the bin or the last import, by what follows.
_AFTER_FIGHTS = r'\s*,\s*"(backed_up|reminded|session_declined|known_damage|serial)"'


def salvage(text: str, fault_at: int) -> dict[str, Any]:
    """All that precedes the fault, and each whole entry or character that follows it."""
    content, end = _close_brackets(text[:fault_at])
    for found in _values_after(r'(?=\{\s*"id"\s*:)', text, end):
        if any(
            type(sheet) is dict and sheet.get("id") == found["id"] for sheet in _sheets(content)
        ):
            continue  # a part of that sheet, from the bin
        for name in _lists_for(found):
            if isinstance(content.setdefault(name, []), list):
                content[name].append(found)
    for settings in _values_after(r'"settings"\s*:\s*', text, end):
        content.setdefault("settings", settings)
    for fights in _values_after(r'"fights"\s*:\s*', text, end, before=_AFTER_FIGHTS):
        content.setdefault("fights", fights)
    return content


def _sheets(content: dict[str, Any]) -> list[Any]:
    return sheets if isinstance(sheets := content.get("characters"), list) else []


def _lists_for(found: dict[str, Any]) -> tuple[str, ...]:
    if "game" not in found:
        return ("bin",) if "kind" in found else ()
    return ("journal", "entries") if "time" in found else ("characters",)  # a head's, a chunk's


def _close_brackets(intact: str) -> tuple[dict[str, Any], int]:
    """The text up to its last complete value with its brackets closed, and where that is."""
    closers, section, end, ending = "", "", 0, ""
    for token in re.finditer(STRING + r"|[\[\]{},]", intact, re.DOTALL):
        mark = token[0]
        if mark in _CLOSERS:
            closers = _CLOSERS[mark] + closers
        elif mark[0] == '"':
            section = mark if len(closers) == 1 else section
        else:
            closers = closers if mark == "," else closers[1:]
            if len(closers) <= _DEEPEST_CUT.get(section, 2):
                end, ending = token.start() if mark == "," else token.end(), closers
    with suppress(ValueError):
        if isinstance(content := json.loads(intact[:end] + ending), dict):
            return content, end
    return {}, 0


def _values_after(pattern: str, text: str, start: int, before: str = "") -> Iterator[Any]:
    """A value inside another that is whole is not given by itself."""
    for match in re.compile(pattern).finditer(text, start):
        if match.end() >= start:
            with suppress(ValueError):
                value, start = json.JSONDecoder().raw_decode(text, match.end())
                if re.compile(before).match(text, start):
                    yield value
