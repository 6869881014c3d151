"""Says which kind of item a piece of text is, and reads it as that or as any other kind."""

import re
from collections.abc import Mapping
from contextlib import suppress

from proba.core.character import DAMAGE, NAME, Character
from proba.core.errors import InvalidCheck
from proba.paste.amounts import Amount, amount_in, holds_only_an_amount, is_measure, read_amount
from proba.paste.cells import QUOTED, has_digit, is_quoted, key_of, unquoted, words_of
from proba.paste.items import Item, Unreadable
from proba.paste.pieces import Piece
from proba.paste.spells import SpellReader
from proba.paste.traits import ATTRIBUTE, TraitReader
from proba.paste.vocabulary import Kind

_MOST_WORDS = 5  # in a name; more are a sentence
_MOST_WORDS_BEFORE_STOP = 3  # in "Mend flesh. It heals."
_HIGHEST_LIKELY_LEVEL = 15  # with nothing else to say that it is a skill, more is an age or a count
_SENTENCE_ENDS = tuple(".!?…")
_CUT_BADLY = re.compile(r"^[^(]*\)|\([^)]*$|^[\W\d]*$| [-+]$")
NEED_A_NUMBER: tuple[Kind, ...] = ("points", "defence", "protection")


def counter_kinds(character: Character) -> dict[str, Kind]:
    def kind(counter_id: str, is_gear: bool) -> Kind:
        return (
            "health" if counter_id == character.damage_counter else "gear" if is_gear else "counter"
        )

    return {key_of(one.name): kind(one.id, one.is_gear) for one in character.counters}


