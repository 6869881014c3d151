"""Próba's resolver: roll a check or a formula, judge given dice, or count the odds."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from proba import registry
from proba.core.check import Check
from proba.core.dice import accept_faces
from proba.core.dice import roll as _throw
from proba.core.errors import InvalidCheck
from proba.core.result import Result

__all__ = ["Check", "InvalidCheck", "Result", "odds", "resolve", "roll"]


def resolve(check: Check | Mapping[str, object], dice: Sequence[int] | None = None) -> Result:
    """Judge a check by the natural faces in `dice`, or roll them if none are given.

    The outcome of an opposed check is always the attacker's, whatever its `role`.
    """
    typed = registry.as_check(check)
    return registry.game(typed.game).resolve(typed, dice)


def odds(check: Check | Mapping[str, object]) -> dict[str, Fraction]:
    """The exact chance of each possible outcome, worst first. They sum to 1."""
    typed = registry.as_check(check)
    return registry.game(typed.game).odds(typed)


def roll(formula: str, dice: Sequence[int] | None = None) -> Result:
    """Sum a formula such as "2d6+3" from the faces in `dice`, left to right, or roll them."""
    from proba.core.formula import read_formula

    read = read_formula(formula)
    return read.result(_throw(read.dice) if dice is None else accept_faces(dice, read.dice, "roll"))
