"""Finds the column that a table is rolled by, where that is not its first."""

import re
from itertools import groupby, pairwise

from proba.paste.cells import split_at, unquoted
from proba.paste.spans import Span, read_span
from proba.paste.table_rows import Line, following
from proba.paste.table_words import ROLL, TOTAL

_SEPARATORS = {"\t": "\t", "|": r"(?<!\\)\|", ";": ";", ",": ","}
_NAMES_ROLL = re.compile(rf"\b(?:[0-9]*[dkt](?:%|[0-9]+\b)|(?:{ROLL})\b)", re.IGNORECASE)
_DASHES = ("-", "–", "—")
_TOTAL = re.compile(TOTAL, re.IGNORECASE)


def numbers_first(lines: list[Line]) -> list[Line]:
    """The same lines, with that column at the front. A CSV's cells get tabs between them."""
    mark = next((mark for mark in _SEPARATORS if _is_in_most(mark, lines)), None)
    if not mark:
        return lines
    rows = [_cells(line.text, mark) for line in lines]
    run = _header_and_rows(rows)
    above, below, table = lines[: run[0]], lines[run[-1] + 1 :], [rows[at] for at in run]
    if any(line.span for line in (*above, *below)):
        return lines
    table = _with_ranges(table)
    is_csv = mark in ",;" and not lines[run[0]].span and all(_numbers(row[0]) for row in table[1:])
    if not ((at := _roll_column(table)) or is_csv):
        return lines
    moved = ([row[at], *row[:at], *row[at + 1 :]] for row in table)
    texts = (_joined(row, mark) for row in moved)
    own = (Line(lines[n].number, text, read_span(text)) for n, text in zip(run, texts, strict=True))
    return [*(line._replace(text=line.text.rstrip(";,")) for line in above), *own, *below]


def _joined(row: list[str], mark: str) -> str:
    if row[0] in _DASHES:  # in this form it is refused, and not joined to the row above
        return "| " + " | ".join(row)
    return "|".join(row) if mark == "|" else "\t".join(map(unquoted, row))


def _is_in_most(mark: str, lines: list[Line]) -> bool:
    return 2 * sum(mark in line.text for line in lines) > len(lines)


def _cells(text: str, mark: str) -> list[str]:
    return split_at(_SEPARATORS[mark], text.strip(" ").removeprefix("|").removesuffix("|"))


def _header_and_rows(rows: list[list[str]]) -> list[int]:
    """The indexes of those lines, without a spreadsheet's title and total."""
    runs = ([*run] for _, run in groupby(range(len(rows)), lambda at: len(rows[at])))
    run = max(runs, key=len)
    first = next((at for at in run if any(map(_numbers, rows[at]))), run[0])
    has_total = run[-1] > first and _TOTAL.fullmatch(rows[run[-1]][0])
    return [at for at in (run[:-1] if has_total else run) if at >= first - 1]


def _with_ranges(table: list[list[str]]) -> list[list[str]]:
    """Joins a "from" and a "to" column into one range. `read_span` reads those at the front."""
    rows = table if any(map(_numbers, table[0])) else table[1:]
    if not rows or _numbers(rows[0][0]):
        return table
    for at in range(1, len(table[0]) - 1):
        spans = _all(tuple(f"{row[at]}-{row[at + 1]}" for row in rows))
        if spans[1:] and all(span.high for span in spans) and _is_unbroken(spans):
            return [[*row[:at], f"{row[at]}-{row[at + 1]}", *row[at + 2 :]] for row in table]
    return table


def _roll_column(table: list[list[str]]) -> int:
    """The one that its heading names, or else one with unbroken ranges. The first wins a tie."""
    has_header = not any(map(_numbers, table[0]))
    header, rows = (table[0], table[1:]) if has_header else ([""] * len(table[0]), table)
    columns = {at: _all(cells) for at, cells in enumerate(zip(*rows, strict=True))}
    is_numbered = any(read_span(row[0]) for row in rows)
    is_unclear = is_numbered and not columns[0]  # "1 Rope" is a row, and "n/a" may be a level
    if len(rows) < 2 or (is_unclear and (not has_header or _NAMES_ROLL.search(header[0]))):
        return 0

    def signs(at: int) -> tuple[bool, bool]:
        spans = columns[at]
        # Rows that stand side by side go on from the first column's.
        if not spans or (at and columns[0] and _ends(spans)[0][0] > _ends(columns[0])[-1][1]):
            return False, False
        has_ranges = any(span.high for span in spans) and _is_unbroken(spans)
        return bool(_NAMES_ROLL.search(header[at])), has_ranges

    best, last = max(columns, key=signs), len(header) - 1
    return last if columns[last] and not (is_numbered or any(signs(best))) else best


def _numbers(cell: str) -> Span | None:
    return span if (span := read_span(cell)) and not span.rest else None


def _all(cells: tuple[str, ...]) -> list[Span]:
    """A dash may stand for a row that this column cannot give."""
    spans = [span for cell in cells if (span := _numbers(cell))]
    return spans if len(spans) == sum(cell not in _DASHES for cell in cells) else []


def _ends(spans: list[Span]) -> list[tuple[int, int]]:
    return sorted((int(span.low) or 100, int(span.high or span.low) or 100) for span in spans)


def _is_unbroken(spans: list[Span]) -> bool:
    """From the lowest total of up to three dice or a d66, with no gap and no overlap."""
    ends = _ends(spans)
    is_paired = ends[0][0] == 11
    return (is_paired or ends[0][0] <= 3) and all(
        after[0] == following(before[1], is_paired) for before, after in pairwise(ends)
    )
