"""From a line to its cells, and from a cell to its words."""

import re
from functools import lru_cache
from typing import NamedTuple

from proba.core.names import plain
from proba.core.numbers import plain_signs
from proba.paste.clean import without_marks

QUOTED = r'(?<!\w)"(?:[^"]|"")+"|[“„][^“”]+[“”]|«[^»]+»'
FORMULA = (
    r"(?<!\w)(?:[0-9]+\+)?[0-9]*[dkt](?:[0-9]+|%)"
    r"(?: ?[+-] ?(?:[0-9]*[dkt])?[0-9]+| ?[x×*/] ?[0-9]+)*(?!\w)"
)
_BULLET = re.compile(r"^ *(?:(?:[-–—*•·▪‣◦●>#]+ *|[0-9]+[.)] +)(?:\[[ xX]\] *)?|[☐☑☒✓✔] *)")
_PICTURES = re.compile("[\u2600-\u27bf\U0001f300-\U0001faff\ufe0f\u200d]+ *(?=[^\\W\\d])")
_DOTS = re.compile(r"(?<!\S)([●⬤★■]+)[○◯☆□]*(?!\S)")
_FACTOR = re.compile(r"(?<=[0-9]) *\( *(?:[-−–+][0-9]+|0) *\)")  # as in "Strength 13 (+1)"
_KEPT_WHOLE = rf"{QUOTED}|\([^()]*\)|\[[^][]*\]|[0-9],[0-9]{{3}}\b"
_SEPARATORS = ("\t", r"\|", ";", " [·•] ", ",", " / (?![0-9])")
_WORD = re.compile(
    rf"(?P<quoted>{QUOTED})"
    rf"|(?P<formula>{FORMULA})"
    r"|(?P<number>(?:\+|(?<!\S)-)?[0-9]+(?:[.,][0-9]+)?)"
    r"|(?P<word>(?:[^\s0-9:=,;|()\[\]/*•·.+-]|(?<=\S)\+(?![0-9]))+)",
    re.IGNORECASE,
)


class Word(NamedTuple):
    kind: str  # "quoted", "formula", "number" or "word"
    cell: str  # the text that it is a part of
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.cell[self.start : self.end]


Phrase = tuple[Word, ...]


def tidy(line: str) -> str:
    """Without its bullet, box and Markdown, and with dots as a number. Quotes are left alone."""
    parts = re.split(f"({QUOTED})", line)
    parts[::2] = [_FACTOR.sub("", without_marks(part)) for part in parts[::2]]
    parts[0] = _BULLET.sub("", parts[0])
    parts[::2] = [_DOTS.sub(lambda dots: str(len(dots[1])), part) for part in parts[::2]]
    parts[::2] = [_PICTURES.sub("", part) for part in parts[::2]]
    return "".join(parts)


def split_at(separator: str, text: str) -> list[str]:
    """But not inside quotes, brackets or a number such as 1,200."""
    ends = [
        m.span() for m in re.finditer(f"{_KEPT_WHOLE}|(?P<mark>{separator})", text) if m["mark"]
    ]
    starts, stops = [0, *(end for _, end in ends)], [*(start for start, _ in ends), len(text)]
    return [" ".join(text[start:stop].split()) for start, stop in zip(starts, stops, strict=True)]


def cells_of(line: str) -> list[str]:
    """Split at the strongest separator that it has, so a spreadsheet's cell may hold a comma."""
    line = line.strip(" ").removeprefix("|")
    each = (split_at(separator, line) for separator in _SEPARATORS)
    cells = next((cells for cells in each if cells[1:]), [" ".join(line.split())])
    cells = ["" if cell == '""' else cell for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    # A spreadsheet may quote every cell, and that then says nothing about any of them.
    is_csv = cells[1:] and " | " not in line and all(is_quoted(cell) for cell in cells if cell)
    return list(map(unquoted, cells)) if is_csv else cells


def is_quoted(cell: str) -> bool:
    return bool(re.fullmatch(QUOTED, cell))


def unquoted(cell: str) -> str:
    return (cell[1:-1].replace('""', '"').strip() or cell) if is_quoted(cell) else cell


@lru_cache(maxsize=4096)
def words_of(cell: str) -> Phrase:
    found = _WORD.finditer(plain_signs(cell))
    return tuple(Word(str(match.lastgroup), cell, *match.span()) for match in found)


def written(phrase: Phrase) -> str:
    """As it was typed, with the marks between its words: "Lore (old)"."""
    if len(phrase) == 1 and phrase[0].kind == "quoted":
        return unquoted(phrase[0].text)
    text = phrase[0].cell[phrase[0].start : phrase[-1].end]
    return text + ")" * (text.count("(") > text.count(")"))


@lru_cache(maxsize=4096)
def key_of(text: str | Phrase) -> str:
    """What it is looked up by: its words alone, without case or accents."""
    phrase = words_of(text) if isinstance(text, str) else text
    return plain(" ".join(written((word,)) for word in phrase))


def has_digit(text: str) -> bool:
    return any(map(str.isdecimal, text))