class Classifier:
    def __init__(
        self,
        reader: TraitReader,
        character: Character,
        counters: Mapping[str, str],
        skills: set[str],
    ) -> None:
        """`counters` and `skills` are those of the sheet and of the whole text."""
        self.reader, self.vocabulary, self.character = reader, reader.vocabulary, character
        self.skills = skills
        self.labels = {**self.vocabulary.labels, **counter_kinds(character)}
        self.spells = SpellReader(
            self.vocabulary, reader.main.name, counters, skills | {*reader.attributes}
        )

    def items(self, piece: Piece, chosen: Kind | None) -> list[Item]:
        """What cannot be read is a note. So is a spell's line that says more than it can hold."""
        note = Item("note", piece.text, text=piece.text)
        for kind in [chosen] if chosen else self._kinds(piece):
            with suppress(Unreadable, InvalidCheck):
                item, is_whole = self._read(piece, kind, is_sure=bool(chosen))
                NAME.accept(item.name)
                if chosen or piece.columns or self._is_likely(item, piece):
                    return [item._replace(text=piece.text), *([] if is_whole else [note])]
        return [note]

    def _is_likely(self, item: Item, piece: Piece) -> bool:
        """A name that is only a scrap of its line, or a sentence, shows a misreading."""
        name, kind, key = item.name, item.kind, key_of(item.name)
        if kind == "name" or re.search(QUOTED, piece.text):
            return True
        is_hit_dice = DAMAGE.name in item.values and self.labels.get(key) == "health"
        is_prose = kind == "saved" and (
            key in self.vocabulary.columns
            or name.split()[_MOST_WORDS_BEFORE_STOP if f"{name}. " in piece.text else _MOST_WORDS :]
        )
        has_number = kind in ("attributes", "counter") and re.search(r"\b[0-9]", name)
        has_label = ": " in name and kind != "gear"
        return not (is_hit_dice or is_prose or has_number or has_label or _CUT_BADLY.search(name))

    def _amount(self, piece: Piece) -> Amount:
        if piece.columns:
            return amount_in(self.vocabulary, piece.columns, self.reader.main.name)
        found = read_amount(self.vocabulary, " ".join(piece.cells))
        return found if found.values else found._replace(name=unquoted(", ".join(piece.cells)))

    def _kinds(self, piece: Piece) -> list[Kind]:
        """The likeliest first."""
        section, amount = piece.section, self._amount(piece)
        if section == "note" or not piece.cells or is_measure(self.vocabulary, piece.text):
            return []
        first, key = piece.columns.get(NAME.name, piece.cells[0]), key_of(amount.name)
        label = None if is_quoted(first) else self.labels.get(key)
        if "takes_damage" in piece.columns:
            return [
                "health"
                if key_of(piece.columns["takes_damage"]) in self.vocabulary.yes
                else "counter"
            ]
        is_about = label == "note" and not piece.columns.get(ATTRIBUTE)
        if self._is_weapon(piece):
            return ["skills" if key in self.skills else "saved"]
        is_counted = section == "counter" or (section != "gear" and "most" in piece.columns)
        if is_counted and piece.columns and label and label not in ("note", "gear"):
            return [label]
        if section and piece.columns and (len(piece.columns) > 2 or not label) and not is_about:
            return [] if section == "attributes" and not amount.values else [section]
        before_colon = self.vocabulary.labels.get(key_of(first.partition(":")[0]))
        if self.labels.get(key_of(words_of(first)[:2])) == "note" and not is_quoted(first):
            before_colon = "note"  # "Hit dice 2d8"
        if before_colon == "name" or (before_colon == "note" and key not in self.reader.skills):
            return [before_colon]
        if label and amount.values and key not in self.reader.skills:
            return [label]
        words = [word for word in " ".join(piece.cells).split() if not has_digit(word)]
        is_sentence = len(words) > _MOST_WORDS or (
            (words[2:] or (section == "saved" and first[:1].islower()))
            and piece.text.endswith(_SENTENCE_ENDS)
        )
        return self._by_shape(piece, amount, bool(is_sentence))

    def _is_weapon(self, piece: Piece) -> bool:
        """A row with damage, and with nothing else that a skill has."""
        is_bare = piece.columns.keys().isdisjoint((ATTRIBUTE, self.reader.main.name))
        return piece.section == "skills" and DAMAGE.name in piece.columns and is_bare

    def _by_shape(self, piece: Piece, amount: Amount, is_sentence: bool) -> list[Kind]:
        text, section = " ".join(piece.cells), piece.section
        has_dice = sum(word.kind == "formula" for word in words_of(text))
        if section == "saved" and amount.most is not None and not (has_dice or "," in text):
            return ["counter"]  # "Spell slots 2/3"
        if section == "saved" and (has_digit(text) or not is_sentence or ":" in text):
            return ["saved"]
        if is_sentence and not (has_dice or ATTRIBUTE in self.reader.slots_in(text)):
            return []
        if section in ("gear", "counter") and not has_dice:
            return [section] if section else []
        is_attribute = key_of(self._attribute(amount.name)) in self.reader.attributes
        if amount.amount is not None and (section == "attributes" or is_attribute):
            return (
                ["skills", "attributes"]
                if key_of(amount.name) in self.reader.skills
                else ["attributes"]
            )
        if amount.most is not None:
            return ["counter"]
        if amount.is_counted and not has_dice and ATTRIBUTE not in self.reader.slots_in(text):
            is_skill = self._has_attribute(text) or section == "skills"
            return ["skills"] if is_skill else [] if piece.cells[2:] else ["gear"]
        is_new = not (self.character.skills or self.character.counters)
        is_own_name = key_of(text) == key_of(self.character.name)
        is_title = (
            piece.is_title
            and piece.text == piece.line[1]
            and not (section or has_digit(text) or ": " in text)
        )
        if is_title and (is_own_name or (is_new and not self._has_attribute(text))):
            return ["skills", "name"] if not piece.text.startswith("#") else ["name"]
        return ["skills", "saved"] if has_dice == 1 and section != "attributes" else ["skills"]

    def _attribute(self, name: str) -> str:
        """The game's own name for "Agility", "AGI" or "Agility (ÜGY)"."""
        meanings = self.reader.meanings
        meanings = meanings | {key_of(own): own for own in meanings.values()}
        short = self.reader.attribute(name) if name.isupper() else name
        known = [meanings.get(key_of(part)) for part in short.rstrip(")").split("(")]
        return known[0] if known[0] and {*known} == {known[0]} else name

    def _has_attribute(self, text: str) -> bool:
        return any(key_of((word,)) in self.reader.attributes for word in words_of(text))

    def _read(self, piece: Piece, kind: Kind, *, is_sure: bool) -> tuple[Item, bool]:
        if kind == "saved" and piece.columns:
            return self.spells.read_columns(piece.columns), True
        if kind == "saved":
            return self.spells.read(", ".join(piece.cells))
        if kind == "skills":
            return self._skill(piece, is_sure), True
        if kind == "name":
            return Item(kind, self._name(piece)), True
        amount = self._amount(piece)
        if kind == "note" or (kind in NEED_A_NUMBER and not amount.values):
            raise Unreadable
        is_cut = amount.name.count("(") > amount.name.count(")")
        if kind == "gear" and (amount.is_signed or is_cut):  # "Sword +1", "Tent (sleeps 2)"
            amount = Amount(" ".join(piece.cells))
        name = amount.name
        if kind == "attributes" and not is_quoted(piece.cells[0]):
            name = self._attribute(name)
        is_exact = "takes_damage" in piece.columns
        item = Item(kind, name, amount.values | ({"is_exact": True} if is_exact else {}))
        return item, holds_only_an_amount(piece.columns, self.reader.main.name)

    def _name(self, piece: Piece) -> str:
        text = ", ".join(piece.cells).replace(":, ", ": ")
        label, _, rest = text.replace(
            ",", ":", len(piece.cells) > 1 and ":" not in piece.cells[0]
        ).partition(":")
        return unquoted(
            rest.strip() if self.vocabulary.labels.get(key_of(label)) == "name" else text
        )

    def _skill(self, piece: Piece, is_sure: bool) -> Item:
        cells = [cell for cell in piece.columns.values() if cell] or piece.cells
        is_listed = piece.section == "skills" or bool(piece.under)
        has_dice = any(word.kind == "formula" for cell in cells for word in words_of(cell))
        try:
            if piece.columns:
                return self.reader.read_columns(piece.columns)
            # Under their heading a bare name is a skill, but a weapon with no level is not.
            has_number = any(word.kind == "number" for cell in cells for word in words_of(cell))
            item = self.reader.read(cells, is_sure or (is_listed and (has_number or not has_dice)))
        except (Unreadable, InvalidCheck):
            if not is_sure:
                raise
            item = Item("skills", self._amount(piece).name)
        level = item.values.get(self.reader.main.name)
        is_bare = not (is_sure or is_listed or ATTRIBUTE in item.values or item.kind != "skills")
        is_new = key_of(item.name) not in self.reader.skills
        if is_bare and is_new and isinstance(level, int) and level > _HIGHEST_LIKELY_LEVEL:
            raise Unreadable
        is_under = item.kind == "skills" and piece.under
        return item._replace(values={ATTRIBUTE: piece.under, **item.values}) if is_under else item
