"""Judging a roll again with the dice that it had."""

import pytest

from proba.campaign.characters import sheets
from proba.campaign.journal import notes
from proba.campaign.journal.ledger import added_up
from proba.campaign.journal.lookup import latest_rolls, rows
from proba.campaign.refusal import Refusal
from proba.campaign.rolls import checks, corrections
from proba.campaign.undo import commands
from tests.campaign.play import refusal
from tests.fakes import TYPICAL, stamp

TEST = {"game": "d20", "level": 14}
SUPERB = {**TEST, "bonus": 10}


def test_a_corrected_member_stays_in_its_group(reka):
    made = stamp()
    reka.campaign = checks.roll(
        reka.campaign, made, [reka.attempt(TYPICAL)] * 2, (1, 2, 3, 4)
    ).campaign
    reka.roll_id = made.id
    reka.correct({**TYPICAL, "modifier": 9})
    assert [row.entry.result.total for row in latest_rolls(reka.campaign.journal)] == [14, 19]
    undone = commands.undo_group(reka.campaign, stamp(), made.id).campaign
    assert [bool(row.undone) for row in latest_rolls(undone.journal)] == [True, True]
    assert [row.entry.result.total for row in latest_rolls(reka.undo().campaign.journal)] == [
        10,
        14,
    ]


def test_correct_keeps_the_dice_and_both_rolls_stay_in_the_history(reka):
    first = reka.roll({**TYPICAL, "luck": 1}, 3, 4).roll_id
    reka.correct({**TYPICAL, "luck": 1, "light": "dim"})
    (action,) = rows(reka.campaign.journal)
    old, new = action.versions
    assert action.main == new
    assert (new.entry.result.dice, new.entry.result.outcome, new.entry.corrects) == (
        (3, 4),
        "failure",
        first,
    )
    assert (old.entry.result.outcome, old.undone.reason) == ("success", "corrected")
    assert reka.has("luck") == 4


def test_undoing_a_correction_gives_the_roll_as_it_was_and_can_be_undone(sigrid):
    first = sigrid.roll(TEST, 9).take("burn", 10).take("pay").roll_id
    was = sigrid.campaign.characters, sigrid.thread.final()
    corrected = sigrid.correct({**TEST, "bonus": 5}).campaign.characters, sigrid.thread.final()
    assert sigrid.thread.last_step == sigrid.thread.entry
    (shown,) = latest_rolls(sigrid.undo().campaign.journal)
    assert (shown.entry.id, (sigrid.campaign.characters, shown.final())) == (first, was)
    (shown,) = latest_rolls(sigrid.undo(shown.redoable.id).campaign.journal)
    assert (sigrid.campaign.characters, shown.final()) == corrected != was


def test_a_burn_is_judged_again_and_a_payment_that_is_not_needed_comes_back(sigrid):
    sigrid.roll(TEST, 9).take("burn", 10).take("pay").correct({**TEST, "bonus": 5})
    assert (sigrid.thread.final().result.dice, sigrid.thread.final().result.total) == ((10,), 15)
    assert (sigrid.has("grit"), sigrid.has("strength"), sigrid.offers) == (5, 13, {})
    step = (entry for entry in sigrid.campaign.journal if entry.step == sigrid.thread.entry.step)
    net = added_up(change for entry in step for change in entry.changes)
    assert [(change.pool, change.by) for change in net if change.by] == [("grit", 3)]


def test_a_burn_is_judged_again_at_the_level_of_its_time(sigrid):
    first = sigrid.roll(TEST, 3).take("burn", 18).roll_id
    sigrid.set("strength", 5).roll_id = first
    final = sigrid.correct({**TEST, "bonus": 1}).thread.final()
    assert (final.check.level, sigrid.has("strength")) == (14, 5)


def test_a_burn_gets_only_the_die_that_it_lacks_and_keeps_it(sigrid):
    resisted = {**TEST, "resisted": True}
    sigrid.roll(TEST, 3).take("burn", 18).correct(resisted, 4, 7)
    assert sigrid.correct(TEST).thread.final().result.dice == (18,)
    sigrid.correct(resisted)
    assert (sigrid.thread.entry.result.dice, sigrid.thread.final().result.dice) == ((3, 4), (18, 7))


