"""How two versions of a character differ, in words."""

from collections.abc import Iterator, Mapping

from proba import registry
from proba.core.character import OWN, Character, Trait
from proba.core.fields import Choice, Slot
from proba.core.sheet import SKILLS_ATTRIBUTE
from proba.markup import Translator, number
from proba.table.ledger import pools_of
from proba.ui.shared.words import pool_name

# Each fact by a key that outlives a change of name: what it is called, and its value.
_Facts = Mapping[object, tuple[str, str]]


def differences(text: Translator, mine: Character, theirs: Character) -> list[str]:
    here, there = dict(_facts(text, mine)), dict(_facts(text, theirs))
    lines = []
    for key, (label, value) in (here | there).items():
        if key not in here or key not in there:
            where = "import.only_here" if key in here else "import.only_incoming"
            if isinstance(key, tuple) and len(key) == 2:  # a whole trait, and none of its values
                lines.append(text(where, name=label))
        elif here[key][1] != value:
            what = text("sheet.name") if value == label else label
            lines.append(text("import.differs", what=what, mine=here[key][1], theirs=value))
    checks = {saved.name.casefold(): saved for saved in mine.saved}
    for saved in theirs.saved:
        if checks.get(saved.name.casefold(), saved)[2:] != saved[2:]:
            lines.append(text("import.check_differs", name=saved.name))
    return lines or [text("import.other_details")]


def _facts(text: Translator, sheet: Character) -> Iterator[tuple[object, tuple[str, str]]]:
    words, model = text.within(sheet.game), registry.game(sheet.game).sheet
    yield "name", (text("sheet.name"), sheet.name)
    yield "game", (text("game"), words("name"))
    yield "copies", (text("sheet.copies"), str(sheet.copies))
    for pool in pools_of(sheet).values():
        (key, amount, most, attribute, *_), name = pool, pool_name(text, sheet.game, pool)
        if attribute is None:
            yield f"pool-{key}", (name, number(amount))
        else:
            yield f"pool-{key}", (text("import.burned", name=name), number((most or 0) - amount))
    for slot in model.sheet_slots().values():
        yield slot.name, (words(f"sheet.{slot.name}"), _shown(words, slot, sheet.values[slot.name]))
    for name in model.conditions:
        yield name, (words(f"line.{name}"), text("on" if name in sheet.conditions else "off"))
    defence = sheet.defends_with and sheet.label(sheet.defends_with)
    yield "defends", (text("import.defends"), defence or "–")
    for kind, slots in model.traits.items():
        for trait in sheet.traits(kind):
            yield (kind, trait.id), (trait.name, trait.name)
            for slot in slots.values():
                label = text("sheet.value_of", trait=trait.name, value=words(f"sheet.{slot.name}"))
                yield (kind, trait.id, slot.name), (label, _of_trait(words, sheet, trait, slot))
    for saved in sheet.saved:
        label = text("import.saved_check", name=saved.name)
        pick = saved.picks.get(OWN)
        yield ("saved", saved.name.casefold()), (label, (pick and sheet.label(pick)) or "–")


def _of_trait(words: Translator, sheet: Character, trait: Trait, slot: Slot) -> str:
    value = trait.values[slot.name]
    if slot is SKILLS_ATTRIBUTE:
        return next((one.name for one in sheet.attributes if one.id == value), "–")
    return _shown(words, slot, value)


def _shown(words: Translator, slot: Slot, value: object) -> str:
    if isinstance(value, bool):
        return words.shared("on" if value else "off")
    if value is None:
        return "–"
    return words(f"{slot.name}.{value}") if isinstance(slot.field, Choice) else str(value)
