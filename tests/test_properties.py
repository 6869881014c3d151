from collections import Counter
from fractions import Fraction
from itertools import product

from hypothesis import example, given, settings
from hypothesis import strategies as st

import proba
from proba import registry
from tests import strategies
from tests.soak import times
from tools.bench import WORST_CHECK


@given(strategies.rolls())
def test_lines_sum_to_the_total_and_every_die_is_kept_in_order(roll):
    check, dice = roll
    result = proba.resolve(check, dice)
    assert list(result.dice) == dice
    is_judged = result.outcome != "refused"
    assert result.total == (sum(value for _, value in result.lines) if is_judged else None)


@given(strategies.rolls(strategies.two_d6_checks(("difficulty",))))
def test_an_ordinary_verdict_agrees_with_the_total_shown(roll):
    result = proba.resolve(*roll)
    if result.outcome in ("success", "failure"):
        assert (result.total >= result.target) == (result.outcome == "success")


@given(strategies.checks)
def test_odds_sum_to_one_without_impossible_outcomes(check):
    odds = proba.odds(check)
    assert sum(odds.values()) == 1
    assert all(isinstance(chance, Fraction) and chance > 0 for chance in odds.values())


@settings(max_examples=times(30))
# Eight dice fall in 1.7 million ways, so icepool referees those.
@given(strategies.checks.filter(lambda check: len(strategies.dice_of(check)) <= 6))
@example({**WORST_CHECK, "support_skill": 0})
@example({**WORST_CHECK, "defender_support_skill": 0})
def test_odds_equal_brute_force(check):
    plan = registry.game(check["game"]).plan(registry.as_check(check))
    ways = Counter(map(plan.judge, product(*(range(1, sides + 1) for sides in plan.dice))))
    assert proba.odds(check) == {name: Fraction(n, ways.total()) for name, n in ways.items()}


def chance(check, *outcomes):
    return sum(proba.odds(check).get(outcome, 0) for outcome in outcomes)


@given(
    strategies.two_d6_checks(("difficulty", "defender")),
    st.sampled_from(["skill", "attribute", "luck", "support_skill", "modifier"]),
)
def test_more_skill_never_hurts_in_2d6(check, field):
    better = {**check, field: check[field] + 1}
    if field == "skill":
        better["untrained"] = False
    assert chance(better, "success", "exceptional") >= chance(check, "success", "exceptional")


@given(strategies.d20_attribute_tests)
def test_more_skill_never_hurts_in_d20(check):
    by_rank = [{**check, "rank": rank} for rank in ("none", "skilled", "expert", "master")]
    hits = [chance(ranked, "hit", "superb", "triumph") for ranked in by_rank]
    fumbles = [chance(ranked, "fumble") for ranked in by_rank]
    assert hits == sorted(hits)
    assert fumbles == sorted(fumbles, reverse=True)


@given(strategies.checks)
def test_a_rolled_result_is_what_its_dice_give(check):
    result = proba.resolve(check)
    assert proba.resolve(check, result.dice) == result
