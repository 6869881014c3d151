"""What a game hands to the shared code."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from proba.core.check import Check
from proba.core.dice import Faces, accept_faces, roll
from proba.core.plan import Plan
from proba.core.result import Result

CheckT = TypeVar("CheckT", bound=Check)


@dataclass(frozen=True)
class Game(Generic[CheckT]):
    check_class: type[CheckT]
    outcomes: tuple[str, ...]  # worst first
    plan: Callable[[CheckT], Plan]
    # Takes the outcome that the plan judged and the faces of each throw, and says why.
    explain: Callable[[CheckT, str, list[Faces]], Result]

    def resolve(self, check: CheckT, dice: object = None) -> Result:
        plan = self.plan(check)
        faces = roll(plan.dice) if dice is None else accept_faces(dice, plan.dice)
        return self.explain(check, plan.judge(faces), plan.split(faces))

    def odds(self, check: CheckT) -> dict[str, Fraction]:
        chances = self.plan(check).odds()
        return {outcome: chances[outcome] for outcome in sorted(chances, key=self.outcomes.index)}
