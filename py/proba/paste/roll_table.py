"""Reads a table to roll on, as people paste it: `1-3 text`, a row a line.

Spreadsheet cells, Markdown, a title and a header row are understood. The dice follow from the rows
(1–20 is 1d20, 2–12 is 2d6, 01–00 is 1d100), unless the title or header names others.
"""

import csv
import re
from itertools import pairwise
from typing import NamedTuple

from proba.core.errors import InvalidCheck
from proba.core.formula import FEWEST_SIDES, MOST_SIDES, read_formula
from proba.core.numbers import plain_signs
from proba.core.roll_table import USUAL_SIDES, RollTable, Row, span_text
from proba.paste.clean import clean_lines, is_blank

LONGEST = 20_000
LONGEST_ROW = 500

_LONGEST_QUOTE = 30
# A number does not run on into "2d6", "1st" or "7.2".
_NUMBER = r"(?:1000|[0-9]{1,3})(?![0-9]|[a-z]|[DKT][0-9%]|\.[0-9])"
_ROW = re.compile(
    rf"""[\s|;,"'*•(\[]* (?:-\s+)? (?P<low>{_NUMBER})
    (?: (?P<dash>[^\S\t]* (?:-+|\.\.+|…|to\b|til\b) [^\S\t]*) (?P<high>{_NUMBER})
      | "?[ ]* (?P<between>[\t;,|]) [ ]*"? (?P<column>{_NUMBER}) (?="?[ ]*(?P=between))
      | (?P<open>\+) (?![0-9])
    )?
    [*)\]"'.:]* \s* (?P<mark>[;,|:]|=(?=\s)|-+(?![0-9]))?""",
    re.VERBOSE,
)
_DICE = re.compile(r"\b[0-9]*[dkt](?:%|[0-9]+(?: ?[+-] ?(?:[0-9]*[dkt])?[0-9]+)*\b)", re.IGNORECASE)


class _Line(NamedTuple):
    number: int
    text: str
    start: re.Match[str] | None  # the row's numbers, and what parts them from its text


def read_table(text: str) -> RollTable:
    """Raises InvalidCheck, whose `problem` names the cause, and whose details name the line."""
    if len(text) > LONGEST:
        raise _fault("long", "has over {limit} characters", limit=LONGEST)
    lines = _lines(text)
    first = next((at for at, line in enumerate(lines) if line.start), None)
    if first is None:
        raise _fault("empty", "has no line that starts with a number")
    rows = sorted(_rows(lines[first:]), key=lambda row: (row.low, row.line))
    for row in rows:
        _check_row(row)
    for before, after in pairwise(rows):
        _check_neighbours(before, after)
    head = lines[:first]
    return RollTable(_title(head, lines[first]), _formula(head, rows), tuple(rows))


def _lines(text: str) -> list[_Line]:
    return [
        _Line(number, line.rstrip(), _ROW.match(plain_signs(line)))
        for number, line in enumerate(clean_lines(text), 1)
        if not is_blank(line)
    ]


def _rows(lines: list[_Line]) -> list[Row]:
    groups = [[lines[0]]]
    for line in lines[1:]:
        if _continues(groups[-1], line):
            groups[-1].append(line)
            if len(groups[-1]) > LONGEST_ROW:
                break  # enough to refuse the row, and reading on would be slow
        elif line.start:
            groups.append([line])
        else:
            part = line.text.strip()[:_LONGEST_QUOTE]
            raise _fault("number", "has no number on line {line}", line=line.number, part=part)
    has_dashes = any(
        line.start and line.start["mark"] == "-" and _after_numbers(line)[:1].isupper()
        for line in lines
    )
    return [_row(group, has_dashes, is_first=not at) for at, group in enumerate(groups)]


def _after_numbers(line: _Line) -> str:
    return line.text[line.start.end() if line.start else 0 :].strip()


def _continues(group: list[_Line], line: _Line) -> bool:
    """Whether the line can only be more of the row above it."""
    so_far = " ".join([_after_numbers(group[0]), *(line.text for line in group[1:])]).strip()
    if so_far.startswith('"') and so_far.count('"') % 2:
        return True  # a spreadsheet's cell with a line break in it
    if line.start or not so_far:
        return not line.start
    is_indented = _indent(line) > _indent(group[0])
    is_mid_sentence = not so_far[0].islower() and line.text.lstrip()[0].islower()
    return line.number == group[-1].number + 1 and (is_indented or is_mid_sentence)


def _indent(line: _Line) -> int:
    return len(line.text) - len(line.text.lstrip())


