import pytest

from proba.campaign.journal.changes import Change
from proba.campaign.refusal import Refusal
from proba.campaign.rolls import follow_ups
from tests.campaign.play import Play
from tests.fakes import example, stamp

TEST = {"game": "d20", "level": 14}
MISS, COMPLICATION, HIT = 3, 10, 16
EASY = {**TEST, "bonus": 10}


@pytest.fixture
def play():
    return Play(example("d20"))


@pytest.mark.parametrize("face", [1, MISS, COMPLICATION, HIT, 20])
def test_any_outcome_may_be_burned_once_and_the_new_result_stands(play, face):
    play.roll(TEST, face).take("burn", 2)
    result = play.thread.final().result
    assert (play.has("strength"), result.outcome, result.total, play.offers) == (13, "miss", 2, {})
    assert play.last.changes == (Change("strength", -1, "d20", "Sigrid", "Strength", 13),)


@pytest.mark.parametrize(("level", "drop"), [(16, 1), (15, 0), (14, 1), (10, 1), (6, 1), (5, 0)])
def test_the_offer_knows_when_the_factor_will_drop(level, drop):
    offer = Play().roll({**TEST, "level": level}, MISS).offers["burn"]
    assert offer.numbers == {"level": level, "lowered": level - 1, "drop": drop, "returned": 0}
    assert offer.reroll.effective_level == level - 1


def test_both_dice_of_a_resisted_test_are_rolled_again(play):
    assert play.roll({**TEST, "resisted": True}, 3, 19).take("burn", 17, 15).last.result.total == 15


def test_there_is_nothing_to_burn_at_level_0_in_a_defence_or_after_a_burn_on_the_form(play):
    assert Play().roll({**TEST, "level": 0}, MISS).offers == {}
    assert list(Play().roll({**TEST, "level": 1}, MISS).offers) == ["burn"]
    assert (
        play.roll({"game": "d20", "test": "defence", "defence": 9, "burned": True}, 20).offers == {}
    )
    assert (play.roll({**TEST, "burned": True}, MISS).offers, play.has("strength")) == ({}, 13)


def test_an_old_offer_burns_from_the_level_that_is_left_now(play):
    old = play.roll(TEST, MISS).roll_id
    play.set("strength", 10).roll_id = old
    assert play.take("burn", 12).last.result.total == 11
    assert play.has("strength") == 9


def test_without_a_character_the_burn_and_the_grit_are_marked_on_paper():
    play = Play().roll(EASY, HIT).take("burn", 2)
    assert play.last.changes == (Change("grit", -3), Change("attribute", -1))


def test_superb_gives_grit_which_a_burn_takes_back(play):
    assert play.roll(EASY, HIT).has("grit") == 8
    assert play.offers["burn"].numbers["returned"] == 3
    assert play.take("burn", 2).has("grit") == 5
    assert play.roll(EASY, HIT).take("burn", HIT).has("grit") == 8


def test_a_gain_stops_at_the_maximum_and_only_that_much_is_taken_back():
    sigrid = example("d20")
    play = Play(sigrid._replace(values={**sigrid.values, "most_grit": 6})).roll(EASY, HIT)
    assert (play.has("grit"), play.last.changes[0].by) == (6, 1)
    assert play.undo().has("grit") == 5


def test_three_grit_turn_a_complication_into_a_hit_and_end_the_offers(play):
    assert list(play.roll(TEST, COMPLICATION).offers) == ["pay", "decline", "burn"]
    assert play.offers["pay"].numbers == {"grit": 3, "held": 5}
    result = play.take("pay").thread.final().result
    assert (result.outcome, result.total, result.effects, result.reasons) == (
        "hit",
        11,
        (),
        ("rule.paid",),
    )
    assert (play.has("grit"), play.offers) == (2, {})


def test_paying_needs_the_grit(play):
    with pytest.raises(Refusal, match="not_enough"):
        play.set("grit", 2).roll(TEST, COMPLICATION).take("pay")


def test_a_complication_after_a_burn_can_still_be_paid_for(play):
    play.roll(EASY | {"bonus": 0}, MISS).take("burn", COMPLICATION).take("pay")
    assert (play.has("grit"), play.has("strength")) == (2, 13)


def test_the_catches_come_only_once_the_player_has_declined(play):
    assert play.roll(TEST, COMPLICATION).last.result.effects[0].options == ()
    assert play.take("decline").last.result.effects[0].options == ("struggle", "tick")
    assert list(play.offers) == ["struggle"]


def test_a_struggle_sets_up_the_same_test_resisted(play):
    play.roll(TEST, MISS).take("burn", COMPLICATION).take("decline")
    check = play.offers["struggle"].sets_up
    assert (check.resisted, check.burned, check.level) == (True, False, 13)
    assert (play.take("struggle").effect, play.offers) == (("struggle", {}), {})


def test_a_triumph_in_combat_gives_one_of_four_and_otherwise_only_the_grit(play):
    rewards = ["double_damage", "double_duration", "ignore_protection", "regain_grit"]
    assert list(play.roll({**EASY, "in_combat": True}, 20).offers) == [*rewards, "burn"]
    assert (play.take("double_damage").offers, play.has("grit")) == ({}, 5)
    assert list(play.roll(EASY, 20).offers) == ["regain_grit", "burn"]
    assert (play.take("regain_grit").offers, play.has("grit")) == ({}, 8)


def test_an_offer_from_a_screen_that_is_out_of_date_is_refused(play):
    seen = play.roll(TEST, COMPLICATION).thread.version
    play.take("burn", COMPLICATION)
    assert "pay" in play.offers
    with pytest.raises(Refusal, match="stale_offer"):
        follow_ups.take_offer(play.campaign, stamp(), play.roll_id, seen, "pay", {}, ())


def test_each_offer_names_its_words_and_keeps_the_check_that_it_judges(play):
    assert [offer.kind for offer in play.roll(TEST, COMPLICATION).offers.values()] == [
        "pay",
        "decline",
        "burn",
    ]
    assert play.take("pay").last.check == play.thread.entry.check
    assert play.roll(TEST, COMPLICATION).take("decline").effect == ("catches", {})
    assert play.roll(TEST, 20).offers["regain_grit"].numbers == {"grit": 3}


def test_a_level_that_has_risen_since_stops_at_the_highest_there_is(play):
    play.set("strength", 10).roll({**TEST, "level": 99}, MISS).set("strength", 14)
    assert play.offers["burn"].reroll.level == 99


def test_a_defence_has_nothing_to_burn(play):
    assert play.roll({"game": "d20", "test": "defence", "defence": 9}, 20).offers == {}
