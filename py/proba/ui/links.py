"""Links that carry a check in the address's hash."""

from urllib.parse import parse_qsl, urlencode

from proba import registry
from proba.core.check import Check
from proba.core.errors import InvalidCheck
from proba.core.fields import Typed


def read_link(query: str) -> tuple[str, dict[str, Typed]]:
    """Return the game and the fields that a link gives, as form text. Raises InvalidCheck."""
    given: dict[str, str] = {}
    for name, text in parse_qsl(query, keep_blank_values=True):
        if name in given:
            raise InvalidCheck(name, "repeated", "is given twice")
        given[name] = text
    game = given.pop("game", "").strip()
    check_class = registry.game(game).check_class
    values = {}
    for name, text in given.items():
        slot = check_class.slot(name)
        if not text.strip():
            continue
        if name in registry.view(game).without_controls:
            raise InvalidCheck(name, "unsupported", "cannot be shown on the form")
        values[name] = slot.read(text.split(",") if slot.field.is_list else text)
    check_class.from_values(values)
    return game, {name: check_class.slot(name).field.write(value) for name, value in values.items()}


def write_link(check: Check) -> str:
    """Settings are spelled out, so that the check means the same on any phone."""
    spelled_out = check.to_dict().keys() | set(check.settings)
    pairs = [("game", check.game)]
    for name, field, _ in check.slots().values():
        if name in spelled_out:
            typed = field.write(getattr(check, name))
            pairs.append((name, typed if isinstance(typed, str) else ",".join(typed)))
    return "#/roll?" + urlencode(pairs, safe=",")
