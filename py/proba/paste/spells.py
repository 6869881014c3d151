"""Reads a spell or an attack: `Firebolt - level 2, 2d6, 3 mana`."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from proba.core.character import DAMAGE
from proba.core.numbers import plain_signs, read_whole
from proba.paste.cells import FORMULA, QUOTED, key_of, split_at, unquoted, words_of, written
from proba.paste.items import Item, Unreadable
from proba.paste.vocabulary import Vocabulary

_NAME_ENDS = re.compile(
    rf"{QUOTED}|(?P<end>\s-\s|[:,;|(\t]|(?<=\w{{3}})\.\s|\s(?=[0-9]|{FORMULA}))", re.IGNORECASE
)
_SHORTEST_STEM = 3


class SpellReader:
    """`counters` and `rolled`, which is skills and attributes, are names by their keys."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        level: str,
        counters: Mapping[str, str],
        rolled: Collection[str],
    ) -> None:
        self.vocabulary, self.level, self.counters, self.rolled = (
            vocabulary,
            level,
            counters,
            rolled,
        )

    def read(self, text: str) -> tuple[Item, bool]:
        """Also whether all of the text has found a place."""
        ends = (found.start() for found in _NAME_ENDS.finditer(plain_signs(text)) if found["end"])
        end = next(ends, len(text))
        before, _, last = text[:end].rpartition(" ")
        if before and text[end:] and self._slot(last) in (self.level, "cost", DAMAGE.name):
            end = len(before)
        rest = re.sub(r"[()]|\s[-–—]\s|^\s*:", ",", text[end:])
        values: dict[str, Any] = {}
        unread = [cell for cell in split_at("[,;|\t]", rest) if not self._take(cell, values)]
        return Item("saved", unquoted(text[:end].strip()), values), not unread

    def read_columns(self, cells: Mapping[str, str]) -> Item:
        values: dict[str, Any] = {}
        for slot, cell in cells.items():
            if not cell.strip("-–—"):
                continue
            if slot in (self.level, "cost") and (number := read_whole(cell)) is not None:
                values["level" if slot == self.level else slot] = number
            elif slot in (DAMAGE.name, "paid_from", "rolls", "more"):
                values[slot] = unquoted(cell)
            elif slot == "attribute":
                values["rolls_attribute"] = unquoted(cell)
            elif slot != "name" and not self._take(cell, values):
                raise Unreadable
        return Item("saved", unquoted(cells.get("name", "")), values)

    def _slot(self, word: str) -> str | None:
        return self.vocabulary.columns.get(key_of(word))

    def _counter(self, words: str) -> str | None:
        """ "Arrow" finds "Arrows"."""
        key = key_of(words)
        alike = (name for own, name in self.counters.items() if own.startswith(key))
        if len(key) >= _SHORTEST_STEM and (name := self.counters.get(key) or next(alike, None)):
            return name
        is_counter = self.vocabulary.labels.get(key) in ("counter", "health", "gear")
        return self.counters.get(key) or (words[0].upper() + words[1:] if is_counter else None)

    def _take(self, cell: str, values: dict[str, Any]) -> bool:
        if key_of(cell) in self.rolled:
            values["rolls"] = unquoted(cell)
            return True
        words, at, is_whole = words_of(cell), 0, True
        is_harmless = any(key_of((word,)) in self.vocabulary.harmless for word in words)
        while at < len(words):
            word, pair = words[at], words[at : at + 2]
            numbers = [read_whole(one.text) for one in pair if one.kind == "number"]
            label = next((one.text for one in pair if one.kind in ("word", "quoted")), "")
            at += 2
            if numbers == [None]:
                is_whole = False
            elif len(numbers) == 1 and self._slot(label) == self.level:
                values["level"] = numbers[0]
            elif (
                len(numbers) == 1 and label and (counter := self._counter(written(words_of(label))))
            ):
                values |= {"cost": numbers[0], "paid_from": counter}
            elif word.kind == "formula" and DAMAGE.name not in values and not is_harmless:
                values[DAMAGE.name], at = word.text, at - 1
            else:
                is_whole, at = is_whole and self._slot(word.text) in ("cost", DAMAGE.name), at - 1
        return is_whole
