"""From a table's lines to its rows: wrapped, side by side, in percentages or with no numbers."""

import csv
import re
from itertools import accumulate, pairwise, product, takewhile
from typing import NamedTuple

from proba.core.roll_table import Row
from proba.paste.spans import Span, read_span

LONGEST_ROW = 500
_LONGEST_HEAD = 10
_ENDS = tuple(".!?…")
_BULLET = re.compile(r"^[\s|]*(?:[-–—*•·]\s+)?")
_PIPE = re.compile(r"(?<!\\)\|")
_TWO_DICE = re.compile(r"^([\s|*•-]*[1-6]) *[-–,.:;/|\t ] *([1-6])\b")
_D66 = [tens + ones for tens in "123456" for ones in "123456"]


class Line(NamedTuple):
    number: int
    text: str
    span: Span | None


Group = list[Line]  # a row's first line, and those that it runs on to


def _line(number: int, *texts: str) -> Line:
    text = " | ".join(texts)
    return Line(number, text, read_span(text))


def _columns(text: str) -> list[str]:
    """Empty cells too, so that each stays under its heading."""
    if "|" in text:
        text = "\t".join(_PIPE.split(text.strip().removeprefix("|").removesuffix("|")))
    return [cell.strip() for cell in text.split("\t" if "\t" in text else None)]


def upright(lines: list[Line]) -> list[Line]:
    """A line for each row, where the numbers run across or a d66 has its two dice apart."""
    if [two[1][-1] + two[2] for line in lines if (two := _TWO_DICE.match(line.text))] == _D66:
        return [_line(line.number, _TWO_DICE.sub(r"\1\2", line.text)) for line in lines]
    for at, line in enumerate(lines[:_LONGEST_HEAD]):
        if rows := _across(line, lines[at + 1 :]):
            return lines[:at] + rows
        if line.span:
            break
    return lines


def _across(top: Line, lines: list[Line]) -> list[Line]:
    """Nothing, unless `top` has a number over each column, or each but the first."""
    names = _columns(top.text)
    spans = [span for name in names if (span := read_span(name)) and not span.rest]
    is_counted = all(_high(before) + 1 == int(after.low) for before, after in pairwise(spans))
    if not is_counted or len(spans) < max(2, len(names) - (not read_span(names[0]))):
        return []
    below = list(takewhile(lambda row: len(row) == len(names), (_columns(n.text) for n in lines)))
    # Results may be numbers too, but not the one that the next row would have.
    is_last = len(below) == 1 and len(spans) > 2 and below[0][0] != names[1]
    if [row[0] + name for row in below for name in names[1:]] == _D66:
        places = product(zip(lines, below, strict=False), range(1, 7))
        rows = [_line(line.number, row[0] + names[at], row[at]) for (line, row), at in places]
    elif is_last or (below and not lines[0].span):
        rows = [_line(top.number, *column) for column in zip(names, *below, strict=True)]
    else:
        return []
    return rows + lines[len(below) :]


def grouped(lines: list[Line]) -> list[Group]:
    """A group that does not begin with a span is a line that fits nowhere."""
    numbered = [line.span.rest.rstrip('|"\t ') for line in lines if line.span]
    has_sentences = sum(text.endswith(_ENDS) for text in numbered) >= max(len(numbered) - 1, 3)
    groups = [[lines[0]]]
    for line in lines[1:]:
        # Past the limit the row is refused, and reading on would be slow.
        if len(groups[-1]) <= LONGEST_ROW and _continues(groups[-1], line, has_sentences):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _text_of(group: Group) -> str:
    first = group[0].span.rest if group[0].span else group[0].text
    return " ".join([first, *(line.text.strip() for line in group[1:])]).strip()


def _continues(group: Group, line: Line, has_sentences: bool) -> bool:
    so_far = _text_of(group)
    if so_far.startswith('"') and so_far.count('"') % 2:
        return True  # a spreadsheet's cell with a line break in it
    if not so_far:
        return not line.span
    is_next, is_unfinished = line.number == group[-1].number + 1, not so_far.endswith(_ENDS)
    if line.span:  # "5 feet and land hard."
        is_lower = line.span.rest[:1].islower() and so_far[0].isupper()
        return is_next and has_sentences and is_unfinished and is_lower
    if re.match(r"\s*\| *[^\s|]", line.text):
        return False  # a row of its own, with something else in place of its number
    is_indented = _indent(line) > _indent(group[0])
    return is_next and (is_unfinished or is_indented or line.text.lstrip()[0].islower())


def _indent(line: Line) -> int:
    return len(line.text) - len(line.text.lstrip())


def cells(text: str, separator: str) -> list[str]:
    """Commas and semicolons part only quoted cells, since sentences have them too."""
    text = text.strip().strip(f"{separator} ")
    if re.fullmatch(rf'"(?:[^"]|"")*"(?:[{separator}].*)?', text):
        found = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    else:
        found = _PIPE.split(text) if separator == "|" else text.split("\t")
    return [" ".join(cell.replace("\\|", "|").split()) for cell in found if cell.strip()]


