"""What a game provides to the shared code."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import cache
from typing import Generic, NamedTuple, cast

from proba.core.check import CheckT
from proba.core.dice import Faces, accept_faces, roll
from proba.core.form_model import FormModel
from proba.core.offers import Aftermath, Offer
from proba.core.plan import Plan
from proba.core.result import Result
from proba.core.sheet import Sheet


class Game(NamedTuple, Generic[CheckT]):
    check_class: type[CheckT]
    outcomes: tuple[str, ...]  # worst first
    plan: Callable[[CheckT], Plan]
    # Takes the outcome that the plan judged and the faces of each throw, and says why.
    explain: Callable[[CheckT, str, list[Faces]], Result]
    sheet: Sheet[CheckT] = Sheet()
    offers: Callable[[Aftermath[CheckT]], Iterable[Offer]] = lambda after: ()
    own_form: FormModel | None = None  # for a game with sides, a scene or a defence
    hits: tuple[str, ...] = ()  # the outcomes in which an attack gets through

    @property
    def form(self) -> FormModel:
        return self.own_form or _plain_form(cast("Hashable", self.check_class))

    def resolve(self, check: CheckT, dice: object = None) -> Result:
        plan = self.plan(check)
        faces = roll(plan.dice) if dice is None else accept_faces(dice, plan.dice)
        return self.explain(check, plan.judge(faces), plan.split(faces))

    def odds(self, check: CheckT) -> dict[str, Fraction]:
        chances = self.plan(check).odds()
        return {outcome: chances[outcome] for outcome in sorted(chances, key=self.outcomes.index)}


_plain_form = cache(FormModel)
