"""Reads one skill or attribute from its cells. The game's slots say what it may hold."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from proba.core.character import DAMAGE, NAME, Character
from proba.core.errors import InvalidCheck
from proba.core.fields import Choice, Slot, Whole
from proba.core.sheet import SKILLS_ATTRIBUTE, Sheet
from proba.paste.cells import Phrase, key_of, words_of, written
from proba.paste.vocabulary import Vocabulary

ATTRIBUTE = SKILLS_ATTRIBUTE.name
_NUMBER = "number"  # a level, until it is known whose
_MOST_WORDS = 4  # in one value, such as an attribute's name
_SHORTEST_ABBREVIATION = 3


class Item(NamedTuple):
    kind: str  # "attributes" or "skills"
    name: str
    values: dict[str, Any]  # only those that were given, with the attribute by its name


class _Value(NamedTuple):
    slot: str
    value: Any
    size: int  # in words


class ItemReader:
    """Its methods raise InvalidCheck for what they cannot read."""

    def __init__(self, sheet: Sheet[Any], character: Character, vocabulary: Vocabulary) -> None:
        self.sheet, self.vocabulary = sheet, vocabulary
        self.main = sheet.main_slot("skills")
        self.skills = {key_of(skill.name) for skill in character.skills}
        self.elsewhere = vocabulary.elsewhere | {
            key_of(counter.name) for counter in character.counters
        }
        names = [attribute.name for attribute in character.attributes]
        self.attributes = {key: name for key, name in vocabulary.meanings.items() if name in names}
        self.attributes |= {key_of(name): name for name in names}

    def learn(self, attributes: Iterable[str]) -> None:
        for name in attributes:
            self.attributes.setdefault(key_of(name), name)

    def read(self, cells: Sequence[str]) -> Item:
        """The values may come in any order, and in cells of their own or beside the name."""
        phrases = [phrase for phrase in map(words_of, cells) if phrase]
        named = [phrase for phrase in phrases if any(word.kind != "number" for word in phrase)]
        if not named:
            raise _no_name()
        name = next((phrase for phrase in named if self._take(phrase, {})), named[0])
        values: dict[str, Any] = {}
        unread = [
            rest
            for phrase in phrases
            if phrase is not name and (rest := self._take(phrase, values))
        ]
        name = self._take_around(name, values)
        is_attributes_level = _NUMBER in values and not isinstance(self.main.field, Whole)
        if ATTRIBUTE not in values and not is_attributes_level:
            if unread and all(word.kind in ("word", "quoted") for word in unread[0]):
                values[ATTRIBUTE] = self._attribute(written(unread.pop(0)))
            elif self._ends_in_attribute(name):
                name, values[ATTRIBUTE] = name[:-1], self._attribute(name[-1].text)
        if unread := unread or self._swallowed(name, values):
            raise _unread(written(unread[0]))
        return self._item(written(name), values)

    def read_columns(self, cells: dict[str, str]) -> Item:
        """A row under a header, by slot."""
        values: dict[str, Any] = {}
        for slot, cell in cells.items():
            key = key_of(cell)
            option = self.vocabulary.options.get(key)
            if slot == NAME.name or not key:
                continue
            if slot == ATTRIBUTE:
                values[slot] = self._attribute(cell)
            elif slot == DAMAGE.name:
                values[slot] = cell
            elif option and option[0] == slot:
                values[slot] = option[1]
            elif slot == self.main.name and isinstance(self.main.field, Whole):
                values[_NUMBER] = cell
            elif (slot, True) in self.vocabulary.options.values() and key in (
                self.vocabulary.yes | self.vocabulary.no
            ):
                values[slot] = key in self.vocabulary.yes
            else:
                raise _unread(cell)
        if not (name := cells.get(NAME.name, "").strip("*_ ")):
            raise _no_name()
        return self._item(name, values)

    def _value(self, phrase: Phrase) -> _Value | None:
        """What the whole phrase stands for, if it is one value."""
        if len(phrase) == 1 and phrase[0].kind in ("number", "formula"):
            slot = _NUMBER if phrase[0].kind == "number" else DAMAGE.name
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
                slot = self.main.name if found.slot == _NUMBER else found.slot
                label = phrase[keep:-size][-1:]
                is_labelled = self.vocabulary.headings.get(key_of(label)) == slot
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
            taken[found.slot], rest = found.value, rest[: -found.size]
            # An activity next to the name is a part of it, as in "Fire magic".
            is_flag = found.value is True and self._is_known(rest)
            if is_flag or found.slot in (ATTRIBUTE, _NUMBER, DAMAGE.name, self.main.name):
                values |= taken
                name = rest
        while len(name) > 1 and not self._is_known(name) and (found := self._value(name[:1])):
            is_one_name = name[0].text.istitle() and name[1].text.islower()  # "Aura reading"
            if found.slot not in (ATTRIBUTE, _NUMBER) or found.slot in values or is_one_name:
                break
            values[found.slot], name = found.value, name[1:]
        return name

    def _is_known(self, name: Phrase) -> bool:
        key = key_of(name)
        return key in self.skills or key in self.attributes

    def _ends_in_attribute(self, name: Phrase) -> bool:
        """Whether its last word looks like an attribute, though the sheet has none such."""
        if len(name) < 2 or name[-1].kind != "word" or self._is_known(name):
            return False
        before, last = name[-2:]
        is_set_apart = last.cell[before.end : last.start] not in ("", " ", "-", "/", ". ")
        is_numeral = not last.text.strip("IVX")
        return (
            (last.text.isupper() and not written(name).isupper() and not is_numeral)
            or (is_set_apart and last.text.istitle())
            or key_of(name[-1:]) in self.vocabulary.usual_attributes
        )

    def _attribute(self, name: str) -> str:
        """The sheet's own spelling of it, also for its first letters; else the name as it is."""
        key = key_of(name)
        longer = {full for known, full in self.attributes.items() if known.startswith(key)}
        if key not in self.attributes and len(key) >= _SHORTEST_ABBREVIATION and len(longer) == 1:
            return longer.pop()
        return self.attributes.get(key, name)

    def _swallowed(self, name: Phrase, values: dict[str, Any]) -> list[Phrase]:
        """What stopped the reading, where values have ended up inside the name."""
        if self._is_known(name):
            return []
        slots = [found.slot if (found := self._value((word,))) else None for word in name]
        has_pair = any(pair == (ATTRIBUTE, _NUMBER) for pair in pairwise(slots))
        if ATTRIBUTE in values and not has_pair:
            return []
        inside = [
            at for at, slot in enumerate(slots) if at and slot in (ATTRIBUTE, _NUMBER, DAMAGE.name)
        ]
        return [name[inside[-1] + 1 :] or name[-1:]] if inside else []

    def _item(self, name: str, values: dict[str, Any]) -> Item:
        key, is_bare = key_of(name), values.keys() == {_NUMBER}
        NAME.accept(name)
        if is_bare and key in self.elsewhere and key not in self.skills | self.attributes.keys():
            raise InvalidCheck(NAME.name, "line_elsewhere", "is no skill", {"part": name})
        has_level = isinstance(self.main.field, Whole)
        if is_bare and (key in self.attributes or not (has_level or key in self.skills)):
            slot = self.sheet.main_slot("attributes")
            level = _level(slot, values[_NUMBER])
            return Item("attributes", self.attributes.get(key, name), {slot.name: level})
        if key in self.attributes and ATTRIBUTE not in values and key not in self.skills:
            raise _no_name() if values else self._incomplete()
        if _NUMBER in values:
            if not has_level:
                raise _unread(values[_NUMBER]) if self.main.name in values else self._incomplete()
            values[self.main.name] = _level(self.main, values.pop(_NUMBER))
        if DAMAGE.name in values:
            DAMAGE.accept(values[DAMAGE.name])
        has_attribute = key_of(values.get(ATTRIBUTE, "")) in self.attributes
        is_enough = (values and key in self.skills) or (has_attribute and not has_level)
        if self.main.name not in values and not is_enough:
            raise self._incomplete()
        if ATTRIBUTE in values:
            NAME.accept(values[ATTRIBUTE])
        return Item("skills", name, values)

    def _incomplete(self) -> InvalidCheck:
        if isinstance(self.main.field, Choice):
            return InvalidCheck(self.main.name, "line_no_option", "is missing")
        return InvalidCheck(self.main.name, "line_no_level", "is missing")


def _level(slot: Slot, typed: str) -> object:
    """A spreadsheet may write 6 as 6.00."""
    whole, _, decimals = typed.replace(",", ".").partition(".")
    return slot.read(typed if decimals.strip("0") or not whole else whole)


def _no_name() -> InvalidCheck:
    return InvalidCheck(NAME.name, "line_no_name", "has no name")


def _unread(part: str) -> InvalidCheck:
    return InvalidCheck("line", "line_unread", f"cannot be read at {part!r}", {"part": part})
