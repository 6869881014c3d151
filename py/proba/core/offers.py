"""Follow-ups: what a game offers after a roll, and what came of those that were taken."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple

from proba.core.character import Character
from proba.core.check import Check, CheckT
from proba.core.dice import Faces
from proba.core.fields import Slots
from proba.core.result import Result
from proba.core.sheet import Cost


class Step(NamedTuple):
    """A follow-up as it fell."""

    name: str
    result: Result
    check: Check | None = None
    stands: bool = False  # its result takes the place of the roll's
    costs: tuple[Cost, ...] = ()


class Aftermath(NamedTuple, Generic[CheckT]):
    """A roll as it stands now, with the sheets of those who had a seat in it."""

    check: CheckT
    result: Result
    steps: Mapping[str, Result] = {}  # by name
    characters: Mapping[str, Character] = {}  # by seat
    # How far the tested attribute's effective level has moved since the result that stands.
    drift: int = 0


class Action(NamedTuple):
    """An offer whose questions are answered: the dice it needs, and what their faces make."""

    settle: Callable[[Faces], Step]
    dice: tuple[int, ...] = ()
    # Where only the sum matters, a player with real dice may give just that.
    settle_total: Callable[[int], Step] | None = None


class Offer(NamedTuple):
    name: str  # taken once at most
    kind: str  # names its words
    answered: Callable[[Mapping[str, Any]], Action]
    numbers: Mapping[str, int] = {}
    asks: Slots = {}
    seat: str = ""  # whose it is, when both sides may have offers
    reroll: Check | None = None  # the check that it rolls, if known, for the odds
    sets_up: Check | None = None  # the check that it puts on the form
    likely: bool = True  # the result shows it without being opened
    due: bool = False  # the rules call for its dice, so the next faces may be meant for it


def outright(step: Step, **details: Any) -> Offer:
    """An offer with no questions and no dice."""
    details.setdefault("kind", step.name)
    return Offer(step.name, answered=lambda answers: Action(lambda faces: step), **details)
