"""The lines of a chunk that format 3 packed. Most have nothing to change, and are not parsed."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from proba.storage.document import is_too_deep, write_value
from proba.storage.format_3 import series_of, upgrade_entry
from proba.storage.node import Content

_OLD_KEY = re.compile(r'"(batch|refunds|is_minor|reopens|is_cut|borrowed|is_on|scene|answers)":')


def upgraded_lines(lines: str, earlier_lines: Callable[[], str]) -> str:
    """A wound's defence may be among the `earlier_lines`, which are the chunk's before it."""
    if not _OLD_KEY.search(lines):
        return lines
    answers = answers_among(earlier_lines()) if '"kind":"wound"' in lines else {}

    def upgraded(line: str) -> str:
        for entry in _parsed(line) if _OLD_KEY.search(line) else ():
            upgrade_entry(entry, answers)
            return write_value(entry)
        return line

    return "\n".join(map(upgraded, lines.splitlines()))


def answers_among(lines: str) -> dict[str, str]:
    """The id of the latest answer to each request, in lines of format 3 or later."""
    entries = (
        entry for line in lines.splitlines() if '"answers":' in line for entry in _parsed(line)
    )
    return {
        series_of(entry["answers"]): entry["id"]
        for entry in entries
        if entry.get("kind") != "undo"
        and all(isinstance(entry.get(key), str) for key in ("answers", "id"))
    }


def _parsed(line: str) -> Iterator[Content]:
    """Nothing if it is damaged."""
    with suppress(ValueError):
        if not is_too_deep(line) and type(entry := json.loads(line)) is dict:
            yield entry
