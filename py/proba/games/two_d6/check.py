"""The fields of a 2d6 check."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

from proba.core.check import Check
from proba.core.errors import InvalidCheck
from proba.core.fields import Choice, Choices, Flag, Whole
from proba.games.two_d6 import tables

Level = Annotated[int, Whole(0, 99)]
Modifier = Annotated[int, Whole(-99, 99)]
Switch = Annotated[bool, Flag()]
Conditions = Annotated[Sequence[str], Choices(tables.CONDITIONS)]
Light = Annotated[str, Choice(tables.LIGHT)]
Acrobatics = Annotated[int, Choice(tables.ACROBATICS)]
ExtraActions = Annotated[int, Whole(0, 9)]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class TwoD6Check(Check):
    """A skill check. Unprefixed fields are the attacker's when `defender_skill` is given."""

    game: ClassVar[str] = "2d6"
    settings: ClassVar[tuple[str, ...]] = (
        "defender_rolls",
        "double_roll",
        "luck_on_each_die",
        "untrained_fumble_by_sum",
        "defender_adds_attribute",
    )
    implied_flags: ClassVar[tuple[str, ...]] = ("passive",)

    attribute: Level = 0
    skill: Level = 0
    luck: Level = 0
    difficulty: Annotated[int | None, Whole(1, 999)] = None
    untrained: Switch = False
    needs_training: Switch = False

    conditions: Conditions = ()
    light: Light = "normal"
    acrobatics: Acrobatics = 0
    extra_actions: ExtraActions = 0
    modifier: Modifier = 0

    support_skill: Level = 0
    support_attribute: Level = 0

    defender_skill: Annotated[int | None, Whole(0, 99)] = None
    defender_attribute: Level = 0
    defender_luck: Level = 0
    defender_untrained: Switch = False
    defender_conditions: Conditions = ()
    defender_light: Light = "normal"
    defender_acrobatics: Acrobatics = 0
    defender_extra_actions: ExtraActions = 0
    defender_modifier: Modifier = 0
    defender_support_skill: Level = 0
    defender_support_attribute: Level = 0

    role: Annotated[str, Choice(("attacker", "defender"))] = "attacker"
    opponent_total: Annotated[int | None, Whole(-999, 999)] = None
    opponent_special: Annotated[str | None, Choice(("exceptional", "fumble"))] = None
    passive: Annotated[bool | None, Flag()] = None  # as given; the rules read `is_passive`

    activity: Annotated[str | None, Choice(tables.ACTIVITIES)] = None
    spell_level: Annotated[int, Whole(1, 20)] = 1

    defender_rolls: Switch = False
    double_roll: Switch = True
    luck_on_each_die: Switch = False
    untrained_fumble_by_sum: Switch = False
    defender_adds_attribute: Switch = False

    def refuse_contradictions(self) -> None:
        for field, other in (
            ("difficulty", "defender_skill"),
            ("opponent_total", "difficulty"),
            ("opponent_total", "defender_skill"),
        ):
            if getattr(self, field) is not None and getattr(self, other) is not None:
                raise InvalidCheck(field, "excludes", f"cannot go with {other}", {"other": other})
        for field, other in (("untrained", "skill"), ("defender_untrained", "defender_skill")):
            if getattr(self, field) and getattr(self, other):
                raise InvalidCheck(field, "needs_zero", f"needs {other} 0", {"other": other})
        for field in ("opponent_special", "passive"):
            if getattr(self, field) and self.opponent_total is None:
                details = {"other": "opponent_total"}
                raise InvalidCheck(field, "needs", "needs opponent_total", details)
        if self.opponent_special and self.passive and not self.defending:
            details = {"other": "passive"}
            raise InvalidCheck("opponent_special", "excludes", "cannot go with passive", details)

    def settled(self) -> Mapping[str, object]:
        return {**vars(self), "passive": self.is_passive}

    def to_dict(self) -> dict[str, object]:
        fields = super().to_dict()
        if self.passive is None:
            fields.pop("passive", None)
        elif self._implies_passive:
            fields["passive"] = self.passive
        return fields

    @property
    def is_passive(self) -> bool:
        """Whether the check is against a spoken total, and the defender does not roll."""
        return self._implies_passive if self.passive is None else self.passive

    @property
    def _implies_passive(self) -> bool:
        if self.opponent_total is None or self.defender_rolls:
            return False
        # Only a defender who rolled can have a special result.
        return self.defending or not self.opponent_special

    @property
    def refused(self) -> bool:
        return self.untrained and self.needs_training and not self.stands

    @property
    def opposed(self) -> bool:
        return self.defender_skill is not None or self.opponent_total is not None

    @property
    def defending(self) -> bool:
        """Whether the player is on the defender's side of an opposed check."""
        return self.opposed and self.role == "defender"

    @property
    def is_combat(self) -> bool:
        return self.activity == "combat"

    @property
    def rolls_defence(self) -> bool:
        return self.defender_skill is not None and self.defender_rolls

    @property
    def stands(self) -> bool:
        """Whether the player defends against a spoken total with skill + 8, and rolls no dice."""
        return self.is_passive and self.defending

    @property
    def is_contest(self) -> bool:
        """Whether both sides roll, here or elsewhere."""
        return self.rolls_defence or (self.opponent_total is not None and not self.is_passive)

    @property
    def rolls_support(self) -> bool:
        return self.support_skill > 0 and self.double_roll and not self.stands
