import dataclasses
import pickle
import re
import subprocess
import sys
from collections.abc import Collection
from enum import Enum

import pytest

import proba
from proba.games.d20 import D20Check
from proba.games.two_d6 import TwoD6Check
from proba.registry import as_check
from tests.fakes import TYPICAL
from tools.paths import ROOT


def refusal(check, dice=None):
    with pytest.raises(proba.InvalidCheck) as caught:
        proba.resolve(check, dice)
    return caught.value


def test_a_typed_check_and_a_mapping_give_the_same():
    typed = TwoD6Check(attribute=4, skill=3, difficulty=14)
    assert proba.resolve(typed, [3, 4]) == proba.resolve(TYPICAL, [3, 4])
    assert proba.odds(typed) == proba.odds(TYPICAL)
    assert typed.to_dict() == TYPICAL


def test_a_typed_check_follows_the_switch_against_a_spoken_total():
    standing = TwoD6Check(skill=3, opponent_total=11, role="defender")
    result = proba.resolve(standing)
    assert (result.outcome, result.total, result.dice) == ("success", 11, ())
    assert standing.to_dict() == {
        "game": "2d6",
        "skill": 3,
        "opponent_total": 11,
        "role": "defender",
    }


def test_an_omitted_passive_still_follows_after_replace_and_a_given_one_stays():
    spoken = dataclasses.replace(TwoD6Check(), opponent_total=7)

    def tie(check, **changes):
        return proba.resolve(dataclasses.replace(check, **changes), [3, 4]).outcome

    assert tie(spoken) == tie(spoken, opponent_total=None, difficulty=7) == "success"
    assert tie(spoken, defender_rolls=True) == "failure"
    assert tie(spoken, opponent_special="exceptional") == "failure"
    assert tie(TwoD6Check(opponent_total=7, passive=True), defender_rolls=True) == "success"
    assert tie(TwoD6Check(passive=False), opponent_total=7) == "failure"


def test_checks_are_equal_when_passive_comes_to_the_same():
    omitted, on, off = (
        TwoD6Check(opponent_total=7, passive=passive) for passive in (None, True, False)
    )
    assert (omitted == on, hash(omitted) == hash(on), omitted == off) == (True, True, False)


@pytest.mark.parametrize("passive", [None, False, True])
@pytest.mark.parametrize("defender_rolls", [False, True])
@pytest.mark.parametrize(
    "side", [{}, {"role": "defender"}, {"role": "defender", "opponent_special": "fumble"}]
)
def test_a_spoken_total_comes_back_from_its_mapping_and_from_storage(passive, defender_rolls, side):
    check = TwoD6Check(opponent_total=7, passive=passive, defender_rolls=defender_rolls, **side)
    is_passive = not defender_rolls if passive is None else passive
    for again in (as_check(check.to_dict()), TwoD6Check.from_stored(check.to_stored())):
        assert (again, again.is_passive) == (check, is_passive)
    assert check.to_stored().get("passive") is (True if is_passive else None)


def test_a_typed_check_is_valid_and_frozen():
    with pytest.raises(proba.InvalidCheck, match="level must be a whole number from 0 to 99"):
        D20Check(level=100)
    with pytest.raises(dataclasses.FrozenInstanceError):
        D20Check().level = 100


def test_none_means_absent():
    assert proba.odds({**TYPICAL, "luck": None, "double_roll": None}) == proba.odds(TYPICAL)


def test_the_callers_mapping_is_left_alone():
    check = dict(TYPICAL)
    proba.resolve(check)
    assert check == TYPICAL