def unnumbered(lines: list[Line]) -> list[Row]:
    texts = (" · ".join(cells(_BULLET.sub("", line.text), "|")) for line in lines)
    numbered = enumerate(zip(texts, lines, strict=True), 1)
    return [Row(at, at, text, line.number) for at, (text, line) in numbered]


def rows_of(groups: list[Group], reach: int | None) -> list[Row]:
    """`reach` is the highest total of the dice that the title names."""
    found = [
        (line.number, line.span._replace(rest=_text_of(group)))
        for group in groups
        if (line := group[0]).span
    ]
    numbers, spans = [number for number, _ in found], _settled([span for _, span in found])
    rows: list[Row] = []
    while spans:  # each column, where they are side by side
        spans, beside = _split(spans, reach)
        for span, number in zip(spans, numbers, strict=False):
            rows.append(_row(span, number, is_last_face=bool(rows and rows[-1].high in (9, 99))))
        spans = beside
    return rows


def labelled(row: Row, header: str, line: str) -> Row:
    """Three cells or more mean little without their headings."""
    names, texts = _columns(header)[1:], _columns(line)[1:]
    is_whole = len(names) == len(texts) > 2 and " · ".join(filter(None, texts)) == row.text
    if not is_whole or not all(names) or len(set(names)) < len(names):
        return row
    told = (f"{name}: {text}" for name, text in zip(names, texts, strict=True) if text.strip("-–—"))
    return row._replace(text=" · ".join(told) or row.text)


def _settled(spans: list[Span]) -> list[Span]:
    """What one row leaves open, the others decide."""
    lows = [int(span.low) for span in spans]
    if all(low < 0 for low in lows):  # bullets with no space after them
        spans, lows = [span._replace(low=span.low[1:]) for span in spans], [-low for low in lows]
    # Among rows like "3 - Trip", "4 - 2 rounds lost" is no range.
    if any(span.has_dash and span.rest[:1].isupper() for span in spans):
        spans = [
            span._replace(high="", rest=span.after_dash)
            if span.after_dash and span.rest[:1].islower()
            else span
            for span in spans
        ]
    is_counted = all(after == before + 1 for before, after in pairwise(lows))
    has_ranges = any(span.high for span in spans)  # so a second number is a result
    if not (is_counted or has_ranges) or all(span.column == span.low for span in spans):
        spans = [_with_column(span) for span in spans]
    if any(span.high for span in spans):
        return spans
    if all(span.is_percent for span in spans) and sum(lows) == 100:
        ends = pairwise(accumulate(lows, initial=0))
    elif len(set(lows)) == 1 < len(lows):  # Markdown numbers a list by itself
        ends = pairwise(range(len(lows) + 1))
    else:
        return spans
    pairs = zip(spans, ends, strict=True)
    return [span._replace(low=str(low + 1), high=str(high)) for span, (low, high) in pairs]


def _with_column(span: Span) -> Span:
    rest = span.rest.removeprefix(span.column).lstrip('" ')[1:]
    return span._replace(high=span.column, rest=rest) if span.column else span


def _split(spans: list[Span], reach: int | None) -> tuple[list[Span], list[Span]]:
    """Those rows, and the ones beside them whose numbers go on from theirs."""
    wanted, left, right = _high(spans[-1]) + 1, list(spans), list[Span]()
    if reach is not None and wanted > reach:
        return spans, []
    for at, span in enumerate(spans):
        if not (parts := _parted(span, following(wanted - 1, reach == 66), bool(reach))):
            break
        left[at], beside = parts
        wanted = _high(beside) + 1
        right.append(beside)
    is_column = len(right) >= min(2, len(spans)) and 2 * len(right) >= len(spans)
    return (left, right) if is_column else (spans, [])


def following(total: int, is_paired: bool) -> int:
    """The next total. On a d66, that after 16 is 21."""
    return total + 5 if is_paired and total % 10 == 6 else total + 1


def _parted(span: Span, low: int, is_expected: bool) -> tuple[Span, Span] | None:
    """After a mere space it must look like a new row, or "Lose 4 gold" would be two."""
    for found in re.finditer(rf"([\t|;,] *| +)(?=0?{low}(?![0-9]))", span.rest):
        before, beside = span.rest[: found.start()], read_span(span.rest[found.end() :])
        if beside and before.strip() and beside.rest.strip(" |"):
            is_cell = found[1][0] in "\t|" or found[1][0] == span.separator
            if is_cell or is_expected or beside.rest[0].isupper():
                return span._replace(rest=before), beside._replace(separator=span.separator)
    return None


def _high(span: Span) -> int:
    return int(span.high or span.low)


def _row(span: Span, line: int, *, is_last_face: bool) -> Row:
    text = " · ".join(cells(span.rest, span.separator))
    if span.high:
        last = _face(span.high) if int(span.low) > 0 else int(span.high)
        return Row(int(span.low), last, text, line)
    only = _face(span.low) if is_last_face else int(span.low)
    return Row(only, only, text, line, span.is_open, span.is_open_below)


def _face(digits: str) -> int:
    """A die's highest face may be written 0 or 00."""
    return int(digits) or int("1" + digits.lstrip("-"))
