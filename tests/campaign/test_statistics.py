from collections import Counter
from dataclasses import replace

import pytest

from proba.campaign.rolls import corrections
from proba.campaign.statistics.fairness import FaceCount, face_counts
from proba.campaign.statistics.totals import statistics
from proba.core.result import Result, Tally
from tests.campaign.play import Play
from tests.fakes import entry, example, stamp
from tests.storage.stores import packed

TEST = {"game": "d20", "level": 14}
CONTEST = {"game": "2d6", "skill": 3, "defender_skill": 1, "defender_rolls": True}
LAYOUTS = {
    "loose": lambda journal: journal,
    "one chunk": packed,
    "a chunk each": lambda journal: tuple(packed([entry])[0] for entry in journal),
}


@pytest.fixture(params=LAYOUTS.values(), ids=LAYOUTS)
def figures(request):
    return lambda play: statistics(request.param(play.campaign.journal))


def faces(summary, character="", own_dice=False):
    return sorted(
        face
        for count in face_counts(summary.faces, character)
        for face, times in enumerate(count.seen, 1)
        for _ in range(times * (count.own_dice == own_dice))
    )


def test_each_die_counts_once_however_often_it_is_judged(figures):
    play = Play(example("d20")).roll(TEST, 3).take("burn", 10).take("pay").correct(TEST)
    play.roll(TEST, 20).take("burn", 19).undo()
    assert faces(figures(play)) == [3, 10, 19, 20]


def test_dice_that_a_correction_adds_count_once_even_if_it_is_undone_and_made_again(figures):
    play, resisted = Play(example("d20")).roll(TEST, 3).take("burn", 18), {**TEST, "resisted": True}
    first = play.roll_id
    play.correct(resisted, 4, 7).undo().roll_id = first
    assert faces(figures(play.correct(resisted))) == [3, 4, 7, 18]


def test_what_the_app_adds_to_the_players_own_dice_is_the_apps(figures):
    play = Play().roll(TEST, 3)
    play.campaign = play.campaign._replace(journal=(replace(play.last, own_dice=True),))
    resisted = play.attempt({**TEST, "resisted": True})
    play.campaign = corrections.correct(
        play.campaign, stamp(), play.roll_id, resisted, (9,)
    ).campaign
    assert (faces(figures(play), own_dice=True), faces(figures(play))) == ([3], [9])


@pytest.mark.parametrize(
    ("role", "mine", "theirs"), [("attacker", [2, 3], [1, 1, 6]), ("defender", [1, 1, 6], [2, 3])]
)
def test_a_die_counts_for_the_one_who_threw_it(figures, role, mine, theirs):
    play = Play(example("2d6"), example("2d6", "rival")).roll({**CONTEST, "role": role}, 2, 3, 1, 1)
    thrower = "rival" if role == "attacker" else "own"
    summary = figures(play.take(f"{thrower}.athletics").take(f"{thrower}.damage", 6))
    assert (faces(summary, "2d6"), faces(summary, "rival")) == (mine, theirs)


def test_outcomes_are_those_that_finally_stood(figures):
    play = Play(example("d20")).roll(TEST, 3).take("burn", 10).take("pay")
    play.roll(TEST, 20).undo().roll(TEST, 1).undo().undo(play.last.id)
    play.roll(TEST, 2).correct({**TEST, "bonus": 30}).undo()
    outcomes = Counter(
        {outcome: times for (_, _, outcome, _), times in figures(play).outcomes.items()}
    )
    assert outcomes == Counter(hit=1, fumble=1, miss=1)


def test_a_coin_is_counted_and_a_die_with_one_side_is_not():
    def thrown(sides):
        return replace(entry(sides), result=Result("open", (Tally("main", (), sides, (1,)),)))

    assert face_counts(statistics((thrown(1), thrown(2))).faces) == [FaceCount(2, False, (1, 0))]
