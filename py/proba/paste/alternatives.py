"""The next likeliest kind of a pasted item, which the preview offers with one tap."""

from collections.abc import Collection

from proba.core.character import DAMAGE, LONGEST_NAME, Character
from proba.paste.cells import has_digit
from proba.paste.items import Item
from proba.paste.traits import ATTRIBUTE
from proba.paste.vocabulary import Kind

_MOST_WORDS_IN_DOUBT = 2


def lacking(character: Character, items: Collection[Item]) -> set[Kind]:
    """The kinds that a new sheet needs, and that the text seems not to have."""
    found = {item.kind for item in items}
    found |= {"attributes" for item in items if ATTRIBUTE in item.values}
    needed: set[Kind] = set() if character.skills else {"attributes", "health"}
    return needed - found


def other_kind(item: Item, lacks: Collection[Kind]) -> Kind | None:
    match item.kind:
        case "note" if len(item.text) > LONGEST_NAME:
            return None  # no other kind could hold it
        case "note":
            return "skills" if is_in_doubt(item) or has_digit(item.text) else "gear"
        case "skills" if is_in_doubt(item):
            return "attributes" if "attributes" in lacks else "gear"
        case "skills":
            return "saved" if DAMAGE.name in item.values else "note"
        case "attributes" | "saved":
            return "skills"
        case "counter":
            return "health" if "health" in lacks else "gear"
        case "name":
            return "note"
        case _:
            return "counter" if item.values else "note"


def is_in_doubt(item: Item) -> bool:
    """A bare name, or a name and a number with nothing to say what they are."""
    if item.kind == "note":
        is_short = len(item.text.split()) <= _MOST_WORDS_IN_DOUBT and ":" not in item.text
        return is_short and item.text[-1:].isalpha() and not has_digit(item.text)
    is_loose = item.kind == "skills" and len(item.values) == 1 and ATTRIBUTE not in item.values
    return is_loose and has_digit(item.text)
