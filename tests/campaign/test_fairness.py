from random import Random

import pytest

from proba.campaign.statistics.fairness import FaceCount


@pytest.mark.parametrize(
    ("seen", "verdict"),
    [
        ((29, 0, 0, 0, 0, 0), "too_few"),
        ((30, 0, 0, 0, 0, 0), "uneven"),
        ((10, 2, 4, 5, 6, 3), "fair"),
        ((100, 100, 100, 100, 100, 170), "uneven"),
    ],
)
def test_a_small_sample_is_never_called_unfair(seen, verdict):
    assert FaceCount(6, False, seen).verdict == verdict


def test_the_chance_agrees_with_the_chi_squared_table():
    # These counts make 10.6, which five degrees of freedom exceed with a chance of 6.0%.
    count = FaceCount(6, False, (30, 10, 23, 19, 19, 19))
    assert count.chance_if_fair == pytest.approx(0.06, abs=0.002)


def test_fair_dice_are_hardly_ever_called_uneven():
    random = Random(1)
    throws = ([random.randint(1, 6) for _ in range(30)] for _ in range(2000))
    verdicts = [
        FaceCount(6, False, tuple(map(faces.count, range(1, 7)))).verdict for faces in throws
    ]
    assert verdicts.count("uneven") <= 6
