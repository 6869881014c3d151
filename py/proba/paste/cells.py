"""From a line to its cells, and from a cell to its words."""

import csv
import re
from typing import NamedTuple

from proba.core.names import plain
from proba.core.numbers import plain_signs

_BULLET = re.compile(r"^ *(?:[-–—*•·▪‣◦●>#]+ *|[0-9]+[.)]\s+)")
_QUOTED = r'"[^"]+"|[“„][^“”]+[“”]|«[^»]+»'
# A die with no sides and a last "+" count too, so that the formula's own message names the fault.
_DIE = r"(?:[0-9]*[dkt][0-9]+|[0-9]+[dkt]\b)"
_WORD = re.compile(
    rf"(?P<quoted>{_QUOTED})"
    rf"|(?P<formula>(?:[0-9]+\+)?{_DIE}(?:\s*[+-]\s*(?:{_DIE}|[0-9]+))*\+?(?!\w))"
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


def cells_of(line: str) -> list[str]:
    """Split at the strongest separator that it has, so a spreadsheet's cell may hold a comma."""
    line = _BULLET.sub("", line)
    unquoted = re.sub(_QUOTED, "", line)
    separator = next((mark for mark in "\t;|," if mark in unquoted), None)
    cells = (
        next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        if separator
        else [line]
    )
    return [" ".join(cell.split()) for cell in cells]


def words_of(cell: str) -> Phrase:
    found = _WORD.finditer(plain_signs(cell))
    return tuple(Word(str(match.lastgroup), cell, *match.span()) for match in found)


def written(phrase: Phrase) -> str:
    """As it was typed, with the marks between its words: "Lore (old)"."""
    if len(phrase) == 1 and phrase[0].kind == "quoted":
        return phrase[0].text[1:-1].strip() or phrase[0].text
    text = phrase[0].cell[phrase[0].start : phrase[-1].end]
    return text + ")" * (text.count("(") > text.count(")"))


def key_of(text: str | Phrase) -> str:
    """What it is looked up by: its words alone, without case or accents."""
    phrase = words_of(text) if isinstance(text, str) else text
    return plain(" ".join(written((word,)) for word in phrase))
