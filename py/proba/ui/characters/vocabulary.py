"""The words that pasted lines may use, gathered from the catalogues of all the languages."""

from collections.abc import Callable
from functools import lru_cache

from proba import registry
from proba.core.character import DAMAGE, NAME
from proba.core.fields import Choice, Flag
from proba.markup import Translator
from proba.paste.cells import key_of
from proba.paste.vocabulary import DEFENDS, Vocabulary
from proba.ui.languages import LANGUAGES


@lru_cache(maxsize=4)
def vocabulary_of(translator: Callable[[str], Translator], game: str) -> Vocabulary:
    each = [_in_language(translator(language).shared, game) for language in LANGUAGES]
    return Vocabulary(
        {word: option for language in each for word, option in language.options.items()},
        {word: slot for language in each for word, slot in language.headings.items()},
        {word: name for language in each for word, name in language.meanings.items()},
        frozenset(word for language in each for word in language.usual_attributes),
        frozenset(word for language in each for word in language.elsewhere),
        frozenset(word for language in each for word in language.yes),
        frozenset(word for language in each for word in language.no),
    )


def _keys(*lists: str) -> frozenset[str]:
    """A message may list several words, with commas between them."""
    return frozenset(key_of(word) for words in lists for word in words.split(","))


def _in_language(text: Translator, game: str) -> Vocabulary:
    words, sheet = text.within(game), registry.game(game).sheet
    options: dict[str, tuple[str, object]] = {}
    headings = {
        **dict.fromkeys(_keys(text("sheet.attributes")), ""),
        **dict.fromkeys(_keys(text("lines.words.name"), text("sheet.skills")), NAME.name),
        **dict.fromkeys(_keys(text("lines.words.attribute")), "attribute"),
        **dict.fromkeys(_keys(text("lines.words.level")), sheet.main_slot("skills").name),
        **dict.fromkeys(_keys(text("lines.words.damage")), DAMAGE.name),
    }
    for name, field, _ in sheet.traits["skills"].values():
        label = key_of(words(f"sheet.{name}").partition(",")[0])
        headings[label] = name
        if isinstance(field, Flag):
            options[label] = name, True
        for option in field.options if isinstance(field, Choice) else ():
            # "Repair, crafting" is understood whole, by either half, and by its id.
            written = words(f"{name}.{option}")
            options |= dict.fromkeys(
                {key_of(written), *_keys(written, str(option))}, (name, option)
            )
    if sheet.defends_by_skill:
        label = key_of(text("sheet.defends"))
        options[label], headings[label] = (DEFENDS, True), DEFENDS
    offered = sheet.offered_attributes
    return Vocabulary(
        options,
        headings,
        {key_of(words(f"meaning.{key}")): name for key, name in offered.items()},
        frozenset() if offered else _keys(text("lines.words.usual_attributes")),
        _keys(
            text("sheet.health"),
            text("sheet.protection"),
            text("lines.words.elsewhere"),
            *(words(f"pool.{key}") for key in sheet.points),
            *(words(f"sheet.{key}") for key in sheet.numbers),
        ),
        _keys(text("lines.words.yes")),
        _keys(text("lines.words.no")),
    )
