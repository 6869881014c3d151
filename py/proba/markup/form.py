"""All that the controls of a form are drawn from."""

from collections.abc import Mapping, Set
from typing import Any, NamedTuple

from proba.core.check import Check
from proba.core.errors import InvalidCheck
from proba.core.fields import Typed
from proba.markup.text import Translator


class Form(NamedTuple):
    text: Translator  # within the game
    check_class: type[Check]
    typed: Mapping[str, Typed]
    values: Mapping[str, Any]  # lacks any field whose text is not valid
    errors: Mapping[str, InvalidCheck]
    idle: Set[str] = frozenset()
    borrowed: Set[str] = frozenset()
    open_panel: str | None = None

    def label(self, name: str) -> str:
        return self.text(f"field.{name}")

    def element_id(self, name: str) -> str:
        return f"field-{self.check_class.game}-{name}"

    def defaults(self, *names: str) -> dict[str, Typed]:
        slots = map(self.check_class.slot, names)
        return {slot.name: slot.field.write(slot.default) for slot in slots}
