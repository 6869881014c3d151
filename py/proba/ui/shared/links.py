"""Links that carry a check in the address's hash."""

import re
from urllib.parse import parse_qsl, urlencode

from proba import registry
from proba.core.errors import InvalidCheck
from proba.core.form_model import Values
from proba.table import Refusal

# Longer ones do not survive every chat program.
LONGEST_LINK = 8000

_LINK = re.compile(r"#/(?:roll|call|receive)\?(?:[^\s<>\"“”«»`\]]*[0-9A-Za-z=])?")
_BAD_ESCAPE = re.compile(r"%(?![0-9A-Fa-f]{2})")


def read_query(query: str) -> dict[str, str]:
    """Raises Refusal or InvalidCheck."""
    if len(query) > LONGEST_LINK:
        raise Refusal("link_too_long", limit=LONGEST_LINK)
    given: dict[str, str] = {}
    for pair in filter(None, query.split("&")):
        try:
            ((name, text),) = parse_qsl(pair, keep_blank_values=True, errors="strict")
        except UnicodeDecodeError:
            name = None
        if name is None or _BAD_ESCAPE.search(pair):
            raise InvalidCheck(pair.partition("=")[0], "escape", "has broken percent-encoding")
        if name in given:
            raise InvalidCheck(name, "repeated", "is given twice")
        given[name] = text
    return given


def read_link(query: str, *, is_call: bool = False) -> tuple[str, dict[str, object]]:
    """Return the game and the fields that a link gives. Raises InvalidCheck or Refusal."""
    given = read_query(query)
    game = given.pop("game", "").strip()
    if not game:
        raise InvalidCheck("game", "cut", "is missing")
    model = registry.game(game).form
    values = {}
    for name, text in given.items():
        slot = model.check_class.slot(name)
        if text.strip():
            values[name] = slot.read(text.split(",") if slot.field.is_list else text)
    # A call leaves out the numbers that the receiver has, even those that a check must have.
    required = (name for name in model.own_numbers if model.defaults[name] is None and is_call)
    model.check_class.from_values({name: model.typical[name] for name in required} | values)
    model.refuse_link(values)
    return game, values


def write_fields(route: str, game: str, given: Values) -> str:
    """The game comes last: a link that was cut short then lacks it, and cannot pass for whole."""
    pairs = []
    for name, field, _ in registry.game(game).check_class.slots().values():
        if name in given:
            typed = field.write(given[name])
            pairs.append((name, typed if isinstance(typed, str) else ",".join(typed)))
    return f"#/{route}?" + urlencode([*pairs, ("game", game)], safe=",")


def find_link(text: str) -> str | None:
    """The hash of the first link in a message, without the punctuation after it."""
    found = _LINK.search(text)
    return found[0].replace("&amp;", "&") if found else None
