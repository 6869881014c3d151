"""How two versions of a character differ, in words."""

from collections.abc import Iterator, Mapping

from proba import registry
from proba.campaign.journal.ledger import damage_pool, pools_of
from proba.core.character import OWN, PROTECTION, Character, Trait
from proba.core.fields import Choice, Slot
from proba.core.sheet import SKILLS_ATTRIBUTE
from proba.markup import Translator, number
from proba.ui.shared.words import pool_name

# Each fact by a key that outlives a change of name: what it is called, and its value.
_Facts = Mapping[object, tuple[str, str]]
_EXCERPT = 40  # characters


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
    if _order(mine, theirs) != _order(theirs, mine):
        lines.append(text("sheet.order_differs"))
    if mine.notes != theirs.notes:
        lines.append(
            text("sheet.notes_differ", mine=_excerpt(mine, theirs), theirs=_excerpt(theirs, mine))
        )
    checks = {saved.name.casefold(): saved for saved in mine.saved}
    for saved in theirs.saved:
        if checks.get(saved.name.casefold(), saved)[2:-1] != saved[2:-1]:  # but for its damage
            lines.append(text("import.check_differs", name=saved.name))
    return lines or [text("import.other_details")]


def _order(sheet: Character, other: Character) -> list[str]:
    """Of the skills that both have."""
    shared = {skill.id for skill in other.skills}
    return [skill.id for skill in sheet.skills if skill.id in shared]


def _excerpt(sheet: Character, other: Character) -> str:
    """The notes, from the first word that the other's do not have there."""
    words, theirs = sheet.notes.split(), other.notes.split()
    pairs = enumerate(zip(words, theirs, strict=False))
    at = next((at for at, (mine, two) in pairs if mine != two), min(len(words), len(theirs)))
    start = max(at - 1, 0)
    rest = " ".join(words[start:])
    return "…" * bool(start) + rest[:_EXCERPT] + "…" * (len(rest) > _EXCERPT)


def _state(text: Translator, sheet: Character) -> Iterator[tuple[str, str, str]]:
    """What play changes, which each copy has for itself: a key, a label and a value."""
    for pool in pools_of(sheet).values():
        (key, amount, most, attribute, *_), name = pool, pool_name(text, sheet.game, pool)
        if attribute is None:
            yield f"pool-{key}", name, number(amount)
        else:
            yield f"pool-{key}", text("import.burned", name=name), number((most or 0) - amount)
    for name in registry.game(sheet.game).sheet.conditions:
        label = text.within(sheet.game)(f"line.{name}")
        yield name, label, text("on" if name in sheet.conditions else "off")


def _facts(text: Translator, sheet: Character) -> Iterator[tuple[object, tuple[str, str]]]:
    words, model = text.within(sheet.game), registry.game(sheet.game).sheet
    yield "name", (text("sheet.name"), sheet.name)
    yield "game", (text("game"), words("name"))
    yield "copies", (text("sheet.copies"), str(sheet.copies))
    for copy in sheet.individuals:
        for key, label, value in _state(text, copy):
            named = text("chip.of", name=copy.name, label=label) if copy.number else label
            yield f"{copy.number}-{key}", (named, value)
    for slot in model.sheet_slots().values():
        yield slot.name, (words(f"sheet.{slot.name}"), _shown(words, slot, sheet.values[slot.name]))
    yield "protection", (text("sheet.protection"), _shown(words, PROTECTION, sheet.protection))
    pool = damage_pool(sheet)
    yield "damage", (text("sheet.takes_damage"), (pool and pool.counter) or "–")
    if sheet.copies and model.points:
        yield (
            "points",
            (words("sheet.has_points"), text("on" if model.has_points(sheet) else "off")),
        )
    defence = sheet.defends_with and sheet.label(sheet.defends_with)
    yield "defends", (text("import.defends"), defence or "–")
    for kind, slots in model.traits.items():
        for trait in sheet.traits(kind):
            yield (kind, trait.id), (trait.name, trait.name)
            for slot in slots.values():
                label = text("sheet.value_of", trait=trait.name, value=words(f"sheet.{slot.name}"))
                yield (kind, trait.id, slot.name), (label, _of_trait(words, sheet, trait, slot))
            label = text("sheet.value_of", trait=trait.name, value=text("sheet.damage"))
            yield (kind, trait.id, "damage"), (label, trait.damage or "–")
    for saved in sheet.saved:
        label = text("import.saved_check", name=saved.name)
        pick = saved.picks.get(OWN)
        yield ("saved", saved.name.casefold()), (label, (pick and sheet.label(pick)) or "–")
        label = text("sheet.value_of", trait=label, value=text("sheet.damage"))
        yield ("saved", saved.name.casefold(), "damage"), (label, saved.damage or "–")


def _of_trait(words: Translator, sheet: Character, trait: Trait, slot: Slot) -> str:
    value = trait.values[slot.name]
    if slot is SKILLS_ATTRIBUTE:
        return next(
            (attribute.name for attribute in sheet.attributes if attribute.id == value), "–"
        )
    return _shown(words, slot, value)


def _shown(words: Translator, slot: Slot, value: object) -> str:
    if isinstance(value, bool):
        return words.shared("on" if value else "off")
    if value is None:
        return "–"
    return words(f"{slot.name}.{value}") if isinstance(slot.field, Choice) else str(value)
