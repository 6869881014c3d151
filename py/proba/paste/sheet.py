"""Reads a whole text: which lines are headings, and what each of the others says."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from proba.core.character import NAME, Character
from proba.core.errors import InvalidCheck
from proba.core.sheet import Sheet
from proba.paste.cells import cells_of, key_of, words_of
from proba.paste.clean import clean_lines, is_blank
from proba.paste.traits import ATTRIBUTE, Item, ItemReader
from proba.paste.vocabulary import Vocabulary

MOST_LINES = 250
LONGEST_LINE = 500
LONGEST_TEXT = 40_000


class PastedLine(NamedTuple):
    """A heading has neither items nor a problem."""

    number: int
    text: str
    items: tuple[Item, ...] = ()
    problem: InvalidCheck | None = None
    unused: tuple[str, ...] = ()  # a header's columns that the sheet has no place for


def read_lines(
    sheet: Sheet[Any], character: Character, vocabulary: Vocabulary, text: str
) -> list[PastedLine]:
    """Blank lines are left out. Raises InvalidCheck only for a text that is too long."""
    if len(text) > LONGEST_TEXT:
        raise InvalidCheck("lines", "text", "is too long", {"limit": LONGEST_TEXT})
    rows = clean_lines(text)
    if sum(not is_blank(row) for row in rows) > MOST_LINES:
        raise InvalidCheck("lines", "line_count", "has too many lines", {"limit": MOST_LINES})
    reader = ItemReader(sheet, character, vocabulary)
    lines = list(_lines(reader, character, rows))
    # A line may use an attribute that only a later one brings.
    if brought := _new_attributes(reader, lines):
        reader.learn(brought)
        lines = list(_lines(reader, character, rows))
    return [_with_known_attributes(reader, line) for line in lines]


def _lines(reader: ItemReader, character: Character, rows: list[str]) -> Iterator[PastedLine]:
    headings = reader.vocabulary.headings
    columns: list[str | None] = []
    has_begun = False
    for at, row in enumerate(rows):
        line = PastedLine(at + 1, row)
        if is_blank(row):
            continue
        if len(row) > LONGEST_LINE:
            too_long = InvalidCheck("line", "text", "is too long", {"limit": LONGEST_LINE})
            yield line._replace(problem=too_long)
            continue
        cells = cells_of(row)
        if _is_header(reader, cells):
            columns = _columns(reader, cells)
            unused = (cell for cell, slot in zip(cells, columns, strict=False) if cell and not slot)
            yield line._replace(unused=tuple(unused))
            continue
        try:
            line = line._replace(items=_items(reader, cells, columns))
            has_begun = True
        except InvalidCheck as error:
            words = [word for cell in cells for word in words_of(cell)]
            is_marked = row.strip().endswith(":") or row.startswith("#")
            is_first = not has_begun and (
                key_of(row) == key_of(character.name)
                or any(key_of((word,)) in headings for word in words)
                or _stands_apart(reader, rows[at + 1 : at + 3])
            )
            has_values = any(key_of((word,)) in reader.attributes for word in words)
            has_values = has_values or not error.problem.startswith("line_no")
            is_last = all(map(is_blank, rows[at + 1 :]))
            if has_values or is_last or not (is_marked or is_first):
                line = line._replace(problem=error)
        yield line


def _stands_apart(reader: ItemReader, next_rows: list[str]) -> bool:
    """A title is followed by a blank line or by a header."""
    return any(
        (is_blank(row) and not at) or _is_header(reader, cells_of(row[:LONGEST_LINE]))
        for at, row in enumerate(next_rows)
    )


def _is_header(reader: ItemReader, cells: list[str]) -> bool:
    headings = reader.vocabulary.headings
    words = [word for cell in cells for word in words_of(cell)]
    if not words or any(word.kind in ("number", "formula") for word in words):
        return False
    is_all_headings = all(key_of((word,)) in headings for word in words)
    return is_all_headings or sum(key_of(cell) in headings for cell in cells) > 1


def _columns(reader: ItemReader, cells: list[str]) -> list[str | None]:
    """The slot of each column, or nothing unless the header names all that a skill needs."""
    slots = [reader.vocabulary.headings.get(key_of(cell)) or None for cell in cells]
    named = [slot for slot in slots if slot]
    is_usable = {NAME.name, reader.main.name} <= {*named} and len(named) == len({*named})
    return slots if is_usable else []


def _items(reader: ItemReader, cells: list[str], columns: list[str | None]) -> tuple[Item, ...]:
    """By the header if there is one, else as one item, else as several: "INT 4, ÜGY 5"."""
    errors = []
    if columns and len(cells) > 1 and not any(cells[len(columns) :]):
        by_slot = {slot: cell for slot, cell in zip(columns, cells, strict=False) if slot}
        try:
            return (reader.read_columns(by_slot),)
        except InvalidCheck as error:
            errors.append(error)
            # Without the unused columns, whose numbers would pass for levels.
            cells = list(by_slot.values())
    try:
        return (reader.read(cells),)
    except InvalidCheck as error:
        errors.append(error)
    pairs = re.split(r"(?<=[0-9])\s+", " ".join(cells).strip())
    for parts, kinds in ((cells, ("attributes", "skills")), (pairs, ("attributes",))):
        try:
            items = tuple(reader.read([part]) for part in parts if part)
        except InvalidCheck:
            continue
        if len(items) > 1 and all(item.kind in kinds for item in items):
            return items
    raise errors[0]


def _new_attributes(reader: ItemReader, lines: list[PastedLine]) -> list[str]:
    """Where the game names its attributes, another is taken for a slip unless it gets a level."""
    items = [item for line in lines for item in line.items]
    used = [item.values[ATTRIBUTE] for item in items if ATTRIBUTE in item.values]
    if reader.sheet.offered_attributes:
        keys = set(map(key_of, used)) - reader.skills
        names = [i.name for i in items if ATTRIBUTE not in i.values and key_of(i.name) in keys]
    else:
        names = [*(item.name for item in items if item.kind == "attributes"), *used]
    return [name for name in names if key_of(name) not in reader.attributes]


def _with_known_attributes(reader: ItemReader, line: PastedLine) -> PastedLine:
    for name in (item.values[ATTRIBUTE] for item in line.items if ATTRIBUTE in item.values):
        if key_of(name) not in reader.attributes:
            error = InvalidCheck(ATTRIBUTE, "line_attribute", "is unknown", {"part": name})
            return PastedLine(line.number, line.text, problem=error)
    return line