def test_dice_that_an_undone_correction_added_are_still_its_rolls(sigrid):
    resisted, first = {**TEST, "resisted": True}, sigrid.roll(TEST, 17).roll_id
    sigrid.correct(resisted, 2).take("burn", 5, 6).undo().roll_id = first
    assert sigrid.take("burn").last.result.dice == (5,)
    sigrid.correct(resisted)
    assert (sigrid.thread.entry.result.dice, sigrid.thread.final().result.dice) == ((17, 2), (5, 6))


MAGIC = {**TYPICAL, "activity": "magic", "spell_level": 2}


def test_a_burst_and_its_resistance_keep_their_dice_and_their_answers(reka):
    reka.roll(MAGIC, 1, 1).take("own.damage", 2, 5)
    reka.take("own.resist", 6, 5, attribute=3, skill=2, luck=1)
    burst, resistance = reka.correct({**MAGIC, "spell_level": 3}, 4).thread.follow_ups
    assert (burst.result.dice, resistance.result.dice) == ((2, 5, 4), (6, 5))
    assert (resistance.check.skill, resistance.check.difficulty, reka.has("luck")) == (2, 20, 4)


def test_a_burst_that_a_correction_took_away_has_the_same_dice_when_it_is_due_again(reka):
    reka.roll(MAGIC, 1, 1).take("own.damage", 2, 5).correct(TYPICAL).take("own.magic")
    assert reka.take("own.damage", spell_level=2).last.result.dice == (2, 5)
    assert [step.name for step in reka.correct({**TYPICAL, "skill": 1}).thread.follow_ups] == [
        "own.magic",
        "own.damage",
    ]


def test_a_burst_that_was_given_as_a_total_keeps_it(reka):
    reka.roll(MAGIC, 1, 1).take("own.damage", total=9).correct({**MAGIC, "skill": 1})
    assert reka.thread.follow_ups[0].result.total == 9


def test_a_correction_keeps_the_note_and_the_name_of_the_check(reka):
    named = reka.attempt(TYPICAL)
    cast = {"own": named.cast["own"]._replace(label="Lock")}
    made = stamp()
    reka.campaign = checks.roll(reka.campaign, made, [named._replace(cast=cast)], (3, 4)).campaign
    reka.campaign, reka.roll_id = (
        notes.write_note(reka.campaign, stamp(), made.id, "vault").campaign,
        made.id,
    )
    thread = reka.correct({**TYPICAL, "skill": 1}).thread
    assert (thread.note, thread.entry.at("own").label) == ("vault", "Lock")


def test_correct_rolls_only_the_dice_that_are_now_missing(reka):
    six_dice = {
        **TYPICAL,
        "difficulty": None,
        "support_skill": 2,
        "defender_skill": 1,
        "defender_rolls": True,
    }
    reka.roll(TYPICAL, 3, 4)
    assert corrections.missing_dice(reka.campaign, reka.roll_id, reka.attempt(six_dice)) == (
        6,
        6,
        6,
        6,
    )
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
    assert reka.undo().has("luck") == 5


def test_a_gain_that_a_correction_adds_stays_before_a_typed_amount_when_a_step_is_undone(sigrid):
    step = sigrid.roll(TEST, 16).set("grit", 2).step("grit", -1).last.id
    assert sigrid.correct(SUPERB).has("grit") == 1
    assert sigrid.undo(step).has("grit") == 2


def test_a_payment_from_before_a_lower_maximum_can_be_judged_again(sigrid):
    spent = sigrid.roll(TEST, 10).roll_id
    sigrid.step("grit", 1).take("pay").edit(sheets.edit_character, "most_grit", 1)
    assert sigrid.correct({**TEST, "bonus": 1}).has("grit") == 1
    assert (sigrid.thread.entry.corrects, sigrid.thread.follow_ups[0].name) == (spent, "pay")


def test_a_correction_does_not_make_up_for_a_gain_that_the_maximum_cut(sigrid):
    sigrid.campaign = sheets.edit_character(sigrid.campaign, "d20", "most_grit", 5)
    assert sigrid.roll(SUPERB, 16).set("grit", 2).correct({**SUPERB, "bonus": 9}).has("grit") == 2


def test_a_correction_cannot_give_a_side_the_others_dice(reka):
    contest = {"game": "2d6", "defender_skill": 1, "defender_rolls": True}
    reka.roll(contest, 1, 2, 5, 6)
    assert refusal(reka.correct, {**contest, "role": "defender"}) == ("swaps_dice", {})
