"""Text in the inputs that are no part of the check, from when it is typed until it is used."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from proba.core.errors import InvalidCheck
from proba.core.fields import Slot, Slots
from proba.markup import Call, Translator
from proba.markup.inputs import Input
from proba.ui.action import Action, Context


class InvalidInput(Exception):
    """Ends an action. The input gets the message and the focus."""

    def __init__(self, input_id: str, error: InvalidCheck) -> None:
        super().__init__(input_id)
        self.input_id = input_id
        self.error = error


class StillEditing(Exception):
    """Ends an action quietly, as its input has no value to use yet."""


class Inputs(NamedTuple):
    typed: Mapping[str, str] = {}  # by the input's id
    errors: Mapping[str, InvalidCheck] = {}

    def with_error(self, invalid: InvalidInput) -> "Inputs":
        return self._replace(errors={**self.errors, invalid.input_id: invalid.error})

    def without(self, prefix: str) -> "Inputs":
        """Forget the input with that id, and those whose ids start with it and a dash."""
        gone = {key for key in (*self.typed, *self.errors) if f"{key}-".startswith(f"{prefix}-")}
        return Inputs(
            {key: text for key, text in self.typed.items() if key not in gone},
            {key: error for key, error in self.errors.items() if key not in gone},
        )

    def value(self, input_id: str, slot: Slot) -> Any:
        try:
            return slot.read(self.typed.get(input_id, slot.field.write(slot.default)))
        except InvalidCheck as error:
            raise InvalidInput(input_id, error) from None

    def values(self, prefix: str, slots: Slots) -> dict[str, Any]:
        """The values of the inputs whose ids are `PREFIX-SLOT`."""
        return {name: self.value(f"{prefix}-{name}", slot) for name, slot in slots.items()}

    def input(
        self,
        text: Translator,
        input_id: str,
        label: str,
        slot: Slot,
        value: object = ...,
        call: Call | None = None,
    ) -> Input:
        """Starts at `value` or the default. With no `call`, read it later with `Inputs.value`."""
        shown = str(slot.field.write(slot.default if value is ... else value))
        typed, error = self.typed.get(input_id, shown), self.errors.get(input_id)
        return Input(text, input_id, label, slot, typed, call or hold(), error)


@Action
def hold(ctx: Context) -> None:
    (typed, errors), event = ctx.get(Inputs), ctx.event
    others = {key: error for key, error in errors.items() if key != event.input}
    ctx.put(Inputs({**typed, event.input: event.value}, others))


def entered_value(ctx: Context, slot: Slot) -> Any:
    """The value of the event's input. Raises StillEditing until it is left with valid text."""
    hold.run(ctx)
    inputs = ctx.get(Inputs)
    if ctx.event.typing:
        raise StillEditing
    try:
        value = inputs.value(ctx.event.input, slot)
    except InvalidInput as invalid:
        ctx.put(inputs.with_error(invalid))
        raise StillEditing from None  # the player is on the way elsewhere, so the focus stays
    ctx.put(inputs.without(ctx.event.input))
    return value
