"""Reads one skill or attribute from its cells. The game's slots say what it may hold."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from proba.core.character import DAMAGE, NAME, Character
from proba.core.fields import Slot, Whole
from proba.core.numbers import has_sign, read_whole
from proba.core.sheet import SKILLS_ATTRIBUTE, Sheet
from proba.paste.cells import Phrase, key_of, unquoted, words_of, written
from proba.paste.items import Item, Unreadable
from proba.paste.vocabulary import Vocabulary

ATTRIBUTE = SKILLS_ATTRIBUTE.name
NUMBER = "number"  # a level, until it is known whose
_MOST_WORDS = 4  # in one value, such as an attribute's name
_SHORTEST_ABBREVIATION = 3


class _Value(NamedTuple):
    slot: str
    value: Any
    size: int  # in words


class TraitReader:
    """Its methods raise Unreadable, or InvalidCheck for a value that is out of range."""

    def __init__(self, sheet: Sheet[Any], character: Character, vocabulary: Vocabulary) -> None:
        self.sheet, self.vocabulary = sheet, vocabulary
        self.main = sheet.main_slot("skills")
        self.skills = {key_of(skill.name) for skill in character.skills}
        names = [attribute.name for attribute in character.attributes]
        self.names = {*names}
        self.meanings = {key: name for key, name in vocabulary.meanings.items() if name in names}
        self.attributes = self.meanings | {key_of(name): name for name in names}

    def learn(self, attributes: Iterable[str]) -> None:
        for name in attributes:
            self.names.add(name)
            self.attributes.setdefault(key_of(name), name)

    def slots_in(self, cell: str) -> set[str]:
        """What that cell would fill, with the name for words that are no value."""
        values: dict[str, Any] = {}
        rest = self._take(self._words(cell), values)
        return {*values, *([NAME.name] if rest else ())}

    def read(self, cells: Sequence[str], is_skill: bool = False) -> Item:
        """The values may come in any order, and in cells of their own or beside the name."""
        phrases = [phrase for phrase in map(self._words, cells) if phrase]
        named = [phrase for phrase in phrases if any(word.kind != "number" for word in phrase)]
        if not named:
            raise Unreadable
        names = (phrase for phrase in named if self._take(phrase, {}))
        name = next((name for name in names if not self._seems_attribute(name)), named[0])
        values: dict[str, Any] = {}
        unread = [
            rest
            for phrase in phrases
            if phrase is not name and (rest := self._take(phrase, values))
        ]
        name = self._take_around(name, values)
        is_attributes_level = NUMBER in values and not isinstance(self.main.field, Whole)
        if ATTRIBUTE not in values and not is_attributes_level:
            if unread and all(word.kind in ("word", "quoted") for word in unread[0]):
                values[ATTRIBUTE] = self.attribute(written(unread.pop(0)))
            elif self._ends_in_attribute(name):
                name, values[ATTRIBUTE] = name[:-1], self.attribute(name[-1].text)
        if unread or self._has_swallowed(name, values):
            raise Unreadable
        return self._item(written(name), values, is_skill)

    def read_columns(self, cells: Mapping[str, str]) -> Item:
        """A row under a header, by slot."""
        values: dict[str, Any] = {}
        for slot, quoted in cells.items():
            cell, key = unquoted(quoted), key_of(quoted)
            option = self.vocabulary.options.get(key)
            if slot == NAME.name or not quoted.strip("-–—"):
                continue
            if slot == ATTRIBUTE:
                values[slot] = cell if quoted != cell else self.attribute(cell)
            elif slot == DAMAGE.name:
                values[slot] = cell
            elif option and option[0] == slot:
                values[slot] = option[1]
            elif (
                slot == self.main.name
                and read_whole(cell.partition(".")[0].partition(",")[0]) is not None
            ):
                values[NUMBER] = cell
            elif (slot, True) in self.vocabulary.options.values() and key in (
                self.vocabulary.yes | self.vocabulary.no
            ):
                values[slot] = key in self.vocabulary.yes
            else:
                raise Unreadable
        if not (name := unquoted(cells.get(NAME.name, ""))):
            raise Unreadable
        return self._item(name, values, True)

    def _words(self, cell: str) -> Phrase:
        """Without a label after the level or the damage, as in "2. fok" or "1k6 Sp"."""
        words = words_of(cell)
        if len(words) < 2 or words[-1].kind != "word" or self._value(words[-1:]):
            return words
        is_level = self.vocabulary.columns.get(key_of(words[-1:])) == self.main.name
        is_label = words[-2].kind == "formula" or (words[-2].kind == "number" and is_level)
        return words[:-1] if is_label else words

    def _seems_attribute(self, name: Phrase) -> bool:
        is_short = name[0].text.isupper() and len(name[0].text) <= _SHORTEST_ABBREVIATION
        return len(name) == 1 and (is_short or key_of(name) in self.vocabulary.usual_attributes)

    def _value(self, phrase: Phrase) -> _Value | None:
        """What the whole phrase stands for, if it is one value."""
        if len(phrase) == 1 and phrase[0].kind in ("number", "formula"):
            slot = NUMBER if phrase[0].kind == "number" else DAMAGE.name
            return _Value(slot, phrase[0].text, 1)
        key = key_of(phrase)
        if key in self.attributes:
            return _Value(ATTRIBUTE, self.attributes[key], len(phrase))
        option = self.vocabulary.options.get(key)
        return _Value(*option, len(phrase)) if option else None

    def _at_end(self, phrase: Phrase, values: dict[str, Any], keep: int = 0) -> _Value | None:
        """The longest last value that is still wanted, with its label, as in "level 3"."""
        for size in range(min(len(phrase) - keep, _MOST_WORDS), 0, -1):
            if (found := self._value(phrase[-size:])) and found.slot not in values:
                slot = self.main.name if found.slot == NUMBER else found.slot
                label = phrase[keep:-size][-1:]
                is_labelled = self.vocabulary.columns.get(key_of(label)) == slot
                return found._replace(size=size + is_labelled)
        return None

    def _take(self, phrase: Phrase, values: dict[str, Any]) -> Phrase:
        """Move values from the end of the phrase into `values`, and return what is left."""
        while found := self._at_end(phrase, values):
            values[found.slot], phrase = found.value, phrase[: -found.size]
        return phrase

    def _take_around(self, name: Phrase, values: dict[str, Any]) -> Phrase:
        """As `_take`, from both ends of the cell that has the name."""
        taken, rest = dict(values), name
        while not self._is_known(rest) and (found := self._at_end(rest, taken, keep=1)):
            if found.slot == ATTRIBUTE and self._is_one_name(rest):
                break
            taken[found.slot], rest = found.value, rest[: -found.size]
            # An activity next to the name is a part of it, as in "Fire magic".
            is_flag = found.value is True and self._is_known(rest)
            if is_flag or found.slot in (ATTRIBUTE, NUMBER, DAMAGE.name, self.main.name):
                values |= taken
                name = rest
        while len(name) > 1 and not self._is_known(name) and (found := self._value(name[:1])):
            is_one_name = name[0].text.istitle() and name[1].text.islower()  # "Aura reading"
            if found.slot not in (ATTRIBUTE, NUMBER) or found.slot in values or is_one_name:
                break
            values[found.slot], name = found.value, name[1:]
        return name

    def _is_one_name(self, name: Phrase) -> bool:
        """Whether its last word only happens to mean an attribute, as in "Animal empathy"."""
        before, last = name[-2:]
        is_joined = last.cell[before.end : last.start] == " " and before.kind == "word"
        is_lower = last.text.islower() and name[0].text.istitle()
        meant = self.meanings.get(key := key_of(name[-1:]))
        return is_joined and is_lower and bool(meant and key_of(meant) != key)

    def _is_known(self, name: Phrase) -> bool:
        key = key_of(name)
        return key in self.skills or key in self.attributes

    def _ends_in_attribute(self, name: Phrase) -> bool:
        """Whether its last word looks like an attribute, though the sheet has none such."""
        if len(name) < 2 or name[-1].kind != "word" or self._is_known(name):
            return False
        before, last = name[-2:]
        gap = last.cell[before.end : last.start]
        is_set_apart = gap not in ("", " ", "-", "/", ". ")
        # Brackets may also hold a field of study, as in "Language (Dwarven)".
        if "(" in gap or last.cell[last.end :].startswith(")"):
            is_set_apart = key_of(self.attribute(last.text)) in self.attributes
        is_numeral = not last.text.strip("IVX")
        return (
            (last.text.isupper() and not written(name).isupper() and not is_numeral)
            or (is_set_apart and last.text.istitle())
            or (not self.meanings and key_of(name[-1:]) in self.vocabulary.usual_attributes)
        )

    def attribute(self, name: str) -> str:
        """The sheet's own spelling of it, also for its first letters; else the name as it is."""
        if name in self.names:
            return name
        key = key_of(name)
        longer = {full for known, full in self.attributes.items() if known.startswith(key)}
        if key not in self.attributes and len(key) >= _SHORTEST_ABBREVIATION and len(longer) == 1:
            return longer.pop()
        return self.attributes.get(key, name)

    def _has_swallowed(self, name: Phrase, values: dict[str, Any]) -> bool:
        """Whether values have ended up inside the name."""
        if self._is_known(name):
            return False
        slots = [found.slot if (found := self._value((word,))) else None for word in name]
        has_pair = any(pair == (ATTRIBUTE, NUMBER) for pair in pairwise(slots))
        if ATTRIBUTE in values and not has_pair:
            return False
        inside = [
            at
            for at, slot in enumerate(slots)
            if (at and slot in (NUMBER, DAMAGE.name))
            or (at and slot == ATTRIBUTE and not self._is_one_name(name[: at + 1]))
        ]
        return bool(inside)

    def _item(self, name: str, values: dict[str, Any], is_skill: bool) -> Item:
        """Where skills have ranks, a number is left under NUMBER to be asked about."""
        key, has_level = key_of(name), isinstance(self.main.field, Whole)
        is_bare = values.keys() == {NUMBER} and not (is_skill or key in self.skills)
        NAME.accept(name)
        is_attribute = key in self.attributes or key in self.vocabulary.usual_attributes
        if is_bare and (is_attribute or not (has_level or has_sign(values[NUMBER]))):
            slot = self.sheet.main_slot("attributes")
            level = _level(slot, values[NUMBER])
            return Item("attributes", self.attributes.get(key, name), {slot.name: level})
        if NUMBER in values and has_level:
            values[self.main.name] = _level(self.main, values.pop(NUMBER))
        has_attribute = key_of(values.get(ATTRIBUTE, "")) in self.attributes
        is_enough = (values and key in self.skills) or (has_attribute and not has_level)
        if values.keys().isdisjoint((self.main.name, NUMBER)) and not (is_enough or is_skill):
            raise Unreadable
        return Item("skills", name, values)


def _level(slot: Slot, typed: str) -> object:
    """A spreadsheet may write 6 as 6.00."""
    whole, _, decimals = typed.replace(",", ".").partition(".")
    return slot.read(typed if decimals.strip("0") or not whole else whole)
