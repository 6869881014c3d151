"""Text in the inputs that are no part of the check, from when it is typed until it is used."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from proba.core.errors import InvalidCheck
from proba.core.fields import Slot, Slots
from proba.markup.inputs import Input
from proba.markup.text import Translator


class Unfinished(Exception):
    """An input cannot be used yet. If it is at fault, its message is on screen."""

    def __init__(self, input_id: str | None = None) -> None:
        super().__init__(input_id)
        self.input_id = input_id


class HeldInputs(NamedTuple):
    """What the inputs hold at one moment, for drawing."""

    typed: Mapping[str, str] = {}
    errors: Mapping[str, InvalidCheck] = {}

    def input(
        self,
        text: Translator,
        input_id: str,
        label: str,
        slot: Slot,
        value: object = ...,
        action: str = "hold",
        /,
        **target: str,
    ) -> Input:
        """An input that shows `value`, by default the slot's, until something is typed in it."""
        shown = str(slot.field.write(slot.default if value is ... else value))
        typed = self.typed.get(input_id, shown)
        return Input(text, input_id, label, slot, typed, action, target, self.errors.get(input_id))


class TypedInputs:
    def __init__(self) -> None:
        self._typed: dict[str, str] = {}
        self._errors: dict[str, InvalidCheck] = {}

    def hold(self, event: Mapping[str, Any]) -> None:
        is_unticked = event.get("checkbox") and not event["checked"]
        self._typed[event["input"]] = "0" if is_unticked else event["value"]
        self._errors.pop(event["input"], None)

    @property
    def held(self) -> HeldInputs:
        return HeldInputs(dict(self._typed), dict(self._errors))

    def finished(self, event: Mapping[str, Any], slot: Slot) -> Any:
        """The value, once the player has left the input with valid text in it."""
        self.hold(event)
        if event.get("typing"):
            raise Unfinished
        try:
            value = self._read(event["input"], slot)
        except Unfinished:
            raise Unfinished from None  # the player is on the way elsewhere: leave the focus be
        self.forget(event["input"])
        return value

    def values(self, prefix: str, slots: Slots) -> dict[str, Any]:
        """What a set of inputs holds, when its button is pressed."""
        return {name: self._read(f"{prefix}-{name}", slot) for name, slot in slots.items()}

    def forget(self, prefix: str) -> None:
        for held in (self._typed, self._errors):
            for input_id in [key for key in held if key == prefix or key.startswith(f"{prefix}-")]:
                del held[input_id]

    def _read(self, input_id: str, slot: Slot) -> Any:
        try:
            return slot.read(self._typed.get(input_id, slot.field.write(slot.default)))
        except InvalidCheck as error:
            self._errors[input_id] = error
            raise Unfinished(input_id) from None
