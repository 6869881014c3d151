"""The words that pasted text may use, gathered from the catalogues of all the languages."""

from collections.abc import Callable
from functools import lru_cache, reduce
from operator import or_

from proba import registry
from proba.core.character import DAMAGE, NAME, Character
from proba.core.fields import Choice, Flag
from proba.markup import Translator
from proba.paste.cells import key_of
from proba.paste.vocabulary import DEFENDS, Kind, Vocabulary
from proba.ui.languages import LANGUAGES

_SETS = tuple(name for name, empty in Vocabulary._field_defaults.items() if empty == frozenset())
# Each is a message that lists words, with commas between them. A sheet is written with the first.
LISTS = (
    *("name", "skill", "attribute", "counter", "item", "spell"),
    *("level", "damage", "amount", "cost", "more", "takes_damage"),
    *("skills", "attributes", "counters", "gear", "spells", "notes"),
    *("health", "other_counters", "money", "protection", "defence", "about"),
    *_SETS,
)
_SECTIONS: dict[str, Kind] = {
    **dict.fromkeys(("skill", "skills", "weapons"), "skills"),
    **dict.fromkeys(("attribute", "attributes"), "attributes"),
    **dict.fromkeys(("counter", "counters"), "counter"),
    **dict.fromkeys(("item", "gear", "containers"), "gear"),
    **dict.fromkeys(("spell", "spells"), "saved"),
    "notes": "note",
}
_LABELS: dict[str, Kind] = {
    "about": "note",
    "name": "name",
    "health": "health",
    "other_counters": "counter",
    "money": "gear",
    "protection": "protection",
    "defence": "defence",
}


@lru_cache(maxsize=4)
def vocabulary_of(translator: Callable[[str], Translator], game: str) -> Vocabulary:
    each = [_in_language(translator(language).shared, game) for language in LANGUAGES]
    return Vocabulary(*(reduce(or_, parts) for parts in zip(*each, strict=True)))


def _listed(text: Translator, name: str) -> list[str]:
    return [word.strip() for word in text(f"lines.words.{name}").split(",")]


def _own_label(text: Translator, game: str, slot: str) -> str:
    return text.within(game)(f"sheet.{slot}").partition(",")[0]


def _in_language(text: Translator, game: str) -> Vocabulary:
    words, sheet = text.within(game), registry.game(game).sheet
    keys = {name: frozenset(map(key_of, _listed(text, name))) for name in LISTS}
    slots = {
        **dict.fromkeys(
            ("name", "skill", "skills", "weapons", "counter", "item", "gear", "spell", "spells"),
            NAME.name,
        ),
        **dict.fromkeys(("pieces", "current"), "amount"),
        "level": sheet.main_slot("skills").name,
        **{
            name: name
            for name in ("attribute", DAMAGE.name, "amount", "most", "cost", "more", "takes_damage")
        },
    }
    columns = {key: slot for name, slot in slots.items() for key in keys[name]}
    options: dict[str, tuple[str, object]] = {}
    for name, field, _ in sheet.traits["skills"].values():
        label = key_of(_own_label(text, game, name))
        columns[label] = name
        if isinstance(field, Flag):
            options[label] = name, True
        for option in field.options if isinstance(field, Choice) else ():
            # "Repair, crafting" is understood whole, by either half, and by its id.
            written = words(f"{name}.{option}")
            for way in (written, *written.split(","), str(option)):
                options[key_of(way)] = name, option
    if sheet.defends_by_skill:
        label = key_of(text("sheet.defends"))
        options[label], columns[label] = (DEFENDS, True), DEFENDS
    labels = {key: kind for name, kind in _LABELS.items() for key in keys[name]}
    for pool in sheet.points:
        named = words(f"pool.{pool}"), *words("sheet.points_words").split(",")
        labels |= dict.fromkeys(map(key_of, named), "points")
    offered = sheet.offered_attributes
    return Vocabulary(
        options,
        columns,
        {key: kind for name, kind in _SECTIONS.items() for key in keys[name]},
        labels,
        {key_of(words(f"meaning.{key}")): name for key, name in offered.items()},
        **{name: keys[name] for name in _SETS},
    )


def as_text(text: Translator, vocabulary: Vocabulary, character: Character) -> str:
    from proba.paste.writing import SheetWriter

    game, own = registry.game(character.game), text.within(character.game)

    def word(key: str) -> str:
        if key in LISTS:
            first = _listed(text, key)[0]
            return first if key == "yes" else first[0].upper() + first[1:]
        if key == "points":
            return own(f"pool.{game.sheet.points[0]}")
        if key == DEFENDS:
            return text("sheet.defends").capitalize()
        name, _, option = key.partition(".")
        return own(f"{name}.{option}") if option else _own_label(text, character.game, key)

    return SheetWriter(game.sheet, game.check_class.slots(), vocabulary, word).write(character)
