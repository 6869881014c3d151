"""The fields of a d20 test."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

from proba.core.check import Check
from proba.core.errors import InvalidCheck
from proba.core.fields import Choice, Flag, Whole, Wholes
from proba.games.d20 import tables


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class D20Check(Check):
    """An attribute test, or a defence test, which uses `defence` alone.

    With `burned`, `level` is the level before the burn.
    """

    game: ClassVar[str] = "d20"
    settings: ClassVar[tuple[str, ...]] = ("factors", "double_by_multiplying")

    test: Annotated[str, Choice(("attribute", "defence"))] = "attribute"
    level: Annotated[int, Whole(0, 99)] = 10
    bonus: Annotated[int, Whole(-99, 99)] = 0
    rank: Annotated[str, Choice(tables.HIT_FROM)] = "none"
    resisted: Annotated[bool, Flag()] = False
    disadvantage: Annotated[bool, Flag()] = False
    advantage: Annotated[bool, Flag()] = False
    in_combat: Annotated[bool, Flag()] = False
    fumble_range: Annotated[int, Whole(0, 18)] = 0
    burned: Annotated[bool, Flag()] = False
    factors: Annotated[Sequence[int], Wholes(5, Whole(-99, 99))] = tables.ASSUMED_FACTORS
    defence: Annotated[int | None, Whole(0, 99)] = None
    double_by_multiplying: Annotated[bool, Flag()] = False  # bears on a Triumph's damage alone

    def refuse_contradictions(self) -> None:
        if self.test == "defence":
            if self.defence is None:
                raise InvalidCheck("defence", "required", "is required in a defence test")
        elif self.burned and self.level < 1:
            raise InvalidCheck("burned", "needs_one", "needs level 1 or more", {"other": "level"})

    @property
    def effective_level(self) -> int:
        return self.level - self.burned

    @property
    def hindered(self) -> bool:
        return self.resisted or self.disadvantage

    @property
    def is_combat(self) -> bool:
        return self.in_combat or self.is_defence

    @property
    def is_defence(self) -> bool:
        return self.test == "defence"