def _row(group: list[_Line], has_dashes: bool, *, is_first: bool) -> Row:
    line, start = group[0], group[0].start
    assert start
    low, high, words = start["low"], start["high"] or start["column"], _after_numbers(line)
    # Among rows like "3 - Trip", "4 - 2 rounds lost" is no range.
    if has_dashes and start["dash"] == " - " and not start["mark"] and words[:1].islower():
        low, high, words = low, None, line.text[start.start("high") :]
    whole = " ".join([words, *(line.text.strip() for line in group[1:])])
    text = " · ".join(_cells(whole, _separator(line)))
    if high:
        last = _face(high) if int(low) else int(high)
        return Row(int(low), last, text, line.number)
    only = int(low) if is_first else _face(low)
    return Row(only, only, text, line.number, bool(start["open"]))


def _face(digits: str) -> int:
    """A die's highest face may be written 0 or 00."""
    return int(digits) or int("1" + digits)


def _separator(line: _Line) -> str:
    mark = line.start and line.start["mark"]
    return mark if mark in (";", ",", "|") else "\t"


def _cells(text: str, separator: str) -> list[str]:
    """Commas and semicolons part only quoted cells, since sentences have them too."""
    text = text.strip().strip(f"{separator} ")
    if re.fullmatch(rf'"(?:[^"]|"")*"(?:[{separator}].*)?', text):
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    else:
        cells = text.split("|" if separator == "|" else "\t")
    return [" ".join(cell.split()) for cell in cells if cell.strip()]


def _check_row(row: Row) -> None:
    if row.high < row.low:
        raise _fault("backwards", "has {span} on line {line}", line=row.line, span=row.span)
    if not row.text:
        raise _fault("text", "has no text on line {line}", line=row.line, span=row.span)
    if len(row.text) > LONGEST_ROW:
        message = "has over {limit} characters on line {line}"
        raise _fault("row_long", message, line=row.line, limit=LONGEST_ROW)


def _check_neighbours(before: Row, after: Row) -> None:
    first, second = sorted((before.line, after.line))
    if after.low <= before.high:
        span = span_text(after.low, min(before.high, after.high))
        message = "has {span} on both line {first} and line {line}"
        raise _fault("overlap", message, span=span, first=first, line=second)
    if after.low > before.high + 1:
        span = span_text(before.high + 1, after.low - 1)
        message = "has no row for {span}, between line {first} and line {line}"
        raise _fault("gap", message, span=span, first=first, line=second)


def _title(head: list[_Line], first_row: _Line) -> str:
    """The first line above the rows, unless it names columns."""
    separator = _separator(first_row)
    for line in head:
        cells = _cells(line.text, separator)
        is_header = len(cells) != 1 or (line is head[-1] and separator in cells[0])
        if not (is_header or line.text.startswith("sep=")):
            return cells[0].strip("#*: ")
    return ""


def _formula(head: list[_Line], rows: list[Row]) -> str:
    """Dice that are named above the rows, or else those that give just their numbers."""
    low, high = rows[0].low, rows[-1].high
    named = [
        (found.replace("%", "100"), line.number)
        for line in reversed(head)
        for found in _DICE.findall(plain_signs(line.text))
    ]
    reaches = {dice: reach for dice, _ in named if (reach := _reach(dice))}
    if not reaches:
        return _dice_for(low, high)
    dice = min(reaches, key=lambda named_dice: reaches[named_dice] != (low, high))
    least, most = reaches[dice]
    if least < low or (most > high and not rows[-1].is_open):
        span = span_text(least, min(low - 1, most)) if least < low else span_text(high + 1, most)
        message = "names {dice} on line {line}, but has no row for {span}"
        raise _fault("short", message, dice=dice, line=dict(named)[dice], span=span)
    return read_formula(dice).written()


def _reach(dice: str) -> tuple[int, int] | None:
    try:
        return read_formula(read_formula(dice).written()).reach  # it may be longer written out
    except InvalidCheck:  # a part of a title that only looks like dice, such as "T1"
        return None


def _dice_for(low: int, high: int) -> str:
    if low <= 1 and FEWEST_SIDES <= high - low + 1 <= MOST_SIDES:
        return f"1d{high}" if low else f"1d{high + 1}-1"
    # 5–20 is more likely a table that has lost its first row than one for 5d4.
    if low > 1 and high % low == 0 and high // low in (USUAL_SIDES if low <= 3 else (6,)):
        return f"{low}d{high // low}"
    raise _fault("dice", "covers {span}, which fits no dice", span=span_text(low, high))


def _fault(cause: str, message: str, **details: int | str) -> InvalidCheck:
    return InvalidCheck("table", f"table_{cause}", message.format_map(details), details)
