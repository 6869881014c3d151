import pytest

from proba.table import commands, corrections, rolling, sheets
from proba.table.refusal import Refusal
from proba.table.threads import find_thread, latest_rolls, threads
from tests.fakes import TYPICAL, attempt, example, stamp
from tests.table.play import Play

TEST = {"game": "d20", "level": 14}
SUPERB = {**TEST, "bonus": 10}


@pytest.fixture
def reka():
    return Play(example("2d6"), example("2d6", "rival"))


@pytest.fixture
def sigrid():
    return Play(example("d20"))


def test_undo_gives_back_what_a_roll_and_its_follow_ups_cost_and_stays_in_the_history(sigrid):
    sigrid.roll(TEST, 3).take("burn", 10).take("pay").undo()
    assert (sigrid.has("grit"), sigrid.has("strength"), sigrid.offers) == (5, 14, {})
    assert [(row.entry.kind, bool(row.undone)) for row in threads(sigrid.table.journal)] == [
        ("undo", False),
        ("step", True),
        ("step", True),
        ("roll", True),
    ]


def test_undoing_a_follow_up_takes_the_later_ones_along_and_reopens_the_offer(sigrid):
    burn = sigrid.roll(TEST, 3).take("burn", 10).last.id
    sigrid.take("pay").undo(burn)
    assert (sigrid.has("grit"), sigrid.has("strength"), list(sigrid.offers)) == (5, 14, ["burn"])
    assert sigrid.take("burn", 16).undo().has("strength") == 14


def test_undo_is_refused_when_what_was_gained_has_been_spent(sigrid):
    sigrid.roll(SUPERB, 16).set("grit", 2)
    with pytest.raises(Refusal, match="not_enough"):
        sigrid.undo()
    assert sigrid.set("grit", 3).undo().has("grit") == 0


def test_nothing_is_undone_twice_and_an_undo_is_not_undone(reka):
    undo = reka.roll({**TYPICAL, "luck": 1}, 3, 4).undo().last.id
    for entry_id in (reka.roll_id, undo):
        with pytest.raises(Refusal, match="already_undone"):
            reka.undo(entry_id)


def test_a_cleared_roll_is_gone(reka):
    reka.table = commands.clear_history(reka.roll(TYPICAL, 3, 4).table)
    with pytest.raises(Refusal, match="gone"):
        reka.undo()


def test_what_is_given_back_stops_at_the_maximum(reka):
    assert reka.roll({**TYPICAL, "luck": 3}, 3, 4).set("luck", 4).undo().has("luck") == 5


def test_a_deleted_character_gets_their_luck_back_too(reka):
    reka.table = sheets.delete_character(reka.roll({**TYPICAL, "luck": 3}, 3, 4).table, "2d6")
    assert sheets.restore_character(reka.undo().table, "2d6").character("2d6").points == {"luck": 5}


def test_a_group_is_undone_as_one_from_any_of_its_rolls(reka):
    before = reka.roll(TYPICAL, 6, 6).roll_id
    attempts = [attempt({**TYPICAL, "luck": 1}, one) for one in reka.table.characters]
    reka.table = rolling.roll(reka.table, stamp(), attempts, (1, 2, 3, 4)).table
    group = latest_rolls(reka.table.journal)
    assert [row.entry.result.dice for row in group] == [(1, 2), (3, 4)]
    reka.undo(group[1].entry.id)
    assert [bool(row.undone) for row in latest_rolls(reka.table.journal)] == [True, True]
    assert (reka.has("luck"), reka.has("luck", 1)) == (5, 5)
    assert not find_thread(reka.table.journal, before).undone


def test_a_corrected_member_stays_in_its_group(reka):
    made = stamp()
    reka.table = rolling.roll(reka.table, made, [reka.attempt(TYPICAL)] * 2, (1, 2, 3, 4)).table
    reka.roll_id = made.id
    reka.correct({**TYPICAL, "modifier": 9})
    assert [row.entry.result.total for row in latest_rolls(reka.table.journal)] == [14, 19]
    assert all(row.undone for row in latest_rolls(reka.undo().table.journal))


def test_correct_keeps_the_dice_and_both_rolls_stay_in_the_history(reka):
    first = reka.roll({**TYPICAL, "luck": 1}, 3, 4).roll_id
    reka.correct({**TYPICAL, "luck": 1, "light": "dim"})
    new, old = threads(reka.table.journal)
    assert (new.entry.result.dice, new.entry.result.outcome, new.entry.corrects) == (
        (3, 4),
        "failure",
        first,
    )
    assert (old.entry.result.outcome, old.undone.reason) == ("success", "corrected")
    assert (reka.has("luck"), reka.undo().has("luck")) == (4, 5)


def test_correct_first_undoes_the_follow_ups(sigrid):
    sigrid.roll(TEST, 9).take("burn", 10).take("pay").correct({**TEST, "bonus": 5})
    assert (sigrid.last.result.total, sigrid.has("grit"), sigrid.has("strength")) == (15, 5, 14)
    assert list(sigrid.offers) == ["burn"]


def test_correct_rolls_only_the_dice_that_are_now_missing(reka):
    six_dice = {
        **TYPICAL,
        "difficulty": None,
        "support_skill": 2,
        "defender_skill": 1,
        "defender_rolls": True,
    }
    reka.roll(TYPICAL, 3, 4)
    assert corrections.missing_dice(reka.last, reka.attempt(six_dice)) == (6, 6, 6, 6)
    assert reka.correct(six_dice, 1, 2, 5, 6).last.result.dice == (1, 2, 3, 4, 5, 6)


def test_correcting_back_and_forth_cannot_fish_for_a_new_die(sigrid):
    resisted = {**TEST, "resisted": True}
    assert sigrid.roll(resisted, 17, 2).correct(TEST).last.result.dice == (17,)
    assert sigrid.correct(resisted).last.result.dice == (17, 2)


def test_a_refused_check_has_no_dice_to_keep_and_can_lose_none(reka):
    refused = {"game": "2d6", "untrained": True, "needs_training": True}
    assert reka.roll(refused).correct(TYPICAL, 3, 4).last.result.total == 14
    assert reka.correct(refused).correct(TYPICAL).last.result.dice == (3, 4)


@pytest.mark.parametrize(
    "more", [{"luck": 2}, {"defender_luck": 1}, {"luck": 0, "defender_luck": 1}]
)
def test_correct_cannot_add_luck_but_may_drop_it(reka, more):
    contest = {
        **TYPICAL,
        "difficulty": None,
        "defender_skill": 1,
        "defender_rolls": True,
        "luck": 1,
    }
    reka.roll(contest, 1, 2, 3, 4)
    with pytest.raises(Refusal, match="adds_points"):
        reka.correct(contest | more)
    assert reka.correct(contest | {"luck": 0}).has("luck") == 5


def test_a_correction_that_is_still_superb_does_not_need_the_grit_in_hand(sigrid):
    assert sigrid.roll(SUPERB, 16).set("grit", 0).correct({**SUPERB, "bonus": 9}).has("grit") == 0


def test_a_correction_costs_no_luck_again_when_the_sheet_is_full(reka):
    reka.roll({**TYPICAL, "luck": 2}, 3, 4).set("luck", 5).correct(
        {**TYPICAL, "luck": 2, "skill": 1}
    )
    assert reka.has("luck") == 5
    assert reka.correct({**TYPICAL, "luck": 1}).has("luck") == 5
