import subprocess
import sys
from random import Random

import pytest

import proba
from proba.core.formula import Formula, Term, read_formula
from proba.markup.formula import formula_sum


@pytest.mark.parametrize(
    ("formula", "dice", "total", "spelt_out"),
    [
        ("2d6+3", [2, 5], 10, "2 + 5 + 3"),
        ("2K6+1", [6, 6], 13, "6 + 6 + 1"),
        ("t20", [17], 17, ""),
        ("1d8+2d4−1", [8, 1, 3], 11, "8 + 1 + 3 − 1"),
        (" 2 D 6\xa0– d4 ― 1 + 3 ", [1, 2, 4], 1, "1 + 2 − 4 + 2"),
        ("-d4+1", [4], -3, "− 4 + 1"),
        ("２d６＋１", [1, 2], 4, "1 + 2 + 1"),  # noqa: RUF001
        ("100d1000-1", [1000] * 100, 99_999, "100000 − 1"),
        ("5", [], 5, ""),
    ],
)
def test_a_formula_is_the_sum_of_its_terms(formula, dice, total, spelt_out):
    result = proba.roll(formula, dice)
    assert (result.outcome, result.total, list(result.dice)) == ("open", total, dice)
    assert formula_sum(result) == spelt_out


@pytest.mark.parametrize(
    ("formula", "problem", "part"),
    [
        (" ", "empty", None),
        (None, "text", None),
        ("1+" * 50 + "1", "text", None),
        ("60d6+41d4", "formula_dice", None),
        ("9" * 90 + "d6", "formula_dice", None),
        ("d1", "formula_sides", "d1"),
        ("1+d1001", "formula_sides", "d1001"),
        ("2d", "formula_sides", "2d"),
        ("0d6", "formula_count", "0d6"),
        ("2d6 3", "formula_sign", "3"),
        ("2d6+", "formula_end", None),
        ("2*2", "formula_part", "*2"),
        ("2d6*2d6", "formula_part", "*2d6"),
        ("d6/0", "formula_part", "/0"),
        ("4d6 dl", "formula_part", "dl"),
        ("d20 advantage", "formula_part", "advantage"),
        ("d6 [r1]", "formula_part", "[r1]"),
        ("2d6--1", "formula_part", "--1"),
        ("4d6kh3", "formula_part", "kh3"),
        ("d6+dagger", "formula_part", "dagger"),
        ("1.5d6", "formula_part", ".5d6"),
    ],
)
def test_a_bad_formula_names_its_cause(formula, problem, part):
    with pytest.raises(proba.InvalidCheck) as raised:
        proba.roll(formula)
    error = raised.value
    assert (error.field, error.problem, error.details.get("part")) == ("formula", problem, part)


@pytest.mark.parametrize("dice", [[1], [1, 2, 3], [7, 1], [1, 5], [0, 1], [True, 1], "12", 3])
def test_faces_that_the_dice_cannot_show_are_refused(dice):
    with pytest.raises(proba.InvalidCheck) as raised:
        proba.roll("d6+d4", dice)
    assert raised.value.field == "dice"


def test_any_formula_is_read_back_as_written_and_rolls_within_its_reach(seed):
    random = Random(seed)
    for _ in range(200):
        terms = [
            Term(random.randint(1, 9), random.choice([2, 6, 1000]), random.choice([1, -1]))
            for _ in range(random.randint(0, 4))
        ]
        formula = Formula(tuple(terms), random.randint(-2, 2))
        text = formula.written(random.choice("dKt"))
        least, most = formula.reach
        assert read_formula(text) == formula
        assert least <= proba.roll(text).total <= most
        best = [term.sides if term.sign > 0 else 1 for term in terms for _ in range(term.number)]
        assert proba.roll(text, best).total == most


def test_the_library_loads_formulas_only_when_one_is_rolled():
    script = "import sys, proba; print('proba.core.formula' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


@pytest.mark.parametrize(
    ("formula", "dice", "total"),
    [
        ("d66", (3, 5), 35),
        ("2K66+1", (1, 2, 3, 4), 47),
        ("d066", (60,), 60),
        ("d%", (100,), 100),
        ("1d8 + -1", (4,), 3),
        ("2d4+2[Healing]", (1, 2), 5),
        ("d8[fire] + d6[cold]", (1, 2), 3),
        ("2k10+5 Sp", (1, 2), 8),
        ("3d6x10", (1, 2, 3), 60),
        ("3d6 × 10 + 5 gold pieces", (1, 2, 3), 65),
        ("1K6/2", (5,), 2),
        ("4-d6/2", (5,), 2),
    ],
)
def test_tens_and_ones_scales_and_labels(formula, dice, total):
    assert proba.roll(formula, dice).total == total
    assert read_formula(read_formula(formula).written()) == read_formula(formula)
