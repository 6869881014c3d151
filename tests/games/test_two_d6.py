from fractions import Fraction

import pytest

import proba

FACES = {"fumble": [1, 1], "ordinary": [3, 4], "exceptional": [6, 6]}


def check(**fields):
    skill = 0 if fields.get("untrained") else 3
    return {"game": "2d6", "attribute": 4, "skill": skill, **fields}


def roll(*dice, **fields):
    return proba.resolve(check(**fields), dice)


def verdict(*dice, **fields):
    result = roll(*dice, **fields)
    return result.outcome, result.total


def line(result, name):
    return dict(result.lines).get(name)


def reasons(result):
    return {*result.reasons, *(reason for tally in result.tallies for reason in tally.reasons)}


def test_a_total_at_the_difficulty_succeeds_and_one_under_fails():
    assert verdict(3, 4, difficulty=14) == ("success", 14)
    assert verdict(3, 3, difficulty=14) == ("failure", 13)
    assert reasons(roll(3, 4, difficulty=14)) == {"rule.meets_difficulty"}


def test_a_total_may_be_negative():
    assert verdict(1, 2, difficulty=1, modifier=-20) == ("failure", -10)


@pytest.mark.parametrize(
    ("rung", "name", "below"),
    [
        (6, "childs_play", None),
        (10, "easy", "childs_play"),
        (14, "medium", "easy"),
        (18, "hard", "medium"),
        (24, "very_hard", "hard"),
        (30, "nearly_impossible", "very_hard"),
        (36, "impossible", "nearly_impossible"),
    ],
)
def test_an_open_roll_names_the_highest_rung_reached(rung, name, below):
    at, under = roll(3, 4, modifier=rung - 14), roll(3, 4, modifier=rung - 15)
    assert (at.outcome, at.reached, under.reached) == ("open", name, below)


def test_special_results_stand_in_an_open_roll():
    assert [roll(*FACES[kind]).outcome for kind in FACES] == ["fumble", "open", "exceptional"]


def test_two_ones_fumble_whatever_the_total():
    result = roll(1, 1, difficulty=6)
    assert (result.outcome, result.total) == ("fumble", 9)
    assert reasons(result) == {"rule.two_ones", "ruling.fumble_fails"}


def test_two_sixes_succeed_whatever_the_difficulty():
    result = roll(6, 6, difficulty=999)
    assert result.outcome == "exceptional"
    assert reasons(result) == {"rule.two_sixes", "rule.exceptional_succeeds"}


def test_untrained_dice_count_one_less_each_and_are_never_exceptional():
    result = roll(6, 6, untrained=True, difficulty=15)
    assert (result.outcome, result.total, line(result, "untrained")) == ("failure", 14, -2)
    assert reasons(result) == {"rule.untrained_sixes"}


def test_untrained_fumbles_when_both_dice_are_one_or_two():
    assert proba.odds(check(untrained=True))["fumble"] == Fraction(4, 36)
    assert reasons(roll(2, 2, untrained=True)) == {"ruling.untrained_fumble"}


def test_house_rule_untrained_fumble_by_sum():
    house = {"untrained": True, "untrained_fumble_by_sum": True}
    assert proba.odds(check(**house))["fumble"] == Fraction(6, 36)
    assert reasons(roll(1, 3, **house)) == {"house.untrained_fumble"}


def test_a_task_that_needs_training_is_refused_to_the_untrained_even_with_luck():
    result = roll(untrained=True, needs_training=True, luck=3, support_skill=5)
    assert (result.outcome, result.total, result.dice) == ("refused", None, ())
    assert verdict(3, 4, needs_training=True, difficulty=14) == ("success", 14)


def test_the_first_luck_point_only_lifts_the_untrained_penalty():
    assert verdict(1, 1, untrained=True, luck=1) == ("fumble", 6)
    assert verdict(2, 2, untrained=True, luck=1) == ("open", 8)
    assert verdict(5, 6, untrained=True, luck=2) == ("exceptional", 16)
    assert "ruling.luck_lifts_untrained" in reasons(roll(2, 2, untrained=True, luck=1))


