"""What the commands write into the journal, beside the amounts."""

from dataclasses import replace

import pytest

from proba.campaign.characters import sheets, traits
from proba.campaign.journal.changes import Change, Participant
from proba.campaign.journal.chunks import count_rows, newest_first
from proba.campaign.journal.lookup import latest_rolls
from proba.campaign.rolls import checks, corrections, follow_ups
from proba.campaign.state import Campaign
from tests.campaign.play import Play, refusal
from tests.fakes import TYPICAL, attempt, entry, example, stamp
from tests.storage.stores import packed

TEST = {"game": "d20", "level": 14}
SIGRID = {"own": Participant("Sigrid", character="d20")}


def test_follow_ups_undos_and_adjustments_name_their_character(sigrid):
    sigrid.roll(TEST, 3).take("burn", 3).undo().set("grit", 1)
    assert [entry.cast for entry in sigrid.campaign.journal[1:]] == [SIGRID] * 3
    assert sigrid.last.changes == (Change("grit", -4, "d20", "Sigrid", left=1, is_set=True),)
    assert (sigrid.last.involves("d20"), sigrid.last.involves("2d6")) == (True, False)


def test_an_undo_has_one_change_for_each_pool_that_it_bears_on(sigrid):
    sigrid.roll({**TEST, "bonus": 10}, 16).take("burn", 2).undo()
    assert sigrid.last.changes == (
        Change("grit", 0, "d20", "Sigrid", left=5),
        Change("strength", 1, "d20", "Sigrid", "Strength", 14),
    )


def test_a_change_to_a_sheet_that_is_gone_is_for_the_paper(sigrid):
    sigrid.roll(TEST, 10).take("pay")
    sigrid.campaign = sigrid.campaign._replace(characters=())
    assert sigrid.undo().last.changes == (Change("grit", 3, name="Sigrid"),)


def test_a_burn_with_no_attribute_picked_or_left_is_for_the_paper(sigrid):
    made, bare = stamp(), attempt(TEST)._replace(cast=SIGRID)
    sigrid.campaign, sigrid.roll_id = (
        checks.roll(sigrid.campaign, made, [bare], (3,)).campaign,
        made.id,
    )
    assert sigrid.take("burn", 3).last.changes == (Change("attribute", -1, name="Sigrid"),)
    sigrid.campaign = traits.remove_trait(
        sigrid.roll(TEST, 3).campaign, stamp(), "d20", "attributes", "strength"
    )
    sigrid.campaign = sigrid.campaign._replace(bin=())
    assert sigrid.take("burn", 3).last.changes == (Change("strength", -1, name="Sigrid"),)


def test_a_burn_takes_back_even_a_single_point():
    sheet = example("d20")
    play = Play(sheet._replace(values={**sheet.values, "most_grit": 6}))
    assert play.roll({**TEST, "bonus": 10}, 16).take("burn", 2).has("grit") == 5


def test_only_dice_that_were_thrown_can_be_the_players_own():
    def own(command, *arguments):
        return command(campaign, stamp(), *arguments, own_dice=True).entries[-1].own_dice

    refused = attempt({"game": "2d6", "untrained": True, "needs_training": True})
    campaign = Play().roll(TEST, 10).campaign
    first = campaign.journal[0].id
    assert (own(checks.roll, [attempt(TEST)], (3,)), own(checks.roll, [refused], ())) == (
        True,
        False,
    )
    assert own(follow_ups.take_offer, first, first, "burn", {}, (3,))
    assert not own(follow_ups.take_offer, first, first, "pay", {}, ())
    assert own(corrections.correct, first, attempt({**TEST, "resisted": True}), (3,))
    assert not own(corrections.correct, first, attempt(TEST), ())
    assert not Play().roll(TEST, 10).correct({**TEST, "resisted": True}, 3).last.own_dice
    campaign = campaign._replace(journal=(replace(campaign.journal[0], own_dice=True),))
    assert (
        corrections.correct(campaign, stamp(), first, attempt(TEST), ())
        .campaign.journal[-1]
        .own_dice
    )


def test_only_several_rolls_are_a_group_and_each_has_an_id_of_its_own():
    campaign = Play().roll(TEST, 3).roll(TEST, 4).campaign
    assert [row.entry.result.dice for row in latest_rolls(campaign.journal)] == [(4,)]
    campaign = checks.roll(campaign, stamp(), [attempt(TEST)] * 3, (1, 2, 3)).campaign
    assert [bool(later.group) for later in newest_first(campaign.journal)] == [True] * 3 + [
        False
    ] * 2
    assert latest_rolls(()) == []


def test_undoing_a_group_leaves_later_rolls_and_its_undone_members_alone():
    made, play = stamp(), Play()
    play.campaign, play.roll_id = (
        checks.roll(play.campaign, made, [attempt(TEST)] * 2, (1, 2)).campaign,
        made.id,
    )
    member = play.correct(TEST).roll_id
    play.roll(TEST, 5).undo(member)
    assert not play.thread.undone
    assert sum(item.kind == "undo" for item in play.campaign.journal) == 3


