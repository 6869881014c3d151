"""The odds against icepool, through a model that shares no code or table with the resolver."""

from fractions import Fraction

import icepool
from hypothesis import given, settings

import proba
from tests import strategies
from tests.soak import times

PENALTIES = {"no_materials": 1, "unfamiliar": 3, "impaired": 3, "watched": 3}
DARKNESS = {"normal": 0, "glare": 2, "dim": 2, "dark": 4}
CONTEST = {
    "fumble": {"fumble": "fumble", "plain": "fumble", "exceptional": "fumble"},
    "plain": {"fumble": "success", "plain": None, "exceptional": "failure"},
    "exceptional": {"fumble": "exceptional", "plain": "exceptional", "exceptional": "failure"},
}


def as_odds(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


def two_dice(base, luck=0, untrained=False, each_die=False, by_sum=False):
    def read(first, second):
        if untrained and luck == 0:
            fumble = first + second <= 4 if by_sum else first <= 2 and second <= 2
            return base + first + second - 2, "fumble" if fumble else "plain"
        points = luck - 1 if untrained else luck
        dice = first + second + points * (2 if each_die else 1)
        if dice == 2:
            return base + dice, "fumble"
        great = first + points >= 6 and second + points >= 6 if each_die else dice >= 12
        return base + dice, "exceptional" if great else "plain"

    return icepool.map(read, icepool.d6, icepool.d6)


def support(check, side):
    level = check[f"{side}support_skill"]
    if level == 0:
        return 0
    if not check["double_roll"]:
        return min(max(level // 2, 1), 7)

    def bonus(total, kind):
        rungs = sum(total >= rung for rung in (6, 10, 14, 18, 24, 30, 36))
        return {"fumble": 0, "exceptional": 7, "plain": rungs}[kind]

    return two_dice(check[f"{side}support_attribute"] + level).map(bonus, star=True)


def whole_roll(check, side=""):
    own = {name.removeprefix(side): value for name, value in check.items() if name.startswith(side)}
    house = check["luck_on_each_die"], check["untrained_fumble_by_sum"]
    penalty = sum(PENALTIES.get(condition, 2) for condition in set(own["conditions"]))
    penalty += DARKNESS[own["light"]] + own["acrobatics"] + 3 * own["extra_actions"]
    base = own["attribute"] + own["skill"] + own["modifier"] - penalty
    return icepool.map(
        lambda roll, bonus: (roll[0] + bonus, roll[1]),
        two_dice(base, own["luck"], own["untrained"], *house),
        support(check, side),
        star=False,
    )


def standing(check, side=""):
    attribute = check[f"{side}attribute"] * check["defender_adds_attribute"]
    return attribute + check[f"{side}skill"] + 8 + check[f"{side}modifier"]


def two_d6_model(check):
    stands = check.get("passive") and check["role"] == "defender"
    if check["untrained"] and check["needs_training"] and not stands:
        return icepool.Die(["refused"])
    own = whole_roll(check)

    def contest(attack, defence):
        return CONTEST[attack[1]][defence[1]] or (
            "success" if attack[0] > defence[0] else "failure"
        )

    target = check.get("difficulty")
    if "opponent_total" in check:
        spoken = icepool.Die([(check["opponent_total"], check.get("opponent_special") or "plain")])
        sides = (spoken, own) if check["role"] == "defender" else (own, spoken)
        if not check["passive"]:
            return icepool.map(contest, *sides, star=False)
        own, target = (spoken, standing(check)) if stands else (own, check["opponent_total"])
    if "defender_skill" in check:
        if check["defender_rolls"]:
            return icepool.map(contest, own, whole_roll(check, "defender_"), star=False)
        target = standing(check, "defender_")

    def against_target(total, kind):
        if kind != "plain":
            return kind
        return "open" if target is None else "success" if total >= target else "failure"

    return own.map(against_target, star=True)


def d20_model(check):
    if check.get("test") == "defence":
        return (icepool.d20 <= check["defence"]).map({True: "defended", False: "struck"})
    edge = check["advantage"] - (check["resisted"] or check["disadvantage"])
    die = {1: icepool.d20.highest(2), 0: icepool.d20, -1: icepool.d20.lowest(2)}[edge]
    level = check["level"] - check["burned"]
    added = check["bonus"] + check["factors"][sum(level >= step for step in (6, 10, 14, 16))]
    complications = {"none": range(10, 15), "skilled": range(10, 12)}.get(check["rank"], ())

    def read(face):
        if face == 20:
            return "triumph"
        if face <= check["fumble_range"] + (check["rank"] != "master"):
            return "fumble"
        if face + added in complications:
            return "complication"
        return "miss" if face + added <= 9 else "hit" if face + added <= 24 else "superb"

    return die.map(read)


@settings(max_examples=times(150))
@given(strategies.two_d6_checks())
def test_2d6_odds_match_icepool(check):
    assert proba.odds(check) == as_odds(two_d6_model(check))


@given(strategies.d20_attribute_tests | strategies.d20_defence_tests)
def test_d20_odds_match_icepool(check):
    assert proba.odds(check) == as_odds(d20_model(check))
