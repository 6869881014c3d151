"""Undoes what is only layout: tables side by side, names above their values, boxes to tick."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from proba.paste.cells import cells_of, has_digit, key_of, tidy
from proba.paste.clean import is_blank
from proba.paste.header import heads_amounts, is_header
from proba.paste.vocabulary import Vocabulary

_NUMBERS = re.compile(r"[-+−]?[0-9]+(?:/[0-9]+)?|[-–—]")
_FIELD = re.compile(r"([^\W_]+)_\w+:")
_EPITHET = re.compile(r"([^\d:]{1,60}?) [-–—] ([^\d:]{1,60})")
_FEWEST_LINES = 5
_DOTS = re.compile(r"([^●⬤■○◯□]+)([●⬤■]*)([○◯□]+) *")


def without_epithet(rows: list[str]) -> list[str]:
    """Above a whole sheet, "Ada - hedge witch" is a name and a note."""
    found = _EPITHET.fullmatch(rows[0]) if len(rows) > _FEWEST_LINES else None
    is_epithet = found and found[2][0].islower() and " " in found[2]
    return [found[1], found[2], *rows[1:]] if found and is_epithet else rows


def stacked(vocabulary: Vocabulary, rows: list[str]) -> Iterator[str]:
    """Tables that stand side by side come one after another."""
    for is_gap, group in groupby(rows, is_blank):
        block = list(group)
        for at, row in enumerate([] if is_gap else block):
            mark = "\t" if "\t" in row else ";"
            titles, names = row.split(mark), (line.partition(mark)[0] for line in block[at:])
            if starts := _apart(vocabulary, titles) or _touching(vocabulary, titles, names):
                yield from block[:at]
                for start, stop in zip(starts, [*starts[1:], None], strict=True):
                    yield from (mark.join(line.split(mark)[start:stop]) for line in block[at:])
                break
        else:
            yield from block


def _apart(vocabulary: Vocabulary, titles: list[str]) -> list[int]:
    """The column where each begins, if there are several with empty ones between."""
    runs = [[*run] for is_used, run in groupby(enumerate(titles), lambda c: bool(c[1])) if is_used]
    starts = []
    for run in runs:
        start, cells = run[0][0], [cell for _, cell in run]
        if heads_amounts(vocabulary, cells):
            start -= 1  # the names
        elif not is_header(vocabulary, cells):
            return []
        starts.append(start)
    return [0, *starts[1:]] if starts[1:] else []


def _touching(vocabulary: Vocabulary, titles: list[str], names: Iterable[str]) -> list[int]:
    """An attribute that recurs in `names` belongs to the skill beside it."""
    kinds = [vocabulary.sections.get(key_of(title)) for title in titles]
    at = next((at for at, kind in enumerate(kinds) if at and kind in ("skills", "gear")), 0)
    if not (at and kinds[0] in ("attributes", kinds[at])):
        return []
    used = [*filter(None, names)]
    are_tables = is_header(vocabulary, titles[:at]) and is_header(vocabulary, titles[at:])
    return [0, at] if are_tables and len(used) == len({*used}) else []


def title_lines(vocabulary: Vocabulary, rows: list[str]) -> list[int]:
    """The first line after any "Character sheet", and the first after Markdown's properties."""
    starts = [0, rows.index("---", 1)] if rows[:1] == ["---"] and "---" in rows[1:] else [0]

    def first_from(start: int) -> int:
        filled = (at for at in range(start, len(rows)) if not is_blank(rows[at]))
        return next((at for at in filled if vocabulary.labels.get(key_of(rows[at])) != "note"), 0)

    return [first_from(start) for start in starts]


def with_maximum(vocabulary: Vocabulary, row: str) -> str:
    """Spells out a counter's maximum that is given as `hp_max: 9` or by empty dots."""
    if (field := _FIELD.match(row)) and key_of(field[1]) in vocabulary.labels:
        return row.replace("_", " ", 1)
    found = _DOTS.fullmatch(row)
    if not found or key_of(tidy(found[1])) not in vocabulary.labels:
        return row
    return f"{found[1]} {len(found[2])}/{len(found[2] + found[3])}"


def paired(vocabulary: Vocabulary, row: str, below: str) -> list[tuple[str, str]]:
    """Names on one line, and their values on the next."""
    if has_digit(row) or not below:
        return []
    if vocabulary.labels.get(key_of(row)) == "name" and ":" not in below:
        is_name = len(cells_of(below)) == 1 and key_of(below) not in vocabulary.sections
        return [(f"{tidy(row).rstrip(': ')}:", tidy(below))] * (is_name and not has_digit(below))
    if not has_digit(below):
        return []
    lines = row, below.replace(" / ", "/")
    names, numbers = ([*filter(None, cells_of(tidy(line)))] for line in lines)
    if len(numbers) == 1 and not (len(names) == 1 and key_of(names[0]) in vocabulary.labels):
        names, numbers = " ".join(names).split(), numbers[0].split()
    if len(names) != len(numbers) or not all(map(_NUMBERS.fullmatch, numbers)):
        return []
    return list(zip(names, numbers, strict=True))
