from fractions import Fraction

import pytest

from tests.fakes import TEXT


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (Fraction(0), "0%"),
        (Fraction(1, 400), "<1%"),
        (Fraction(1, 8), "13%"),
        (Fraction(7, 12), "58%"),
        (Fraction(399, 400), ">99%"),
        (Fraction(1), "100%"),
    ],
)
def test_certainty_is_shown_only_when_exact(chance, shown):
    assert TEXT.percent(chance) == shown


def test_a_count_picks_the_plural():
    assert [TEXT("import.saved", count=n) for n in (1, 2)] == [
        "1 saved check",
        "2 saved checks",
    ]


def test_numbers_get_a_true_minus_and_braces_stay_text():
    message = TEXT("problem.whole", field="{low}", low=-9, high=9)
    assert message == "{low} must be a whole number from −9 to 9."
