"""Splits one line into pieces of one item each."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from proba.core.character import NAME
from proba.paste import lists
from proba.paste.cells import (
    FORMULA,
    cells_of,
    has_digit,
    key_of,
    tidy,
    words_of,
)
from proba.paste.header import Header
from proba.paste.labels import Labelled, labelled_parts, plain_amount
from proba.paste.traits import TraitReader
from proba.paste.vocabulary import Kind

_SEVERAL_NUMBERS = re.compile(r"(?:\| *[-+]?[0-9]+ *){3}")  # with no header to choose by
_SENTENCES = re.compile(r"[^\W\d]{3}[.!?] [A-ZÀ-ÞŐŰ]\S* \S+ .*[.!?…]\W*$")


class Piece(NamedTuple):
    text: str  # as it was pasted
    cells: tuple[str, ...] = ()
    section: Kind | None = None
    columns: Mapping[str, str] = {}  # its cells by slot, under a header
    under: str = ""  # the attribute that it is listed under
    is_title: bool = False  # it stands where a name would
    line: tuple[int, str] = (0, "")  # its number and text


class Place(NamedTuple):
    """What the headings above a line say of it."""

    section: Kind | None = None
    header: Header | None = None
    under: str = ""  # the attribute that it is listed under
    are_weapons: bool = False
    is_inline: bool = False  # the heading shares a line with its list


class LineSplitter:
    """`unused` gains the titles of the columns that are left out."""

    def __init__(self, reader: TraitReader, place: Place, unused: list[str]) -> None:
        self.reader, self.vocabulary = reader, reader.vocabulary
        self.place, self.unused = place, unused

    def pieces(self, text: str, line: str, cells: list[str]) -> Iterator[Piece]:
        whole, header = (
            Piece(text, tuple(cells), self.place.section, under=self.place.under),
            self.place.header,
        )
        width = len(header.titles) if header else 0
        is_pair = len(cells) == 2 < width and self.place.section == "skills"
        has_cells = bool(cells[1:] or (cells and line.rstrip()[-1] in "|;,"))
        is_row = has_cells and len(cells) <= width
        if parts := self._labelled(line, is_row=is_row):
            for part in parts:
                yield from self._of_part(part if parts[1:] else part._replace(text=text))
        elif header and is_row and not (is_pair and not self._is_tick(cells[1])):
            yield from self._of_row(header, whole)
        elif self.place.section == "note" or not cells or _SEVERAL_NUMBERS.search(line):
            yield whole._replace(section="note")
        else:
            yield from self._of_list(whole, line)

    def _is_tick(self, cell: str) -> bool:
        return cell.isalpha() and key_of(cell) in self.vocabulary.yes

    def _labelled(self, line: str, *, is_row: bool) -> list[Labelled]:
        """Under a table of skills or attributes, such a line is no row of it."""
        if self.place.section == "note" or (
            is_row and self.place.section in ("gear", "counter", "saved")
        ):
            return []
        parts = labelled_parts(self.vocabulary, line)
        if not parts or key_of(parts[0].label) in self.reader.skills:
            return []
        is_amount = parts[0].kind != "note" and plain_amount(self.vocabulary, parts[0])
        return parts if is_amount or parts[1:] or not is_row else []

    def _of_part(self, part: Labelled) -> Iterator[Piece]:
        if part.kind in ("name", "note"):
            line = part.label + ": " + part.value.lstrip(" :=,;|\t")
        elif read := plain_amount(self.vocabulary, part):
            yield Piece(part.text, (read[0],))
            yield from [Piece(f"{part.label}: {read[1]}", section="note")] * bool(read[1])
            return
        else:
            line = tidy(part.text)
        yield from self._of_list(Piece(part.text, tuple(cells_of(line)), self.place.section), line)

    def _of_list(self, whole: Piece, line: str) -> Iterator[Piece]:
        cells = list(whole.cells)
        if self._is_spell(line):
            groups = (
                lists.spells_in(self.reader, cells) if self.place.is_inline else [[line.strip()]]
            )
            whole = whole._replace(section="saved")
        elif _SENTENCES.search(line):
            groups, whole = [cells], whole._replace(section="note")
        else:
            groups = lists.grouped(
                self.reader, cells, self.place.section, are_weapons=self.place.are_weapons
            )
            if self.place.are_weapons and not lists.says_what_to_roll(self.reader, line):
                whole = whole._replace(section="gear")
        for group in groups:
            text = ", ".join(group) if groups[1:] else whole.text
            yield whole._replace(text=text, cells=tuple(group))

    def _of_row(self, header: Header, piece: Piece) -> Iterator[Piece]:
        """Words in a column that the sheet has no place for are kept as a note."""
        row = header.row(self.reader, piece.cells)
        yield piece._replace(columns={k: cell for k, cell in row.items() if isinstance(k, str)})
        for title, cell in ((header.titles[k], row[k]) for k in row if isinstance(k, int)):
            if any(map(str.isalpha, cell)):
                yield Piece(f"{row[NAME.name]}, {title}: {cell}", section="note")
            elif title not in self.unused:
                self.unused.append(title)

    def _is_spell(self, line: str) -> bool:
        """Under their heading, a line without numbers may list several."""
        if self.place.section == "saved":
            return has_digit(line) or bool(re.search(r" [-–—] |[:(]", line))
        words = words_of(line)
        has_cost = any(
            number.kind == "number" and self.vocabulary.labels.get(key_of((word,))) == "counter"
            for number, word in pairwise(words[1:])
        )
        has_level = any(
            self.vocabulary.columns.get(key_of((word,))) == self.reader.main.name
            for word in words[1:]
        )
        has_dice = bool(re.search(FORMULA, line, re.IGNORECASE))
        return (
            has_cost and (has_level or has_dice) and key_of(words[:1]) not in self.vocabulary.labels
        )