def test_luck_rules_out_a_fumble():
    assert verdict(1, 1, luck=1, difficulty=10) == ("success", 10)
    assert "rule.luck_saves" in reasons(roll(1, 1, luck=1))


def test_dice_and_luck_reaching_twelve_are_exceptional_and_a_surplus_counts():
    assert verdict(4, 5, luck=2) == ("open", 18)
    assert verdict(4, 6, luck=2) == ("exceptional", 19)
    assert verdict(4, 6, luck=5) == ("exceptional", 22)
    assert reasons(roll(4, 6, luck=2)) == {"ruling.lucky_twelve"}


def test_house_rule_luck_on_each_die():
    assert verdict(4, 6, luck=1, luck_on_each_die=True) == ("open", 19)
    result = roll(5, 5, luck=1, luck_on_each_die=True)
    assert (result.outcome, result.total) == ("exceptional", 19)
    assert reasons(result) == {"house.luck_on_each_die", "house.lucky_sixes"}


@pytest.mark.parametrize(
    ("fields", "change"),
    [
        ({"conditions": ["no_materials"]}, -1),
        *(
            ({"conditions": [name]}, -2)
            for name in (
                "no_tools",
                "under_attack",
                "interrupted",
                "hidden_object",
                "alerted_target",
            )
        ),
        *(({"conditions": [name]}, -3) for name in ("unfamiliar", "impaired", "watched")),
        *(({"acrobatics": size}, -size) for size in (2, 3, 4)),
        ({"light": "glare"}, -2),
        ({"light": "dim"}, -2),
        ({"light": "dark"}, -4),
        ({"extra_actions": 2}, -6),
        ({"modifier": 2}, +2),
    ],
)
def test_each_modifier_is_a_line_on_the_total(fields, change):
    result = roll(3, 4, **fields)
    assert (result.total, result.lines[-1].value) == (14 + change, change)


def test_modifiers_stack_and_each_condition_counts_once():
    assert roll(3, 4, conditions=["watched", "no_tools", "watched"], light="dim").total == 7


def test_a_defender_who_does_not_roll_stands_at_skill_plus_eight_and_the_modifier():
    defender = {"defender_skill": 4, "defender_modifier": 2, "defender_attribute": 9}
    result = roll(3, 4, defender_luck=5, **defender)
    assert (result.outcome, result.target) == ("success", 14)
    assert verdict(3, 3, **defender) == ("failure", 13)


def test_house_rule_defender_adds_attribute_gives_the_odds_that_its_switch_quotes():
    def wins(**house):
        odds = proba.odds(check(attribute=5, defender_attribute=5, defender_skill=3, **house))
        return round(100 * (odds["success"] + odds["exceptional"]))

    assert (wins(), wins(defender_adds_attribute=True)) == (97, 42)


@pytest.mark.parametrize(
    ("attacker", "defender", "outcome", "reason"),
    [
        ("fumble", "fumble", "fumble", "ruling.attacker_fumble_loses"),
        ("fumble", "ordinary", "fumble", "ruling.attacker_fumble_loses"),
        ("fumble", "exceptional", "fumble", "ruling.attacker_fumble_loses"),
        ("ordinary", "fumble", "success", "ruling.defender_fumble"),
        ("ordinary", "exceptional", "failure", "ruling.defender_exceptional"),
        ("exceptional", "fumble", "exceptional", "rule.exceptional_unstopped"),
        ("exceptional", "ordinary", "exceptional", "rule.exceptional_unstopped"),
        ("exceptional", "exceptional", "failure", "rule.exceptional_stopped"),
    ],
)
@pytest.mark.parametrize("edge", [-50, 50])
def test_special_results_decide_a_contest_whatever_the_totals(
    attacker, defender, outcome, reason, edge
):
    dice = FACES[attacker] + FACES[defender]
    result = roll(*dice, defender_skill=3, defender_rolls=True, defender_modifier=edge)
    assert (result.outcome, result.reasons) == (outcome, (reason,))


