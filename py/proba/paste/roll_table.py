"""Reads a table to roll on, as books and notes print it.

The dice follow from the rows (1–20 is 1d20, 2–12 is 2d6, 01–00 is 1d100, 11–66 is d66), unless the
title or header names others.
"""

import re
from itertools import pairwise

from proba.core.errors import InvalidCheck
from proba.core.formula import FEWEST_SIDES, MOST_SIDES, read_formula, written_sides
from proba.core.numbers import plain_signs
from proba.core.roll_table import USUAL_SIDES, RollTable, Row, span_text
from proba.paste import table_rows
from proba.paste.clean import BULLETS, clean_lines, is_blank, without_marks
from proba.paste.roll_column import numbers_first
from proba.paste.spans import read_span
from proba.paste.table_rows import LONGEST_ROW, Line
from proba.paste.table_words import TABLE

LONGEST = 20_000

_LONGEST_QUOTE = 30
_DICE = re.compile(r"\b[0-9]*[dkt](?:%|[0-9]+(?: ?[+-] ?(?:[0-9]*[dkt])?[0-9]+)*\b)", re.IGNORECASE)
_SO_MANY = re.compile(r"[0-9]+[dkt][0-9+-]+ [a-zà-ű]")  # "1d4 wolves" is a row, and no title
_FUDGE_DICE = re.compile(r"\b([1-9])dF\b")
_CAPTION = re.compile(rf"\W*[0-9]+\. (?:{TABLE})", re.IGNORECASE)
_D66 = "1d66"
# What Markdown does not print: a link's address, a tag on a line of its own, a block's attributes.
_UNPRINTED = re.compile(
    r"\[([^][]+)\]\([^()\s]*[/.:][^()\s]*\)|^(?:</?(?:div|p)\b[^<>]*>)+$|\{:? ?#[^{}]*\}$"
)


def read_table(text: str) -> RollTable:
    """Raises InvalidCheck, whose `problem` names the cause, and whose details name the line."""
    if len(text) > LONGEST:
        raise _fault("long", "has over {limit} characters", limit=LONGEST)
    lines = _lines(text)
    first = next((at for at, line in enumerate(lines) if line.span), None)
    if first is not None and _numbers_are_amounts(lines, first):
        lines, first = [line._replace(span=None) for line in lines], None
    if first is None:
        head, joined = _head_of_list(lines), list[int]()
        rows = table_rows.unnumbered(lines[len(head) :])
    else:
        head = lines[:first]
        rows, joined = _numbered(head, lines[first:])
    if len(rows) < 2 and first is None:
        raise _fault("empty", "has no line that starts with a number")
    for row in rows:
        _check_row(row)
    is_paired = _is_d66(head, rows)
    for before, after in pairwise(rows):
        _check_neighbours(before, after, is_paired)
    if head and first is not None:
        texts = {line.number: line.text for line in lines}
        rows = [table_rows.labelled(row, head[-1].text, texts[row.line]) for row in rows]
    formula = _D66 if is_paired else _formula(head, rows)
    title = _title(head, lines[len(head)])
    left_out = (
        line.number
        for line in head
        if line.text.endswith((".", "!")) and line.text.strip("#*: ") != title
    )
    return RollTable(title, formula, tuple(rows), tuple(joined), tuple(left_out))


def _lines(text: str) -> list[Line]:
    found: list[Line] = []
    for number, line in enumerate(clean_lines(text), 1):
        if len(line) > 4 * LONGEST_ROW:
            raise _too_long(number)
        if not is_blank(line := _UNPRINTED.sub(r"\1", without_marks(line).rstrip())):
            is_caption = not found and _CAPTION.match(line)
            found.append(Line(number, line, None if is_caption else read_span(line)))
    return numbers_first(table_rows.upright(found))


def _numbers_are_amounts(lines: list[Line], first: int) -> bool:
    """As in a list that has "3 coins" among "A key" and "A letter"."""
    numbered = sum(bool(line.span) for line in lines)
    bullets = [line for line in lines if line.text.startswith(BULLETS)]
    are_bullets = sum(bool(line.span) for line in bullets) == numbered <= len(bullets) / 2
    begins_table = lines[first] in bullets[:1] and lines[first].text[2:].startswith(("1", "0"))
    has_ranges = any(line.span and line.span.high for line in lines)
    are_few = 4 * numbered < len(lines) - 1 - first
    return are_few or (are_bullets and not (begins_table or has_ranges))


def _numbered(head: list[Line], lines: list[Line]) -> tuple[list[Row], list[int]]:
    """The rows, and the lines that were joined to the one above."""
    groups = table_rows.grouped(lines)
    for line, *more in groups:
        if len(more) >= LONGEST_ROW:
            raise _too_long(line.number)
        if not line.span:
            part = line.text.strip()[:_LONGEST_QUOTE]
            raise _fault("number", "has no number on line {line}", line=line.number, part=part)
    reach = max((reach[1] for dice in _named(head) if (reach := _reach(dice))), default=None)
    rows = sorted(table_rows.rows_of(groups, reach), key=lambda row: (row.low, row.line))
    wrapped = (group for group in groups if group[0].span and group[0].span.rest)
    return rows, [line.number for group in wrapped for line in group[1:]]


