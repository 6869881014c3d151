"""A table's header: which of its columns fills which slot."""

from typing import NamedTuple

from proba.core.character import DAMAGE, NAME
from proba.paste.cells import has_digit, is_quoted, key_of
from proba.paste.items import Choices, Question
from proba.paste.traits import ATTRIBUTE, TraitReader
from proba.paste.vocabulary import Kind, Vocabulary

# What a second column of names is to a spell or a weapon.
_NAMED: dict[Kind | None, str] = {"skills": "rolls", "counter": "paid_from"}


class Header(NamedTuple):
    section: Kind | None
    titles: list[str]
    slots: list[str | None]
    doubt: Question | None = None

    def row(self, reader: TraitReader, cells: tuple[str, ...]) -> dict[str | int, str]:
        """Its cells by slot, and by their place where the sheet has none for them."""
        found: dict[str | int, str] = {slot: "" for slot in self.slots if slot}
        takes_attribute = self.section in ("skills", None) and ATTRIBUTE not in found
        for at, (title, slot, cell) in enumerate(zip(self.titles, self.slots, cells, strict=False)):
            option, key = reader.vocabulary.options.get(key_of(title)), key_of(cell)
            is_counter = reader.vocabulary.labels.get(key_of(title)) == "counter"
            if slot:
                found[slot] = cell
            elif option and key in reader.vocabulary.yes:  # a tick under "Expert"
                found[option[0]] = title
            elif self.section == "saved" and cell.isdecimal() and is_counter:  # under "Mana"
                found |= {"cost": cell, "paid_from": title}
            elif takes_attribute and key in reader.attributes:
                found[ATTRIBUTE], takes_attribute = cell, False
            elif cell:
                found[at] = cell
        return found


def is_header(vocabulary: Vocabulary, cells: list[str]) -> bool:
    keys = [key_of(cell) for cell in cells]
    known = sum(key in vocabulary.columns or key in vocabulary.scores for key in keys)
    has_ticks = len(keys) > 2 and all(key in vocabulary.options for key in keys[1:])
    return (
        (known > 1 or has_ticks)
        and any(vocabulary.columns.get(key) in (NAME.name, ATTRIBUTE) for key in keys)
        and not any(has_digit(cell) or is_quoted(cell) for cell in cells)
    )


def heads_amounts(vocabulary: Vocabulary, cells: list[str]) -> bool:
    """As "Current, Max" does, with nothing above the names."""
    keys = [key_of(cell) for cell in cells if cell]
    return len(keys) > 1 and (vocabulary.current | vocabulary.most).issuperset(keys)


def read_header(
    reader: TraitReader, cells: list[str], section: Kind | None, choices: Choices
) -> Header:
    """`section` is that of the heading above."""
    vocabulary, level = reader.vocabulary, reader.main.name
    keys = [key_of(cell) for cell in cells]
    slots = [vocabulary.columns.get(key) for key in keys]
    at = slots.index(NAME.name if NAME.name in slots else ATTRIBUTE)
    section = vocabulary.sections.get(keys[at]) or section
    is_rolled = section == "saved" or (DAMAGE.name in slots and not {level, ATTRIBUTE} & {*slots})
    for other, key in enumerate(keys):
        if slots[other] == NAME.name:
            slots[other] = _NAMED.get(vocabulary.sections.get(key)) if is_rolled else None
    slots[at] = NAME.name
    named = [cell for cell, slot in zip(cells, slots, strict=True) if slot == level]
    if not (named := named or [cell for cell in cells if key_of(cell) in vocabulary.scores]):
        return Header(section, cells, slots)
    doubt = Question("column", ", ".join(named), tuple(named))
    slots = [None if slot == level else slot for slot in slots]
    slots[cells.index(choices.answer(doubt))] = level
    return Header(section, cells, slots, doubt if named[1:] else None)