def test_a_defender_who_rolls_wins_ties():
    equal = {"defender_attribute": 4, "defender_skill": 3, "defender_rolls": True}
    tie = roll(3, 4, 2, 5, **equal)
    assert (tie.outcome, tie.target, tie.reasons) == ("failure", 14, ("rule.tie",))
    assert roll(3, 4, 2, 4, **equal).outcome == "success"


def test_a_defender_rolls_a_full_check_under_the_same_house_rules():
    defender = {"defender_attribute": 2, "defender_skill": 0, "defender_rolls": True}
    lucky = roll(
        3, 4, 1, 1, defender_luck=2, luck_on_each_die=True, defender_modifier=1, **defender
    )
    assert lucky.target == 2 + 4 + 2 + 1
    clumsy = roll(3, 4, 1, 3, defender_untrained=True, untrained_fumble_by_sum=True, **defender)
    assert clumsy.reasons == ("ruling.defender_fumble",)


def test_when_both_fumble_both_suffer():
    result = roll(1, 1, 1, 1, defender_skill=3, defender_rolls=True, activity="combat")
    assert [effect.name for effect in result.effects] == ["fumble_combat", "defender_fumble"]


def test_the_outcome_is_the_attackers_whatever_the_role():
    assert verdict(3, 4, defender_skill=3, role="defender") == ("success", 14)


def test_against_a_spoken_total_the_dice_are_the_players_own():
    attack, defence = {"defender_rolls": True}, {"defender_rolls": True, "role": "defender"}
    assert verdict(3, 4, opponent_total=13, **attack) == ("success", 14)
    assert verdict(3, 4, opponent_total=14, **attack) == ("failure", 14)
    assert verdict(3, 4, opponent_total=14, **defence) == ("failure", 14)
    assert verdict(3, 4, opponent_total=15, **defence) == ("success", 14)


@pytest.mark.parametrize(
    ("fields", "outcome", "chance"),
    [
        ({}, "success", Fraction(20, 36)),
        ({"passive": None, "defender_rolls": False}, "success", Fraction(20, 36)),
        ({"defender_rolls": True}, "failure", Fraction(14, 36)),
        ({"passive": False}, "failure", Fraction(14, 36)),
        ({"passive": True, "defender_rolls": True}, "success", Fraction(20, 36)),
    ],
)
def test_a_tie_with_a_spoken_total_follows_the_switch_unless_passive_is_given(
    fields, outcome, chance
):
    assert verdict(3, 4, opponent_total=14, **fields) == (outcome, 14)
    assert proba.odds(check(opponent_total=14, **fields))["success"] == chance


@pytest.mark.parametrize(
    ("spoken", "outcome"),
    [
        ({"opponent_total": 10}, "failure"),
        ({"opponent_total": 11}, "success"),
        ({"opponent_total": 20, "opponent_special": "fumble"}, "fumble"),
        ({"opponent_total": 5, "opponent_special": "exceptional"}, "exceptional"),
    ],
)
def test_with_the_switch_off_a_defender_throws_no_dice_against_a_spoken_total(spoken, outcome):
    defence = check(role="defender", **spoken)
    result = proba.resolve(defence)
    assert (result.outcome, result.total, result.dice) == (outcome, 11, ())
    assert proba.odds(defence) == {outcome: 1}
    with pytest.raises(proba.InvalidCheck) as refusal:
        proba.resolve(defence, [3, 4])
    assert refusal.value.field == "dice"


def test_a_defenders_special_result_shows_that_they_rolled():
    assert verdict(3, 4, opponent_total=5, opponent_special="exceptional") == ("failure", 14)
    assert verdict(3, 4, opponent_total=20, opponent_special="fumble") == ("success", 14)


