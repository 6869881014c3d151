"""What decides a 2d6 check."""

from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache

from proba.core.dice import Faces
from proba.core.plan import Plan, Throw
from proba.core.result import Line, nonzero, total_of
from proba.games.two_d6 import tables
from proba.games.two_d6.check import TwoD6Check
from proba.games.two_d6.side import Score, Side

PAIR = (6, 6)


@lru_cache(maxsize=4)  # one roll asks for it several times
def plan(check: TwoD6Check) -> Plan:
    """Three throws: the complementary skill's, the main one and the opposition's."""
    if check.refused:
        return Plan((), lambda: "refused")
    throws = (
        Throw(PAIR if check.rolls_support else (), _support_reader(check), "support"),
        Throw(PAIR, main_side(check).scorer()),
        Throw(PAIR if check.rolls_defence else (), _opposition_reader(check), "defender"),
    )
    is_contest = check.rolls_defence or check.opponent_total is not None
    # Against a total rolled elsewhere, the main roll is the player's even when they defend.
    main_defends = check.defending and check.opponent_total is not None

    def decide(bonus: int, main: Score, other: Score | None) -> str:
        own = _helped(main, bonus)
        if other is None:
            return own.special or "open"
        if is_contest:
            return contest(other, own) if main_defends else contest(own, other)
        return own.special or ("success" if own.total >= other.total else "failure")

    return Plan(throws, decide, lambda bonus, main, other: main.total + bonus)


@lru_cache(maxsize=256)  # the odds ask for each again with every roll of the defender
def _helped(score: Score, bonus: int) -> Score:
    return Score(score.total + bonus, score.special)


def contest(attacker: Score, defender: Score) -> str:
    """The attacker's outcome when both sides have rolled."""
    if attacker.special == "fumble":
        return "fumble"
    if defender.special == "exceptional":
        return "failure"
    if attacker.special == "exceptional":
        return "exceptional"
    if defender.special == "fumble" or attacker.total > defender.total:
        return "success"
    return "failure"


def opposition(check: TwoD6Check, faces: Faces) -> Score | None:
    """What the main roll is up against; None in an open roll."""
    return _opposition_reader(check)(faces)


def _opposition_reader(check: TwoD6Check) -> Callable[[Faces], Score | None]:
    if check.rolls_defence:
        return defender_side(check).scorer()
    return lambda faces: _fixed_opposition(check)


def _fixed_opposition(check: TwoD6Check) -> Score | None:
    if check.defender_skill is not None:
        return Score(total_of(passive_defence(check)))
    if check.opponent_total is not None:
        return Score(check.opponent_total, check.opponent_special)
    return None if check.difficulty is None else Score(check.difficulty)


def passive_defence(check: TwoD6Check) -> tuple[Line, ...]:
    return nonzero(
        attribute=check.defender_attribute if check.defender_adds_attribute else 0,
        skill=check.defender_skill or 0,
        passive=tables.PASSIVE_DEFENCE,
        modifier=check.defender_modifier,
    )


def support_bonus(check: TwoD6Check, faces: Faces) -> int:
    return _support_reader(check)(faces)


def _support_reader(check: TwoD6Check) -> Callable[[Faces], int]:
    if not check.rolls_support:
        return lambda faces: bisect_right(tables.SUPPORT_LEVELS, check.support_skill)
    score = support_side(check).scorer()
    return lambda faces: _rolled_bonus(*score(faces))


def _rolled_bonus(total: int, special: str | None) -> int:
    if special:
        return len(tables.DIFFICULTIES) if special == "exceptional" else 0
    return len(rungs_reached(total))


def rungs_reached(total: int) -> list[str]:
    return [name for difficulty, name in tables.DIFFICULTIES.items() if total >= difficulty]


def modifiers(check: TwoD6Check) -> tuple[Line, ...]:
    return nonzero(
        **{condition: tables.CONDITIONS[condition] for condition in check.conditions},
        **{check.light: tables.LIGHT[check.light]},
        acrobatics=-check.acrobatics,
        extra_actions=check.extra_actions * tables.EXTRA_ACTION,
        modifier=check.modifier,
    )


def main_side(check: TwoD6Check) -> Side:
    return Side(
        nonzero(attribute=check.attribute, skill=check.skill),
        modifiers(check),
        check.luck,
        check.untrained,
        check.luck_on_each_die,
        check.untrained_fumble_by_sum,
    )


def defender_side(check: TwoD6Check) -> Side:
    return Side(
        nonzero(attribute=check.defender_attribute, skill=check.defender_skill or 0),
        nonzero(modifier=check.defender_modifier),
        check.defender_luck,
        check.defender_untrained,
        check.luck_on_each_die,
        check.untrained_fumble_by_sum,
    )


def support_side(check: TwoD6Check) -> Side:
    return Side(nonzero(attribute=check.support_attribute, skill=check.support_skill))