@pytest.mark.parametrize(
    ("fields", "culprit"),
    [
        ({"game": None}, "game"),
        ({"game": ["2d6"]}, "game"),
        ({"skill": "3"}, "skill"),
        ({"skill": 3.0}, "skill"),
        ({"skill": 10**5000}, "skill"),
        ({"difficulty": 0}, "difficulty"),
        ({"double_roll": "no"}, "double_roll"),
        ({"acrobatics": False}, "acrobatics"),
        ({"conditions": "no_tools"}, "conditions"),
        ({"conditions": [["no_tools"]]}, "conditions"),
        ({"level": 10}, "level"),
        ({7: 1}, "7"),
        ({"opponent_total": 12}, "opponent_total"),
        ({"difficulty": None, "defender_skill": 1, "opponent_total": 12}, "opponent_total"),
        ({"opponent_special": "fumble"}, "opponent_special"),
        (
            {"difficulty": None, "defender_skill": 1, "defender_untrained": True},
            "defender_untrained",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_field_is_named(fields, culprit):
    assert refusal({**TYPICAL, **fields}).field == culprit


@pytest.mark.parametrize("factors", [[1, 2, 3, 4], [0, 0, 0, 0, 100], [0, 0, 0, 0, True], "12345"])
def test_factors_are_five_numbers(factors):
    assert refusal({"game": "d20", "factors": factors}).field == "factors"


@pytest.mark.parametrize(
    "dice", [[], [3, 4, 5], [0, 3], [3, True], [3, 4.0], "34", 7, {3, 4}, {3: 1, 4: 1}]
)
def test_bad_dice_are_named(dice):
    assert refusal(TYPICAL, dice).field == "dice"


@pytest.mark.parametrize("check", [None, "2d6", [("game", "2d6")], {}])
def test_a_check_without_a_game_is_refused(check):
    assert refusal(check).field == "game"


def test_the_error_is_a_value_error_that_can_cross_processes():
    error = pickle.loads(pickle.dumps(refusal({**TYPICAL, "luck": -1})))
    assert isinstance(error, ValueError)
    assert (error.field, str(error)) == ("luck", "luck must be a whole number from 0 to 99")


def test_the_library_needs_only_the_standard_library_and_loads_no_view():
    script = (
        "import sys, proba; proba.odds({'game': '2d6'}); proba.odds({'game': 'd20'}); "
        "print(*sys.modules)"
    )
    run = [sys.executable, "-S", "-c", script]
    loaded = subprocess.check_output(run, cwd=ROOT / "py", text=True).split()
    assert "proba.games.d20.rules" in loaded
    assert not [name for name in loaded if re.match(r"proba\..*(markup|ui|view|form)\b", name)]


class Integer:
    """Like one of numpy's: no `int`, though it can stand for one."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


class Array(Collection):
    """Like numpy's: it has items in order, and is no `Sequence`."""

    def __init__(self, *values):
        self.items = [*map(Integer, values)]

    def __len__(self):
        return len(self.items)

    def __iter__(self):
        return iter(self.items)

    def __contains__(self, item):
        return item in self.items


def foreign(value):
    if isinstance(value, list):
        return [*map(foreign, value)]
    if isinstance(value, str):
        return Enum("Id", {"MEMBER": value}, type=str).MEMBER
    return Integer(value)


@pytest.mark.parametrize(
    ("check", "dice"),
    [
        ({**TYPICAL, "light": "dim", "acrobatics": 2, "conditions": ["watched"]}, [3, 4]),
        ({**TYPICAL, "activity": "magic", "spell_level": 2}, [1, 1]),
        ({"game": "d20", "rank": "expert", "level": 3, "factors": [1, 2, 3, 4, 5]}, [12]),
        ({"game": "d20", "test": "defence", "defence": 9}, [9]),
    ],
)
def test_enum_members_and_foreign_integers_come_out_plain(check, dice):
    given = {name: foreign(value) for name, value in check.items()}
    # An enum member equals its value, so only `repr` tells them apart.
    assert repr(as_check(given)) == repr(as_check(check))
    assert repr(proba.resolve(given, foreign(dice))) == repr(proba.resolve(check, dice))
    assert proba.odds(given) == proba.odds(check)


def test_dice_and_factors_may_be_arrays():
    result = proba.resolve({"game": "d20", "factors": Array(1, 2, 3, 4, 5)}, Array(12))
    assert (result.dice, result.total) == ((12,), 15)


def test_a_foreign_integer_has_the_same_limits():
    assert refusal({**TYPICAL, "skill": Integer(100)}).field == "skill"
    assert refusal({**TYPICAL, "acrobatics": Integer(1)}).field == "acrobatics"
    assert refusal(TYPICAL, [3, Integer(7)]).field == "dice"