def _head_of_list(lines: list[Line]) -> list[Line]:
    """Where the rows have no numbers, a title must stand out."""
    for at, (line, after) in enumerate(pairwise(lines)):
        is_apart = after.number > line.number + 1 and not all(
            below.number > above.number + 1 for above, below in pairwise(lines[at + 1 :])
        )
        is_above_bullets = after.text.lstrip()[0] in "-*•" and line.text.lstrip()[0] not in "-*•"
        is_marked = line.text.startswith("#") or line.text.endswith((":", "...", "…"))
        start = line.text.strip("| ")
        has_dice = (_DICE.match(start) and not _SO_MANY.match(start)) or line.text.endswith(")")
        if at > 2 or not (
            is_apart or is_above_bullets or is_marked or (has_dice and _named([line]))
        ):
            return lines[:at]
    return lines[:-1]


def _named(head: list[Line]) -> dict[str, int]:
    """The dice above the rows, nearest first, each with its line."""

    def plain(line: Line) -> str:
        return _FUDGE_DICE.sub(lambda n: f"{n[1]}d3-{2 * int(n[1])}", plain_signs(line.text))

    return {dice: line.number for line in reversed(head) for dice in _DICE.findall(plain(line))}


def _is_d66(head: list[Line], rows: list[Row]) -> bool:
    """Its two dice may be named as d6 or 2d6."""
    has_others = any(_reach(dice) not in (None, (11, 66), (1, 6), (2, 12)) for dice in _named(head))
    return (rows[0].low, rows[-1].high) == (11, 66) and not has_others


def _too_long(line: int) -> InvalidCheck:
    message = "has over {limit} characters on line {line}"
    return _fault("row_long", message, line=line, limit=LONGEST_ROW)


def _check_row(row: Row) -> None:
    if row.high < row.low:
        raise _fault("backwards", "has {span} on line {line}", line=row.line, span=row.span)
    if not row.text:
        raise _fault("text", "has no text on line {line}", line=row.line, span=row.span)
    if len(row.text) > LONGEST_ROW:
        raise _too_long(row.line)


def _check_neighbours(before: Row, after: Row, is_paired: bool) -> None:
    first, second = sorted((before.line, after.line))
    if after.low <= before.high:
        span = span_text(after.low, min(before.high, after.high))
        message = "has {span} on both line {first} and line {line}"
        raise _fault("overlap", message, span=span, first=first, line=second)
    if after.low > table_rows.following(before.high, is_paired):
        span = span_text(before.high + 1, after.low - 1)
        message = "has no row for {span}, between line {first} and line {line}"
        raise _fault("gap", message, span=span, first=first, line=second)


def _title(head: list[Line], first_row: Line) -> str:
    """The first line above the rows, unless it names columns."""
    separator = first_row.span.separator if first_row.span else "|"
    for line in head:
        cells = table_rows.cells(line.text, separator)
        is_header = len(cells) != 1 or (line is head[-1] and separator in cells[0])
        if not (is_header or line.text.startswith("sep=")):
            return cells[0].strip("#*: ")
    return ""


def _formula(head: list[Line], rows: list[Row]) -> str:
    """Dice that are named above the rows, or else those that give just their numbers."""
    low, high = rows[0].low, rows[-1].high
    named = _named(head)
    reaches = {dice: reach for dice in named if (reach := _reach(dice))}
    if not reaches:
        return _dice_for(1 if rows[0].is_open_below and 0 <= low <= 1 < high else low, high)
    dice = min(reaches, key=lambda named_dice: reaches[named_dice] != (low, high))
    least, most = reaches[dice]
    if (least < low and not rows[0].is_open_below) or (most > high and not rows[-1].is_open):
        span = span_text(least, min(low - 1, most)) if least < low else span_text(high + 1, most)
        message = "names {dice} on line {line}, but has no row for {span}"
        raise _fault("short", message, dice=dice, line=named[dice], span=span)
    return read_formula(dice).written()


def _reach(dice: str) -> tuple[int, int] | None:
    try:
        return read_formula(read_formula(dice).written()).reach  # it may be longer written out
    except InvalidCheck:  # a part of a title that only looks like dice, such as "T1"
        return None


def _dice_for(low: int, high: int) -> str:
    if low <= 1 and FEWEST_SIDES <= high - low + 1 <= MOST_SIDES:
        return f"1d{written_sides(high - low + 1)}{low - 1 or ''}"
    # 5–20 is more likely a table that has lost its first row than one for 5d4.
    if low > 1 and high % low == 0 and high // low in (USUAL_SIDES if low <= 3 else (6,)):
        return f"{low}d{high // low}"
    raise _fault("dice", "covers {span}, which fits no dice", span=span_text(low, high))


def _fault(cause: str, message: str, **details: int | str) -> InvalidCheck:
    return InvalidCheck("table", f"table_{cause}", message.format_map(details), details)
