"""Follows a text's headings, table headers and indentation, and has each line split under them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from proba.core.character import NAME
from proba.paste import layout
from proba.paste.amounts import read_amount
from proba.paste.cells import (
    cells_of,
    has_digit,
    is_quoted,
    key_of,
    tidy,
    unquoted,
    words_of,
)
from proba.paste.clean import BULLETS, is_blank
from proba.paste.header import heads_amounts, is_header, read_header
from proba.paste.items import Choices, Question
from proba.paste.pieces import LineSplitter, Piece, Place
from proba.paste.traits import ATTRIBUTE, NUMBER, TraitReader
from proba.paste.vocabulary import Kind

LONGEST_LINE = 500  # a longer one is a note
NOTE_MARK = ">"
_MOST_WORDS = 4  # in a listed skill
_SHORTEST_WRAPPED = 50
_NAMES_SEPARATOR = re.compile(r"sep=.")  # as Excel's files may begin
_GROUP = re.compile(r"[^\d:]+:(?: [^\d:,]{2,} [0-9]+(?:,|$)){3,}")  # "Sea: Row 3, Fish 2, Swim 1"


class Outline:
    def __init__(self, reader: TraitReader, choices: Choices) -> None:
        self.reader, self.vocabulary, self.choices = reader, reader.vocabulary, choices
        self.questions: list[Question] = []
        self.unused: list[str] = []
        self._begin(None)
        self._depth, self._above = 0, ""

    def _begin(self, section: Kind | None, heading: str = "", under: str = "") -> None:
        are_weapons = key_of(heading) in self.vocabulary.weapons
        self._place = Place(section, under=under, are_weapons=are_weapons)
        self._depth, self._lines_in_section, self._is_spaced = -1, 0, False

    def _change(self, **changes: Any) -> None:
        self._place = self._place._replace(**changes)

    def pieces(self, rows: list[str]) -> Iterator[Piece]:
        rows = list(layout.stacked(self.vocabulary, layout.without_epithet(rows)))
        filled = [at for at, row in enumerate(rows) if not is_blank(row)]
        short = {at: rows[at] for at in filled if len(rows[at]) <= LONGEST_LINE}
        below, taken, titles = dict(pairwise(filled)), -1, layout.title_lines(self.vocabulary, rows)
        for at, row in enumerate(rows):
            if self._place.section == "note" and row.startswith(NOTE_MARK):
                note = row.removeprefix(NOTE_MARK).removeprefix(" ")
                yield Piece(note, section="note", line=(at, note))
            elif len(row) > LONGEST_LINE:
                yield Piece(row, section="note", line=(at, row))
            elif not row.strip():
                self._at_blank_line()
            elif at != taken and at in short and not _NAMES_SEPARATOR.fullmatch(row):
                if pairs := layout.paired(self.vocabulary, row, short.get(below.get(at, -1), "")):
                    taken = below[at]
                whole = f"{row.strip()}\n{rows[taken].strip()}" if pairs else row.strip()
                paired = [Piece(" ".join(pair), pair) for pair in pairs]
                for piece in paired or self._of_line(row, "".join(rows[at + 1 : at + 2])):
                    yield piece._replace(is_title=at in titles, line=(at, whole))
                self._above = row

    def _at_blank_line(self) -> None:
        """It ends a list that stands right under its heading."""
        self._is_spaced |= not self._lines_in_section
        place = self._place
        if place.is_inline or not (self._is_spaced or place.section == "note" or place.header):
            self._change(section=None, under="")

    def _of_line(self, row: str, below: str) -> Iterator[Piece]:
        line, sections = tidy(layout.with_maximum(self.vocabulary, row)), self.vocabulary.sections
        key, cells = key_of(line), cells_of(line)
        label, rest = self._label_and_rest(line, cells)
        is_plain = len(cells) == 1 and not is_quoted(cells[0])
        if is_plain and key in sections and not self._is_listed(row, line):
            self._begin(sections[key], key)
        elif is_plain and self._heads_skills(line):
            self._begin("skills", under=self.reader.attributes[key])
        elif is_header(self.vocabulary, cells):
            header = read_header(self.reader, cells, self._place.section, self.choices)
            self._begin(header.section)
            self._change(header=header)
            self.questions += filter(None, [header.doubt])
        elif heads_amounts(self.vocabulary, cells):
            self._begin(None)
        elif is_plain and self._is_printed_header(line):
            self._begin(sections[first := key_of(words_of(line)[:1])], first)
        elif (listed := self._listed_after(label, rest)) and any(map(str.isalpha, rest)):
            self._begin(listed, label)
            self._change(is_inline=True)
            text = row if self._place.section == "note" else rest
            yield from self._items(text.strip(), rest, cells_of(rest))
        elif names := self._listed_under(label, rest):
            yield from (Piece(f"{label}: {name}", (name, label), "skills") for name in names)
        elif cells[1:] and not has_digit(line) and is_blank(below) and {*"|-"} <= {*below}:
            self._change(header=None)  # it heads a Markdown table whose columns are unknown
            yield Piece(row.strip(), section="note")
        elif _GROUP.fullmatch(line) and self._place.section in (None, "skills", "attributes"):
            yield Piece(f"{label.strip()}:", section="note")
            yield from self._items(rest.strip(), rest, cells_of(rest))
        elif is_plain and not has_digit(line) and self._is_heading(row, line):
            yield self._other_heading(row, line)
        else:
            if self._place.is_inline and (rest or "|" in line or not self._runs_on(row)):
                self._begin(None)
            self._follow_indent(row, cells)
            yield from self._items(row.strip(), line, cells)

    def _heads_skills(self, line: str) -> bool:
        is_attribute = key_of(line) in self.reader.attributes and not has_digit(line)
        return is_attribute and self._place.section in (None, "skills")

    def _runs_on(self, row: str) -> bool:
        """Whether this line continues a list that began on its heading's line."""
        above = self._above.rstrip()
        is_wrapped = len(above) > _SHORTEST_WRAPPED and "," in above and not row.endswith(".")
        is_listed = row[0].isspace() or row.startswith(BULLETS)
        return self._place.section == "note" or above.endswith(",") or is_wrapped or is_listed

    def _label_and_rest(self, line: str, cells: list[str]) -> tuple[str, str]:
        """A row of two cells may be a heading with its list, as "Notes; afraid of birds" is."""
        if len(cells) == 2 and (kind := self.vocabulary.sections.get(key_of(cells[0]))):
            is_text = self.reader.slots_in(cells[1]) == {NAME.name}
            is_free = not self._place.header and (is_text or "|" in line)
            if not is_quoted(cells[0]) and (is_free or (is_text and kind != self._place.section)):
                return cells[0], unquoted(cells[1])
        label, _, rest = line.partition(":")
        return (line, "") if label.count('"') % 2 else (label, rest)

    def _is_printed_header(self, line: str) -> bool:
        """With only spaces between its columns, as in "WEAPON DAMAGE"."""
        keys = [key_of((word,)) for word in words_of(line)]
        is_titled = line.isupper() or line.istitle()
        are_columns = all(key in self.vocabulary.columns for key in keys)
        return is_titled and are_columns and len(keys) > 1 and keys[0] in self.vocabulary.sections

    def _listed_under(self, label: str, rest: str) -> list[str]:
        """The skills of "Expert: Bow, Stealth" or "Agility: Bow 3, Stealth 2"."""
        names, slots = [*filter(None, cells_of(rest))], self.reader.slots_in
        is_shared = slots(label) in ({self.reader.main.name}, {ATTRIBUTE})
        own = {NAME.name, NUMBER} if slots(label) == {ATTRIBUTE} else {NAME.name}
        are_skills = all(slots(name) == own and not name.split()[_MOST_WORDS:] for name in names)
        return names if is_shared and are_skills else []

    def _is_heading(self, row: str, line: str) -> bool:
        is_label = line.isupper() and key_of(line) in self.vocabulary.labels
        return row.startswith("#") or line.rstrip()[-1:] == ":" or is_label

    def _other_heading(self, row: str, line: str) -> Piece:
        """Its last word tells what "Other skills" heads. "Ada's story" may be a title."""
        words, sections = words_of(line.partition("(")[0]), self.vocabulary.sections
        is_pair = key_of(words[1:2]) in self.vocabulary.joins  # "Weapons and armour"
        word = key_of(words[:1] if is_pair else words[-1:])
        if kind := sections.get(word):
            self._begin(None if kind == "note" else kind, word)
        else:  # a list of skills may have headings of its own, such as "Combat:"
            self._begin("skills" if key_of(line) in self.vocabulary.options else None)
        return Piece(row.strip(), tuple(cells_of(line)), "note" if kind else None)

    def _listed_after(self, label: str, rest: str) -> Kind | None:
        """Before a list, a label's last word will do, as in "Sea skills: Row 3, Fish 2"."""
        sections, words = self.vocabulary.sections, words_of(label)
        is_skills = len(words) == 2 and "," in rest and sections.get(key_of(words[1:])) == "skills"
        return "skills" if is_skills else sections.get(key_of(label))

    def _is_listed(self, row: str, line: str) -> bool:
        """Whether it is an item such as "Backpack", which alone could be a heading."""
        key, is_bullet = key_of(line), row.lstrip().startswith(BULLETS)
        is_thing = key in self.vocabulary.containers and not (row[0] == "#" or line.isupper())
        is_same = is_bullet and self._place.section == self.vocabulary.sections[key]
        return (is_same or (is_thing and self._place.section == "gear")) and line.rstrip()[
            -1:
        ] != ":"

    def _follow_indent(self, row: str, cells: list[str]) -> None:
        depth = len(row) - len(row.lstrip())
        if depth <= self._depth:
            self._change(under="")
        name = key_of(read_amount(self.vocabulary, " ".join(cells)).name)
        if name in self.reader.attributes:
            self._change(under=self.reader.attributes[name])
            self._depth = depth

    def _items(self, text: str, line: str, cells: list[str]) -> Iterator[Piece]:
        self._lines_in_section += 1
        return LineSplitter(self.reader, self._place, self.unused).pieces(text, line, cells)
