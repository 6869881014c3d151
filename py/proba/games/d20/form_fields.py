"""The d20 form. It has one side, so its keys are the check's own names."""

from collections.abc import Mapping
from typing import ClassVar

from proba.core.character import OWN
from proba.core.check import Check
from proba.core.form_model import FormField, FormModel, LostTick, Values, pick_field
from proba.games.d20 import tables
from proba.games.d20.check import D20Check

_slot = D20Check.slot
_OWN_NUMBERS = ("level", "rank", "defence")
_OF_THE_TASK = ("test", "bonus", "resisted", "disadvantage", "advantage", "fumble_range")
_FIELDS = (
    pick_field(OWN, "mine", clears=("test",)),
    *(FormField(_slot(name), "mine", "check", personal=True) for name in _OWN_NUMBERS),
    *(FormField(_slot(name), "mine", "check") for name in _OF_THE_TASK),
    FormField(_slot("burned"), "mine", "roll", personal=True, saved=False),
    FormField(_slot("in_combat"), "scene", "scene", saved=False),
)


class D20Form(FormModel):
    typical: ClassVar[Values] = {"defence": 10}
    own_numbers = _OWN_NUMBERS
    roles: ClassVar[Mapping[str, tuple[str, ...]]] = {OWN: _OWN_NUMBERS}
    defence: ClassVar[Values] = {"test": "defence"}
    defends_at_once = True
    in_fight: ClassVar[Values] = {"in_combat": True}
    lost_tick = LostTick("decline", "struggle", tables.TICK_MINUTES)
    called = ("bonus", "resisted", "disadvantage", "advantage")

    def __init__(self) -> None:
        super().__init__(D20Check, _FIELDS)

    def left_by(self, check: Check) -> Values:
        assert isinstance(check, D20Check)
        return {"level": check.effective_level}

    def unused_fields(self, values: Values) -> set[str]:
        if values["test"] == "defence":
            return self.fields.keys() - {"test", "defence"}
        return {"defence"}
