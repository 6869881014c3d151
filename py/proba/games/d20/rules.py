"""What decides a d20 test."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial

from proba.core.dice import Faces
from proba.core.plan import Plan, Throw
from proba.core.result import Line, nonzero, total_of
from proba.games.d20 import tables
from proba.games.d20.check import D20Check


def plan(check: D20Check) -> Plan:
    if check.test == "defence":
        return Plan((Throw((20,), min),), partial(defence_outcome, check), int)
    dice = (20,) if check.advantage == check.hindered else (20, 20)
    throws = (Throw(dice, partial(kept_die, check)),)
    return Plan(throws, partial(attribute_outcome, check), lambda die: total_of(lines(check, die)))


def kept_die(check: D20Check, faces: Faces) -> int:
    return max(faces) if check.advantage else min(faces)


def factor(check: D20Check, level: int) -> int:
    return factor_at(check.factors, level)


def factor_at(factors: Sequence[int], level: int) -> int:
    return factors[bisect_right(tables.FACTOR_LEVELS, level)]


def highest_fumble(check: D20Check) -> int:
    """The highest natural die that fumbles; 0 when none does."""
    return 1 + check.fumble_range - (check.rank == "master")


def lines(check: D20Check, die: int) -> tuple[Line, ...]:
    return (
        Line("die", die),
        Line("factor", factor(check, check.effective_level)),
        *nonzero(bonus=check.bonus),
    )


def attribute_outcome(check: D20Check, die: int) -> str:
    if die == 20:
        return "triumph"
    if die <= highest_fumble(check):
        return "fumble"
    total = total_of(lines(check, die))
    if total >= tables.SUPERB_FROM:
        return "superb"
    if total >= tables.HIT_FROM[check.rank]:
        return "hit"
    return "complication" if total >= tables.COMPLICATION_FROM else "miss"


def defence_outcome(check: D20Check, die: int) -> str:
    return "defended" if die <= (check.defence or 0) else "struck"
