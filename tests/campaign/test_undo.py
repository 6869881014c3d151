"""Undoing and redoing rolls, follow-ups and changes by hand."""

from itertools import permutations

import pytest

from proba.campaign import bin
from proba.campaign.characters import sheets, traits
from proba.campaign.journal.lookup import find_thread, latest_rolls
from proba.campaign.refusal import Refusal
from proba.campaign.rolls import checks, follow_ups
from tests.campaign.play import refusal, threads
from tests.fakes import TYPICAL, attempt, example, stamp

TEST = {"game": "d20", "level": 14}
SUPERB = {**TEST, "bonus": 10}


def test_undo_gives_back_what_a_roll_and_its_follow_ups_cost_and_stays_in_the_history(sigrid):
    sigrid.roll(TEST, 3).take("burn", 10).take("pay").undo()
    assert (sigrid.has("grit"), sigrid.has("strength"), sigrid.offers) == (5, 14, {})
    assert [(row.entry.kind, bool(row.undone)) for row in threads(sigrid.campaign.journal)] == [
        ("undo", False),
        ("step", True),
        ("step", True),
        ("roll", True),
    ]


def test_undoing_a_follow_up_takes_the_later_ones_along_and_reopens_the_offer(sigrid):
    burn = sigrid.roll(TEST, 3).take("burn", 10).last.id
    sigrid.take("pay").undo(burn)
    assert (sigrid.has("grit"), sigrid.has("strength"), list(sigrid.offers)) == (5, 14, ["burn"])
    assert sigrid.take("burn").last.result.dice == (10,)
    assert sigrid.undo().has("strength") == 14


def test_the_players_own_dice_can_be_given_again_after_an_undo(sigrid):
    offer = sigrid.roll(TEST, 3).roll_id, sigrid.roll_id, "burn", {}
    sigrid.campaign = follow_ups.take_offer(
        sigrid.campaign, stamp(), *offer, (2,), own_dice=True
    ).campaign
    assert sigrid.undo(sigrid.last.id).take("burn", 12).last.result.dice == (12,)


def test_a_burn_is_refunded_while_its_attribute_is_in_the_bin(sigrid):
    made, burned = stamp(), sigrid.roll(TEST, 3).take("burn", 4).campaign
    sigrid.campaign = traits.remove_trait(burned, made, "d20", "attributes", "strength")
    sigrid.campaign = bin.put_back(sigrid.undo().campaign, stamp(), made.id)
    assert sigrid.has("strength") == 14


def test_a_spend_from_before_a_new_maximum_comes_back_only_once_that_is_undone(reka):
    older = reka.roll({**TYPICAL, "luck": 3}, 3, 4).roll_id
    lowered = reka.edit(sheets.edit_character, "most_luck", 3).last.id
    assert reka.roll({**TYPICAL, "luck": 1}, 3, 4).undo(older).has("luck") == 1
    assert reka.undo().has("luck") == 2
    assert reka.undo(lowered).campaign.characters[0] == example("2d6")


def test_undoing_a_gain_that_has_been_spent_stops_at_nothing_and_redo_is_exact(sigrid):
    assert sigrid.roll(SUPERB, 16).step("grit", -6).undo().has("grit") == 0
    assert sigrid.undo(sigrid.last.id).has("grit") == 2


def test_nothing_is_undone_twice_and_an_undo_can_be_undone_again_and_again(reka):
    undo = reka.roll({**TYPICAL, "luck": 1}, 3, 4).undo().last.id
    assert refusal(reka.undo) == ("already_undone", {})
    for luck in (4, 5, 4, 5):
        reka.undo(reka.last.id)
        assert (reka.has("luck"), bool(reka.thread.undone)) == (luck, luck == 5)
    assert reka.undo(undo).has("luck") == 4
    assert refusal(reka.undo, undo) == ("already_undone", {})


