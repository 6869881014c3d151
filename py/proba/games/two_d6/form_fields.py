"""The 2d6 form: my side, the opponent's and the scene, and where each goes in the check."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, ClassVar

from proba.core.character import OWN, RIVAL
from proba.core.check import Check
from proba.core.errors import InvalidCheck
from proba.core.fields import Flag, Slot
from proba.core.form_model import FormField, FormModel, Lifetime, Owner, Values, pick_field
from proba.games.two_d6 import tables
from proba.games.two_d6.check import TwoD6Check

SUPPORT = "support"
# What the keys of each side start with.
MINE, THEIRS = "", "opponent_"

# The fields that each side has.
_SIDE: dict[str, Lifetime] = {
    "luck": "roll",
    "extra_actions": "roll",
    "acrobatics": "roll",
    "modifier": "roll",
    "attribute": "check",
    "skill": "check",
    "untrained": "check",
    "needs_training": "check",
    "activity": "check",
    "spell_level": "check",
    "support_skill": "check",
    "support_attribute": "check",
    **dict.fromkeys(tables.CONDITIONS, "check"),
    **dict.fromkeys(tables.CHARACTER_CONDITIONS, "character"),
}
# What a GM may set for whoever answers a call.
_CALLED = {"extra_actions", "acrobatics", "modifier", *tables.CONDITIONS} - {
    *tables.CHARACTER_CONDITIONS
}
# A check has these for its main roll alone.
_MAIN_ONLY = ("needs_training", "activity", "spell_level")
_FROM_SKILL = ("attribute", "skill", "needs_training", "activity")
_SUPPORT_NUMBERS = ("support_attribute", "support_skill")
_OPPONENT = (RIVAL, "opponent_skill", "opponent_attribute")
_THEIR_NUMBERS = tuple(THEIRS + name for name in (*_FROM_SKILL, "untrained"))


def _slot(name: str, key: str) -> Slot:
    return TwoD6Check.slot(name)._replace(name=key)


def _side_fields(side: str, owner: Owner) -> Iterator[FormField]:
    for name, lasts in _SIDE.items():
        key, option = side + name, name if name in tables.CONDITIONS else ""
        field = FormField(
            Slot(key, Flag(), False) if option else _slot(name, key),
            owner,
            lasts,
            option,
            personal=name not in _CALLED if side == MINE else name == "luck",
            saved=lasts != "character",
            renews=_OPPONENT if side == THEIRS else (),
        )
        if name == "untrained":  # unset, it follows from skill 0
            field = field._replace(slot=field.slot._replace(default=None))
        elif name == "skill":
            field = field._replace(clears=(side + "untrained",))
        elif name in _SUPPORT_NUMBERS:
            together = (*(side + other for other in _SUPPORT_NUMBERS), *(field.renews or [SUPPORT]))
            field = field._replace(renews=together)
        elif name == "modifier" and side == THEIRS:  # part of how good the opponent is
            field = field._replace(lasts="check")
        if key == "opponent_skill":  # unset, there is no opponent
            clears = (*field.clears, "opponent_total")
            field = field._replace(slot=_slot("defender_skill", key), clears=clears)
        yield field


def _fields() -> Iterator[FormField]:
    yield from _side_fields(MINE, "mine")
    yield pick_field(SUPPORT, "mine", _SUPPORT_NUMBERS)
    yield FormField(TwoD6Check.slot("role"), "mine", "check")

    yield from _side_fields(THEIRS, "theirs")
    yield pick_field(RIVAL, "theirs", (*_THEIR_NUMBERS, "opponent_total"))._replace(personal=False)
    yield FormField(
        TwoD6Check.slot("opponent_total"),
        "theirs",
        "roll",
        saved=False,
        clears=_OPPONENT,
        clears_linked=("opponent_special",),
    )
    yield FormField(TwoD6Check.slot("opponent_special"), "theirs", "roll", saved=False)
    # Unset, it is the scene's. Only a link or an old roll can put the two sides in different light.
    their_light = _slot("light", "opponent_light")._replace(default=None)
    yield FormField(their_light, "theirs", "check", personal=True, saved=False)

    yield FormField(TwoD6Check.slot("light"), "scene", "scene", saved=False)
    yield FormField(TwoD6Check.slot("difficulty"), "scene", "scene")


def is_defending(values: Values) -> bool:
    return bool(values["role"] == "defender")


def is_opposed(values: Values) -> bool:
    has_opponent = values["opponent_skill"] is not None or values["opponent_total"] is not None
    return has_opponent or is_defending(values)


def rolls(values: Values, side: str) -> bool:
    """Whether that side throws dice. An attacker always does."""
    return bool(values["defender_rolls"]) or is_defending(values) != (side == MINE)


def _main_side(values: Values) -> str:
    """The side whose fields have no `defender_` before them in the check."""
    is_attacked_here = is_defending(values) and values["opponent_skill"] is not None
    return THEIRS if is_attacked_here else MINE


@cache
def _names(main: str) -> dict[str, str]:
    names = {}
    for side in (MINE, THEIRS):
        for name in (*_SIDE, "light"):
            field = "conditions" if name in tables.CONDITIONS else name
            if side == main:
                names[side + name] = field
            elif name not in _MAIN_ONLY:
                names[side + name] = f"defender_{field}"
    shared = ("role", "difficulty", "opponent_total", "opponent_special", *TwoD6Check.settings)
    return names | {name: name for name in shared}


class TwoD6Form(FormModel):
    typical: ClassVar[Values] = {"attribute": 4, "skill": 3, "difficulty": 14}
    own_numbers = ("attribute", "skill")
    roles: ClassVar[Mapping[str, tuple[str, ...]]] = {
        OWN: _FROM_SKILL,
        SUPPORT: _SUPPORT_NUMBERS,
        RIVAL: tuple(THEIRS + name for name in _FROM_SKILL),
    }
    with_skill = ("untrained",)
    defence: ClassVar[Values] = {"role": "defender"}
    against_remote: ClassVar[Values] = dict.fromkeys(
        ("difficulty", "opponent_skill", "opponent_total")
    )
    further_actions = "extra_actions"
    defence_switch = "defender_rolls"
    called = ("difficulty", "modifier")
    secret = "difficulty"

    def __init__(self) -> None:
        super().__init__(TwoD6Check, _fields())

    def complete(self, values: Values) -> Values:
        values = dict(values)
        if values["opponent_total"] is not None:
            values["opponent_skill"] = None
        if values["opponent_light"] is None:
            values["opponent_light"] = values["light"]
        for side in (MINE, THEIRS):
            if values[side + "untrained"] is None:
                values[side + "untrained"] = values[side + "skill"] == 0
            elif values[side + "untrained"] and values[side + "skill"]:
                values[side + "skill"] = 0
        return values

    def names(self, values: Values) -> Mapping[str, str]:
        return _names(_main_side(values))

    def unused_fields(self, values: Values) -> set[str]:
        unused_fields = {*self._unused_of(values, MINE), *self._unused_of(values, THEIRS)}
        if "support_skill" in unused_fields:
            unused_fields.add(SUPPORT)
        if values["opponent_skill"] is None:
            unused_fields |= {RIVAL, "opponent_light", *(THEIRS + name for name in _SIDE)}
        if values["opponent_total"] is None or not rolls(values, THEIRS):
            unused_fields.add("opponent_special")
        if is_opposed(values):
            unused_fields.add("difficulty")
        # Invalid text in the opponent's skill must stop the roll, so it is never idle.
        return unused_fields - {"opponent_skill"}

    def _unused_of(self, values: Values, side: str) -> Iterator[str]:
        if rolls(values, side):
            unused = {
                "needs_training": not values[side + "untrained"],
                "spell_level": values[side + "activity"] != "magic",
                "support_attribute": not (values[side + "support_skill"] and values["double_roll"]),
            }
            unused_fields = {name for name, is_unused in unused.items() if is_unused}
        else:
            unused_fields = {*_SIDE, "light"} - {"skill", "untrained", "modifier"}
            unused_fields -= {"attribute"} if values["defender_adds_attribute"] else set()
        return (
            side + name
            for name in unused_fields.union(() if side == _main_side(values) else _MAIN_ONLY)
        )

    def orphans(self, values: Values) -> set[str]:
        if values["opponent_skill"] is not None:
            return set()
        # The attribute may be typed before the skill.
        return {"opponent_light", *(THEIRS + name for name in _SIDE)}.difference(_OPPONENT)

    def question(self, values: Values) -> str:
        is_known = values["opponent_skill"] is not None or values["opponent_total"] is not None
        return "attacker" if is_defending(values) and not is_known else ""

    def implied(self, values: Values) -> dict[str, object]:
        return {"passive": values["opponent_total"] is not None and not values["defender_rolls"]}

    def from_check(self, given: Values) -> dict[str, Any]:
        is_spoken = given.get("opponent_total") is not None
        is_here = given.get("defender_skill") is not None and not is_spoken
        defends = given.get("role") == "defender" and (is_here or is_spoken)
        values = self._read_as(given, _names(THEIRS if defends and is_here else MINE))
        values["role"] = "defender" if defends else "attacker"
        if not is_here:
            values |= {THEIRS + name: self.defaults[THEIRS + name] for name in _SIDE}
        elif not rolls(values, MINE):
            values["light"] = values["opponent_light"]
        if not (is_here and rolls(values, THEIRS)) or values["opponent_light"] == values["light"]:
            values["opponent_light"] = None
        for side in (MINE, THEIRS):
            if values[side + "untrained"] == (values[side + "skill"] == 0):
                values[side + "untrained"] = None
        return values

    def against_standing(self, values: Values, standing: int | None, rolls: bool | None) -> Values:
        rolls = values["defender_rolls"] if rolls is None else rolls
        total = None if rolls else standing
        return {**self.against_remote, "opponent_total": total, "defender_rolls": rolls}

    def has_defence(self, check: Check) -> bool:
        assert isinstance(check, TwoD6Check)
        return check.opposed

    def is_hand_over(self, given: Values) -> bool:
        return (
            given.get("role") == "defender" and "opponent_total" in given and "skill" not in given
        )

    def switches(self, given: Values) -> dict[str, object]:
        if given.get("opponent_total") is None:
            return {}
        if given.get("passive") is not None:
            return {"defender_rolls": not given["passive"]}
        they_rolled = given.get("opponent_special") and given.get("role") != "defender"
        return {"defender_rolls": True} if they_rolled else {}

    def refuse_link(self, given: Values) -> None:
        flags = {given.get("passive"), given.get("defender_rolls")}
        if "opponent_total" in given and flags in ({True}, {False}):
            details = {"other": "defender_rolls"}
            raise InvalidCheck("passive", "opposite", "contradicts defender_rolls", details)