@pytest.mark.parametrize(("bonus", "rung"), list(enumerate([6, 10, 14, 18, 24, 30, 36], start=1)))
def test_the_double_roll_gives_the_bonus_of_the_highest_rung_reached(bonus, rung):
    def earned(total):
        return line(roll(1, 2, 3, 4, support_skill=1, support_attribute=total - 4), "support")

    assert (earned(rung), earned(rung - 1)) == (bonus, bonus - 1)


def test_a_fumbled_first_roll_gives_nothing_and_an_exceptional_one_seven():
    fumbled = roll(1, 1, 3, 4, support_skill=40)
    assert (line(fumbled, "support"), fumbled.outcome, fumbled.effects) == (0, "open", ())
    assert line(roll(6, 6, 3, 4, support_skill=1), "support") == 7


def test_luck_modifiers_and_the_untrained_penalty_leave_the_first_roll_alone():
    for fields in ({"luck": 4}, {"modifier": -9}, {"untrained": True}):
        assert roll(2, 2, 3, 4, support_skill=6, **fields).tallies[0].total == 10


def test_the_bonus_goes_on_the_total_not_on_the_dice():
    assert verdict(6, 6, 3, 4, support_skill=1) == ("open", 21)
    assert verdict(6, 6, 1, 1, support_skill=1) == ("fumble", 16)


def test_without_the_double_roll_the_level_gives_the_bonus():
    results = [roll(3, 4, support_skill=level, double_roll=False) for level in range(16)]
    bonuses = [0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7]
    assert [result.total - 14 for result in results] == bonuses


def test_dice_come_in_the_order_support_own_defender():
    result = roll(1, 2, 3, 4, 5, 6, support_skill=1, defender_skill=1, defender_rolls=True)
    faces = [(tally.name, tally.faces) for tally in result.tallies]
    assert faces == [("support", (1, 2)), ("main", (3, 4)), ("defender", (5, 6))]


@pytest.mark.parametrize(
    "activity", ["knowledge", "athletics", "combat", "persuasion", "craft", "magic", "other"]
)
def test_a_fumbles_effect_goes_by_the_activity(activity):
    assert [effect.name for effect in roll(1, 1, activity=activity).effects] == [
        f"fumble_{activity}"
    ]
    assert activity in roll(1, 1).effects[0].options
    assert roll(1, 2, activity=activity).effects == ()


def test_a_magic_burst_grows_with_the_spell_level():
    (burst,) = roll(1, 1, activity="magic", spell_level=3).effects
    assert dict(burst.numbers) == {"damage_dice": 3, "radius": 9, "resistance": 20}


def test_eight_dice_come_with_each_sides_first_roll_before_its_main_one():
    both = {"support_skill": 1, "defender_support_skill": 4, "defender_light": "dim"}
    result = roll(1, 2, 3, 4, 5, 5, 2, 3, defender_skill=1, defender_rolls=True, **both)
    names = [tally.name for tally in result.tallies]
    assert names == ["support", "main", "defender_support", "defender"]
    assert dict(result.tallies[-1].lines) == {"dice": 5, "skill": 1, "dim": -2, "support": 3}
    assert result.target == 7


def test_a_defender_who_stands_shows_the_sum_and_is_never_refused():
    standing = {"role": "defender", "opponent_total": 9, "passive": True, "luck": 2}
    result = roll(**standing, untrained=True, needs_training=True, modifier=1)
    assert (result.outcome, dict(result.lines)) == ("success", {"passive": 8, "modifier": 1})
    assert result.reasons == ("rule.meets_defence", "rule.stands")


@pytest.mark.parametrize(
    ("fields", "culprit"),
    [
        ({"passive": True}, "passive"),
        ({"passive": True, "opponent_total": 9, "opponent_special": "fumble"}, "opponent_special"),
    ],
)
def test_passive_needs_a_total_and_a_standing_number_has_no_special_result(fields, culprit):
    with pytest.raises(proba.InvalidCheck) as refusal:
        roll(3, 4, **fields)
    assert refusal.value.field == culprit
