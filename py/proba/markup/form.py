"""All that the controls of a form are drawn from."""

from collections.abc import Callable, Mapping, Set
from typing import Any, NamedTuple

from proba.core.character import Character, Pick
from proba.core.errors import InvalidCheck
from proba.core.fields import Typed
from proba.core.form_model import FormModel, Values
from proba.markup.buttons import Call
from proba.markup.text import Translator


class FormActions(NamedTuple):
    """The actions that a form's controls send. The screen that shows the form supplies them."""

    edit: Callable[[str, int | None], Call]  # a field, and the index in a list
    step: Callable[[str, int, int | None], Call]  # a field, by how much, and the index
    fill: Callable[[Mapping[str, Typed]], Call]
    fill_role: Callable[[str, str], Call]  # a role and a Pick; it closes the panel
    toggle_panel: Callable[[str, bool], Call]  # its name, and whether it is open now
    browse: Callable[[str], Call]  # shows that rival's skills
    remove_opponent: Callable[[], Call]


class Form(NamedTuple):
    text: Translator  # within the game
    actions: FormActions
    model: FormModel
    values: Values  # a field whose text is not valid has the value that it would have without it
    typed: Mapping[str, Typed]  # only where it differs from the value as written
    errors: Mapping[str, InvalidCheck]
    unused_fields: Set[str]
    from_sheets: Values  # what the picks give, whether or not it was changed by hand
    by_hand: Set[str]  # the fields that count and differ from what the picks give
    picks: Mapping[str, Pick]  # by role
    sheets: Mapping[str, Character]  # of those in the check, by role
    rivals: tuple[Character, ...] = ()  # those who could be the opponent
    browsing: str | None = None  # the id of the rival whose skills are on show
    typing_in: str = ""  # the field whose text is being typed
    by_steppers: bool = True  # the player's own numbers stand where the skills would
    in_group: bool = False
    defending: bool = False  # under Defend
    correcting: bool = False
    in_fight: bool = False  # an attack on the fight screen, whose sides the fight sets

    def label(self, key: str) -> str:
        return self.text(f"field.{key}")

    def element_id(self, key: str) -> str:
        return f"field-{self.model.check_class.game}-{key}"

    def name(self, key: str) -> str:
        """The check's field that this one fills."""
        return self.model.names(self.values).get(key, key)

    def shown(self, key: str) -> Typed:
        return self.typed[key] if key in self.typed else self.model.write(key, self.values[key])

    def in_force(self, key: str) -> Any:
        """The field's value, or None if it has no part in this check."""
        return None if key in self.unused_fields else self.values[key]
