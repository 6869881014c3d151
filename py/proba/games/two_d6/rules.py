"""What decides a 2d6 check."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from proba.core.dice import Faces
from proba.core.plan import Plan, Throw
from proba.core.result import Line, nonzero, total_of
from proba.games.two_d6 import tables
from proba.games.two_d6.check import TwoD6Check
from proba.games.two_d6.side import Score, Side

PAIR = (6, 6)


class Support(NamedTuple):
    """One side's complementary skill. With `skill` 0 there is none."""

    attribute: int = 0
    skill: int = 0
    double_roll: bool = False

    @property
    def dice(self) -> tuple[int, ...]:
        return PAIR if self.skill and self.double_roll else ()

    @property
    def side(self) -> Side:
        return Side(nonzero(attribute=self.attribute, skill=self.skill))

    def reader(self) -> Callable[[Faces], int]:
        """Return the function from this skill's faces, if it has any, to the bonus."""
        if not self.dice:
            return lambda faces: bisect_right(tables.SUPPORT_LEVELS, self.skill)
        score = self.side.scorer()
        return lambda faces: _rolled_bonus(*score(faces))


@lru_cache(maxsize=4)  # one roll asks for it several times
def plan(check: TwoD6Check) -> Plan:
    """Four throws: a complementary roll and a main roll for each side. Any may have no dice."""
    if check.refused:
        return Plan((), lambda: "refused")
    first, their_first = main_support(check), defender_support(check)
    throws = (
        Throw(first.dice, first.reader(), "support", _helped),
        Throw(() if check.stands else PAIR, _main_reader(check)),
        Throw(their_first.dice, their_first.reader(), "defender_support", _helped),
        Throw(PAIR if check.rolls_defence else (), _opposition_reader(check), "defender"),
    )
    judge = contest if check.is_contest else against_number
    # Against a total rolled elsewhere, the main roll is the player's even when they defend.
    main_defends = check.defending and check.opponent_total is not None

    def decide(main: Score, other: Score | None) -> str:
        if other is None:
            return main.special or "open"
        return judge(other, main) if main_defends else judge(main, other)

    return Plan(throws, decide, lambda main, other: main.total)


def _helped(bonus: int, score: Score | None) -> Score | None:
    return score and Score(score.total + bonus, score.special)


def against_number(attacker: Score, target: Score) -> str:
    """The attacker's outcome against a difficulty, or a defender who does not roll."""
    return attacker.special or ("success" if attacker.total >= target.total else "failure")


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


def _main_reader(check: TwoD6Check) -> Callable[[Faces], Score]:
    if check.stands:
        return lambda faces: Score(total_of(standing_lines(check)))
    return main_side(check).scorer()


def opposition(check: TwoD6Check, support_faces: Faces, faces: Faces) -> Score | None:
    """What the main roll is up against, given the defender's faces; None in an open roll."""
    bonus = defender_support(check).reader()(support_faces)
    return _helped(bonus, _opposition_reader(check)(faces))


def _opposition_reader(check: TwoD6Check) -> Callable[[Faces], Score | None]:
    if check.rolls_defence:
        return defender_side(check).scorer()
    return lambda faces: _fixed_opposition(check)


def _fixed_opposition(check: TwoD6Check) -> Score | None:
    if check.defender_skill is not None:
        return Score(total_of(standing_lines(check)))
    if check.opponent_total is not None:
        return Score(check.opponent_total, check.opponent_special)
    return None if check.difficulty is None else Score(check.difficulty)


def standing_lines(check: TwoD6Check) -> tuple[Line, ...]:
    """The sum of the defender who does not roll, whether that is the player or their opponent."""
    attribute, skill, modifier = (
        (check.attribute, check.skill, check.modifier)
        if check.stands
        else (check.defender_attribute, check.defender_skill or 0, check.defender_modifier)
    )
    return passive_defence(attribute if check.defender_adds_attribute else 0, skill, modifier)


def passive_defence(attribute: int, skill: int, modifier: int = 0) -> tuple[Line, ...]:
    return nonzero(
        attribute=attribute, skill=skill, passive=tables.PASSIVE_DEFENCE, modifier=modifier
    )


def _rolled_bonus(total: int, special: str | None) -> int:
    if special:
        return len(tables.DIFFICULTIES) if special == "exceptional" else 0
    return len(rungs_reached(total))


def rungs_reached(total: int) -> list[str]:
    return [name for difficulty, name in tables.DIFFICULTIES.items() if total >= difficulty]


def modifiers(
    conditions: Sequence[str], light: str, acrobatics: int, extra_actions: int, modifier: int
) -> tuple[Line, ...]:
    return nonzero(
        **{condition: tables.CONDITIONS[condition] for condition in conditions},
        **{light: tables.LIGHT[light]},
        acrobatics=-acrobatics,
        extra_actions=extra_actions * tables.EXTRA_ACTION,
        modifier=modifier,
    )


def main_side(check: TwoD6Check) -> Side:
    return Side(
        nonzero(attribute=check.attribute, skill=check.skill),
        modifiers(
            check.conditions, check.light, check.acrobatics, check.extra_actions, check.modifier
        ),
        check.luck,
        check.untrained,
        check.luck_on_each_die,
        check.untrained_fumble_by_sum,
    )


def defender_side(check: TwoD6Check) -> Side:
    return Side(
        nonzero(attribute=check.defender_attribute, skill=check.defender_skill or 0),
        modifiers(
            check.defender_conditions,
            check.defender_light,
            check.defender_acrobatics,
            check.defender_extra_actions,
            check.defender_modifier,
        ),
        check.defender_luck,
        check.defender_untrained,
        check.luck_on_each_die,
        check.untrained_fumble_by_sum,
    )


def main_support(check: TwoD6Check) -> Support:
    if check.stands:
        return Support()
    return Support(check.support_attribute, check.support_skill, check.rolls_support)


def defender_support(check: TwoD6Check) -> Support:
    if not check.rolls_defence:
        return Support()
    return Support(
        check.defender_support_attribute, check.defender_support_skill, check.double_roll
    )
