from dataclasses import replace
from random import Random

import pytest

from proba.core.result import Result, Tally
from proba.table.fairness import FaceCount, count_faces
from tests.fakes import entry, example
from tests.table.play import Play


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


def test_each_die_counts_once_however_often_it_is_judged():
    test = {"game": "d20", "level": 14}
    play = Play(example("d20")).roll(test, 3).take("burn", 10).take("pay").correct(test)
    journal = (
        play.roll(test, 20)
        .take("burn", 20)
        .undo()
        .roll({"game": "2d6", "defender_skill": 1}, 1, 6)
        .table.journal
    )
    own = replace(play.last, own_dice=True)
    assert count_faces((*journal, own)) == [
        FaceCount(6, False, (1, 0, 0, 0, 0, 1)),
        FaceCount(6, True, (1, 0, 0, 0, 0, 1)),
        FaceCount(20, False, tuple((3, 10, 20, 20).count(face) for face in range(1, 21))),
    ]


def test_a_coin_is_counted_and_a_die_with_one_side_is_not():
    def thrown(sides):
        return replace(entry(1), result=Result("open", (Tally("main", (), sides, (1,)),)))

    assert count_faces(map(thrown, (1, 2))) == [FaceCount(2, False, (1, 0))]
