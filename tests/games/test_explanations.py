"""Each reason is given exactly when its rule has decided something."""

import pytest

import proba
from proba import registry
from proba.core.result import Effect, Line, Tally
from proba.games.two_d6.tables import ACTIVITIES

SPOKEN = {"opponent_total": 7, "defender_rolls": True}


def reasons(check, dice):
    result = proba.resolve(check, dice)
    return " ".join(
        [*(reason for tally in result.tallies for reason in tally.reasons), *result.reasons]
    )


@pytest.mark.parametrize(
    ("check", "dice", "expected"),
    [
        ({"untrained": True, "needs_training": True}, (), "rule.refused"),
        ({}, (3, 4), "ruling.open"),
        ({"difficulty": 2}, (1, 1), "rule.two_ones ruling.fumble_fails"),
        ({"difficulty": 3}, (1, 1), "rule.two_ones"),
        ({"difficulty": 12}, (6, 6), "rule.two_sixes"),
        ({"difficulty": 13}, (6, 6), "rule.two_sixes rule.exceptional_succeeds"),
        ({"difficulty": 7, "role": "defender"}, (3, 4), "rule.meets_difficulty"),
        ({"defender_skill": 0}, (4, 4), "rule.meets_defence"),
        ({"defender_skill": 0, "role": "defender"}, (4, 4), "rule.meets_defence"),
        (
            {"defender_skill": 1, "defender_adds_attribute": True},
            (3, 4),
            "house.defender_adds_attribute",
        ),
        (
            {"difficulty": 2, "support_skill": 1, "double_roll": False},
            (3, 4),
            "rule.support_by_level",
        ),
        ({"difficulty": 2, "support_skill": 1}, (3, 4, 3, 4), ""),
        ({"difficulty": 2, "support_skill": 1}, (1, 1, 3, 4), "ruling.support_fumble"),
        ({"difficulty": 2, "support_skill": 1}, (6, 6, 3, 4), "ruling.support_exceptional"),
        (SPOKEN, (3, 4), "rule.tie"),
        ({**SPOKEN, "opponent_special": "fumble"}, (3, 4), "ruling.defender_fumble"),
        (
            {**SPOKEN, "opponent_special": "fumble", "role": "defender"},
            (3, 4),
            "ruling.attacker_fumble_loses",
        ),
    ],
)
def test_2d6_reasons(check, dice, expected):
    assert reasons({"game": "2d6", **check}, dice) == expected


@pytest.mark.parametrize(
    ("check", "dice", "expected"),
    [
        ({"advantage": True}, (3, 4), "ruling.keep_higher"),
        ({"resisted": True}, (3, 4), "ruling.keep_lower"),
        ({"burned": True, "level": 11}, (3,), "rule.burned"),
        ({}, (20,), "rule.natural_twenty"),
        ({"fumble_range": 1}, (2,), "rule.fumble_range"),
        ({}, (19,), ""),
        ({"bonus": 1}, (19,), "ruling.high_hit"),
        ({"bonus": 6}, (19,), ""),
    ],
)
def test_d20_reasons(check, dice, expected):
    assert reasons({"game": "d20", **check}, dice) == expected


def test_a_defence_test_is_one_die_against_the_number():
    result = proba.resolve({"game": "d20", "test": "defence", "defence": 0}, [1])
    tally = Tally("main", (Line("die", 1),), 20, (1,))
    assert result == proba.Result("struck", (tally,), 0, reasons=("rule.defence",))


def test_an_attribute_test_names_its_terms_and_its_target():
    result = proba.resolve({"game": "d20", "rank": "skilled", "in_combat": True}, [20])
    assert result.tallies == (Tally("main", (Line("die", 20), Line("factor", 0)), 20, (20,)),)
    assert (result.target, result.effects[0].name) == (12, "triumph_in_combat")


def test_each_of_several_sums_has_its_name_and_kind_of_die():
    result = proba.resolve({"game": "2d6", "support_skill": 1, "defender_skill": 1}, (1, 2, 3, 4))
    assert [(tally.name, tally.sides) for tally in result.tallies] == [
        ("support", 6),
        ("main", 6),
        ("defender", 0),
    ]


def test_a_fumble_elsewhere_loses_and_its_effect_is_left_to_that_side():
    result = proba.resolve(
        {"game": "2d6", "opponent_total": 99, "opponent_special": "fumble"}, (1, 2)
    )
    assert (result.outcome, result.effects) == (
        "success",
        (Effect("opponent_fumble", options=ACTIVITIES),),
    )


def test_the_odds_come_worst_first():
    assert list(proba.odds({"game": "2d6", "difficulty": 7})) == [
        "fumble",
        "failure",
        "success",
        "exceptional",
    ]


@pytest.mark.parametrize(
    ("check", "totals"),
    [
        ({"game": "2d6", "skill": 3, "support_skill": 4, "double_roll": False}, range(7, 18)),
        ({"game": "d20", "bonus": 3}, range(4, 24)),
        ({"game": "d20", "test": "defence", "defence": 5, "bonus": 3}, range(1, 21)),
    ],
)
def test_the_spread_has_every_total_that_can_be_rolled(check, totals):
    spread = registry.game(check["game"]).plan(registry.as_check(check)).spread()
    assert (sorted(total for total, _ in spread), sum(spread.values())) == (list(totals), 1)


@pytest.mark.parametrize(
    ("check", "problem", "details", "message"),
    [
        (
            {"game": "d20", "test": "defence"},
            "required",
            {},
            "defence is required in a defence test",
        ),
        (
            {"game": "d20", "level": 0, "burned": True},
            "needs_one",
            {"other": "level"},
            "burned needs level 1 or more",
        ),
        (
            {"game": "2d6", "difficulty": 9, **SPOKEN},
            "excludes",
            {"other": "difficulty"},
            "opponent_total cannot go with difficulty",
        ),
        (
            {"game": "2d6", "skill": 1, "untrained": True},
            "needs_zero",
            {"other": "skill"},
            "untrained needs skill 0",
        ),
        (
            {"game": "2d6", "opponent_special": "fumble"},
            "needs",
            {"other": "opponent_total"},
            "opponent_special needs opponent_total",
        ),
    ],
)
def test_a_contradiction_has_a_code_its_details_and_words(check, problem, details, message):
    with pytest.raises(proba.InvalidCheck) as caught:
        proba.odds(check)
    assert (caught.value.problem, caught.value.details, str(caught.value)) == (
        problem,
        details,
        message,
    )


@pytest.mark.parametrize("dice", [[3], "34", 34])
def test_the_wrong_number_of_dice_says_how_many_are_needed(dice):
    with pytest.raises(
        proba.InvalidCheck, match=r"^dice must be a list of 2 for this check$"
    ) as caught:
        proba.resolve({"game": "2d6"}, dice)
    assert (caught.value.problem, caught.value.details) == ("dice_count", {"size": 2})


def test_with_no_dice_given_they_are_rolled_and_a_refused_check_has_no_totals():
    assert len(proba.resolve({"game": "2d6"}).dice) == 2
    refused = registry.as_check({"game": "2d6", "untrained": True, "needs_training": True})
    assert registry.game("2d6").plan(refused).spread() == {}
