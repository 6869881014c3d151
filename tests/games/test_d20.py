import pytest

import proba


def roll(*dice, **fields):
    return proba.resolve({"game": "d20", **fields}, dice)


@pytest.mark.parametrize(
    ("rank", "complications"),
    [("none", 5), ("skilled", 2), ("expert", 0), ("master", 0)],
)
def test_the_total_is_read_on_the_skills_row(rank, complications):
    row = [roll(10, rank=rank, bonus=total - 10).outcome for total in range(-1, 27)]
    hits = 15 - complications
    assert row == ["miss"] * 11 + ["complication"] * complications + ["hit"] * hits + ["superb"] * 2


def test_a_natural_one_fumbles_whatever_the_total():
    result = roll(1, bonus=30)
    assert (result.outcome, result.total, result.reasons) == ("fumble", 31, ("rule.natural_one",))


def test_a_natural_twenty_is_a_triumph_only():
    assert roll(20, bonus=-30).outcome == "triumph"
    result = roll(20, bonus=5)
    assert (result.outcome, result.reasons) == ("triumph", ("ruling.triumph_only",))


def test_a_masters_natural_one_is_read_by_its_total():
    assert roll(1, rank="master").outcome == "miss"
    result = roll(1, rank="master", bonus=9)
    assert (result.outcome, result.reasons) == ("hit", ("ruling.masters_one",))


@pytest.mark.parametrize(
    ("rank", "widened", "highest"),
    [("none", 0, 1), ("expert", 2, 3), ("master", 0, 0), ("master", 2, 2), ("none", 18, 19)],
)
def test_the_fumble_range_widens_and_a_master_narrows_it(rank, widened, highest):
    outcomes = [roll(die, rank=rank, fumble_range=widened).outcome for die in range(1, 21)]
    assert [outcome == "fumble" for outcome in outcomes] == [die <= highest for die in range(1, 21)]


def test_the_factor_changes_at_levels_6_10_14_and_16():
    factors = [roll(10, level=level).total - 10 for level in range(18)]
    assert factors == [-2] * 6 + [-1] * 4 + [0] * 4 + [1] * 2 + [2] * 2


def test_the_player_may_set_the_factors_which_are_then_not_called_assumed():
    own = roll(10, level=16, factors=[0, 1, 2, 3, 7])
    assert (own.total, own.tallies[0].reasons) == (17, ())
    assert roll(10, level=16).tallies[0].reasons == ("ruling.assumed_factor",)


@pytest.mark.parametrize(
    ("flags", "kept", "dropped"),
    [
        (["resisted"], 5, 1),
        (["disadvantage"], 5, 1),
        (["resisted", "disadvantage"], 5, 1),
        (["advantage"], 17, 0),
    ],
)
def test_disadvantage_keeps_the_lower_die_and_advantage_the_higher(flags, kept, dropped):
    result = roll(5, 17, **dict.fromkeys(flags, True))
    assert (result.total, result.dice, result.tallies[0].dropped) == (kept, (5, 17), (dropped,))


def test_of_two_equal_dice_only_one_is_dropped():
    assert roll(8, 8, resisted=True).tallies[0].dropped == (1,)


def test_advantage_and_disadvantage_cancel_without_stacking():
    result = roll(12, advantage=True, resisted=True, disadvantage=True)
    assert (result.total, result.tallies[0].reasons) == (12, ("ruling.cancelled",))


def test_the_reroll_after_a_burn_uses_the_factor_one_level_lower():
    assert roll(10, level=14, burned=True).total == 10
    assert roll(10, level=15, burned=True).total == 11


def test_a_defence_holds_at_or_under_the_number_and_has_no_specials():
    outcomes = [roll(die, test="defence", defence=12).outcome for die in range(1, 21)]
    assert outcomes == ["defended"] * 12 + ["struck"] * 8


def test_a_defence_ignores_the_other_fields():
    result = roll(12, test="defence", defence=12, bonus=5, resisted=True, level=0, burned=True)
    assert (result.outcome, result.total, result.effects) == ("defended", 12, ())


def test_a_triumph_in_combat_offers_one_of_four():
    (effect,) = roll(20, in_combat=True).effects
    assert effect.options == (
        "double_damage",
        "double_duration",
        "ignore_protection",
        "regain_grit",
    )


@pytest.mark.parametrize(
    ("die", "bonus", "name"), [(20, 0, "triumph"), (19, 6, "superb"), (10, 0, "complication")]
)
def test_triumph_superb_and_complication_are_worth_three_grit(die, bonus, name):
    assert roll(die, bonus=bonus).effects == ((name, (("grit", 3),), ()),)


def test_a_fumble_in_combat_points_to_the_books_table():
    assert roll(1, in_combat=True).effects[0].name == "fumble_in_combat"
    assert roll(1).effects[0].name == "fumble"