def test_steps_are_redone_in_the_order_that_they_were_made(sigrid):
    burn = sigrid.roll(TEST, 3).take("burn", 10).last.id
    unpaid = sigrid.undo(sigrid.take("pay").last.id).last.id
    unburned = sigrid.undo(burn).last.id
    assert refusal(sigrid.undo, unpaid) == ("moved_on", {})
    for expected in (unburned, unpaid):
        assert sigrid.thread.redoable.id == expected
        sigrid.undo(expected)
    assert (sigrid.has("grit"), sigrid.has("strength"), sigrid.thread.redoable) == (2, 13, None)


def test_a_follow_up_cannot_be_redone_once_another_has_been_taken(sigrid):
    unpaid = sigrid.roll(TEST, 10).take("pay").undo(sigrid.last.id).last.id
    assert refusal(sigrid.take("decline").undo, unpaid) == ("moved_on", {})


@pytest.mark.parametrize("lowered_first", [True, False])
def test_undo_stays_within_a_lowered_maximum(reka, lowered_first):
    steps = [
        lambda: reka.edit(sheets.edit_character, "most_luck", 3),
        lambda: reka.roll({**TYPICAL, "luck": 1}, 3, 4),
    ]
    for step in steps if lowered_first else reversed(steps):
        step()
    assert reka.undo().has("luck") == 3


def test_a_cleared_roll_is_gone(reka):
    reka.campaign = bin.clear_history(reka.roll(TYPICAL, 3, 4).campaign, stamp())
    with pytest.raises(Refusal, match="gone"):
        reka.undo()


def test_what_is_given_back_stops_at_the_maximum(reka):
    assert reka.roll({**TYPICAL, "luck": 3}, 3, 4).step("luck", 2).undo().has("luck") == 5


def test_a_spend_from_before_a_typed_amount_gives_nothing_back(reka):
    assert reka.roll({**TYPICAL, "luck": 3}, 3, 4).set("luck", 4).undo().has("luck") == 4


def test_a_deleted_character_gets_their_luck_back_too(reka):
    made = stamp()
    reka.campaign = sheets.delete_character(
        reka.roll({**TYPICAL, "luck": 3}, 3, 4).campaign, made, "2d6"
    )
    assert bin.put_back(reka.undo().campaign, stamp(), made.id).character("2d6").points == {
        "luck": 5
    }


def test_a_group_is_undone_as_one_from_any_of_its_rolls(reka):
    before = reka.roll(TYPICAL, 6, 6).roll_id
    attempts = [
        attempt({**TYPICAL, "luck": 1}, character) for character in reka.campaign.characters
    ]
    reka.campaign = checks.roll(reka.campaign, stamp(), attempts, (1, 2, 3, 4)).campaign
    group = latest_rolls(reka.campaign.journal)
    assert [row.entry.result.dice for row in group] == [(1, 2), (3, 4)]
    reka.undo(group[1].entry.id)
    assert [bool(row.undone) for row in latest_rolls(reka.campaign.journal)] == [True, True]
    assert (reka.has("luck"), reka.has("luck", 1)) == (5, 5)
    assert not find_thread(reka.campaign.journal, before).undone
    assert (reka.undo(reka.last.id).has("luck"), reka.has("luck", 1)) == (4, 4)


def test_a_refill_can_be_undone_after_the_spend_that_it_made_up_for(reka):
    refill = reka.roll({**TYPICAL, "luck": 2}, 3, 4).set("luck", 5).last.id
    unspent = reka.undo().last.id
    assert reka.undo(refill).has("luck") == 5
    assert reka.undo(unspent).has("luck") == 3


@pytest.mark.parametrize("lowered_at", range(4))
def test_spends_and_a_lowered_maximum_undone_in_any_order_give_all_back(reka, lowered_at):
    made = []
    for at, luck in enumerate((1, 2, 1, 0)):
        if at == lowered_at:
            made.append(reka.edit(sheets.edit_character, "most_luck", 4).last.id)
        made += [reka.roll({**TYPICAL, "luck": luck}, 3, 4).roll_id] if luck else []
    played = reka.campaign
    for order in permutations(made):
        reka.campaign = played
        for entry_id in order:
            reka.undo(entry_id)
        assert reka.campaign.characters[0] == example("2d6")
