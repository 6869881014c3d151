import pytest

from proba import InvalidCheck
from proba.core.fields import Whole, Wholes

MODIFIER = Whole(-99, 99)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("\u22123", -3),
        ("\u20132", -2),
        ("- 1", -1),
        (" +4 ", 4),
        ("07", 7),
        ("\uff13", 3),
        ("\uff0d\uff11\uff12", -12),
        ("\u00a05\u3000", 5),
        ("-0", 0),
        ("0" * 30 + "9", 9),
        ("", 42),
        ("  ", 42),
    ],
)
def test_numbers_read_as_meant(typed, meant):
    assert MODIFIER.read("modifier", typed, 42) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "2,5",
        "2.0",
        "1e9",
        "abc",
        "100",
        "-100",
        "1 2",
        "1_0",
        "--1",
        "-",
        "²",
        "½",
        "0x1",
        "9" * 6000,
    ],
    ids=lambda typed: typed[:5],
)
def test_anything_else_is_refused_with_the_range(typed):
    with pytest.raises(InvalidCheck, match="modifier must be a whole number from -99 to 99"):
        MODIFIER.read("modifier", typed, 0)


@pytest.mark.parametrize(
    ("typed", "by", "stepped"),
    [("0", -1, "-1"), ("99", 1, "99"), ("-99", -1, "-99"), ("500", -1, "99"), ("abc", 1, "11")],
)
def test_a_step_stays_in_range(typed, by, stepped):
    assert MODIFIER.step(typed, by, default=10) == stepped


def test_an_empty_item_of_a_list_is_its_own_default():
    assert Wholes(3, MODIFIER).read("factors", ["5", "", "\u22121"], (1, 2, 3)) == (5, 2, -1)