def test_a_roll_that_is_put_back_takes_the_luck_that_is_left_and_only_once():
    reka, made = example("2d6"), stamp()
    spending = [attempt({**TYPICAL, "luck": 7}, reka)]
    campaign = Campaign(characters=(reka,), journal=(entry(1),))
    campaign = checks.roll(campaign, made, spending, (3, 4), allow_overspend=True).campaign
    assert (campaign.journal[-1].changes[0].by, campaign.characters[0].points) == (-5, {})
    assert checks.roll(campaign, made, spending, (3, 4), allow_overspend=True).campaign is campaign


def test_a_repeated_entry_is_read_once_and_a_chunk_counts_by_its_size():
    (chunk,) = packed((entry(1), entry(2)))
    assert list(newest_first((chunk, entry(2)))) == [entry(2), entry(1)]
    assert count_rows((chunk, entry(3))) == 3


def test_refusals_carry_their_code_and_what_the_message_needs(sigrid):
    adjustment = sigrid.roll(TEST, 3).set("strength", 0).last.id
    assert refusal(sigrid.take, "pay") == ("stale_offer", {})
    assert refusal(sigrid.correct, TYPICAL) == refusal(sigrid.set, "luck", 1) == ("gone", {})
    assert refusal(sigrid.undo, "nothing") == ("gone", {})
    assert refusal(
        corrections.correct, sigrid.campaign, stamp(), adjustment, attempt(TEST), ()
    ) == (
        "gone",
        {},
    )
    assert refusal(sigrid.roll, {**TEST, "burned": True}, 3) == (
        "not_enough",
        {
            "game": "d20",
            "name": "Sigrid",
            "attribute": "Strength",
            "amount": 0,
            "needed": 1,
            "least": 0,
        },
    )
    assert refusal(
        traits.edit_trait, sigrid.campaign, "d20", "attributes", "strength", "level", 1
    ) == (
        "under_burned",
        {"attribute": "Strength"},
    )
    assert refusal(sigrid.undo().undo) == ("already_undone", {})
    assert refusal(sheets.delete_character, sigrid.campaign, stamp(), "nobody") == (
        "no_character",
        {},
    )


def test_a_correction_cannot_move_the_luck_to_another_sheet():
    play = Play().roll({**TYPICAL, "luck": 1}, 3, 4)
    play.correct({**TYPICAL, "luck": 1, "skill": 1})
    play.campaign = play.campaign._replace(characters=(example("2d6"),))
    assert refusal(play.correct, {**TYPICAL, "luck": 1}) == (
        "adds_points",
        {"game": "2d6", "pool": "luck"},
    )


def test_a_sheets_name_copies_numbers_and_trait_names_are_each_set_in_their_place(sigrid):
    campaign = sheets.add_character(sigrid.campaign, example("d20")._replace(name="A second tap"))
    for name, value in (("copies", 3), ("defence", 7), ("name", "Åse")):
        campaign = sheets.edit_character(campaign, "d20", name, value)
    (edited,) = traits.edit_trait(campaign, "d20", "skills", "sword", "name", "Øks").characters
    assert (edited.name, edited.copies, edited.values) == (
        "Åse",
        3,
        {"defence": 7, "most_grit": None},
    )
    assert edited.skills[0] == example("d20").skills[0]._replace(name="Øks")


@pytest.mark.parametrize(
    ("check", "faces", "steps", "outcome"),
    [
        (TEST, (10,), [("decline",), ("struggle",)], "complication"),
        (TEST, (20,), [("regain_grit",)], "triumph"),
        (TYPICAL, (1, 1), [("own.athletics",), ("own.damage", 3)], "fumble"),
    ],
)
def test_a_follow_up_that_judges_nothing_carries_its_rolls_game_and_outcome(
    check, faces, steps, outcome
):
    play = Play().roll(check, *faces)
    for step in steps:
        assert (play.take(*step).last.game, play.last.result.outcome) == (check["game"], outcome)


def test_an_adjustment_is_of_its_characters_game(sigrid):
    assert sigrid.set("grit", 0).last.game == "d20"


def test_a_correction_sees_the_tested_attribute_as_it_was_and_the_rest_as_it_is(sigrid):
    roll = sigrid.set("strength", 12).roll(TEST, 3).last
    sigrid.take("burn", 3).set("wits", 2)
    assert corrections.sheets_at(sigrid.campaign, roll).characters[0].points == {
        "grit": 5,
        "strength": -2,
        "wits": -7,
    }
    fresh = Play(example("d20")).roll(TEST, 3)
    assert corrections.sheets_at(fresh.campaign, fresh.last).characters[0].points["strength"] == 0
    assert corrections.sheets_at(Campaign(), roll) == Campaign()
    reka = Play(example("2d6")).roll(TYPICAL, 3, 4)
    assert corrections.sheets_at(reka.campaign, reka.last) == reka.campaign


def test_two_gains_in_one_command_each_stop_at_the_maximum():
    sheet = example("d20")
    sheet = sheet._replace(values={**sheet.values, "most_grit": 7})
    twice = [attempt({**TEST, "bonus": 10}, sheet)] * 2
    campaign = checks.roll(Campaign(characters=(sheet,)), stamp(), twice, (16, 16)).campaign
    assert [item.changes[0].by for item in campaign.journal] == [2, 0]
