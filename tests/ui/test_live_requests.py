"""Calls, attacks and damage across phones, and changed minds in the middle of them."""

import pytest

from proba.campaign.journal.chunks import oldest_first
from proba.campaign.statistics.summary import summarise
from tests.ui.fights import Fighter
from tests.ui.live import LiveTab, fight, gather
from tests.ui.test_live_table import on_the_wire


def outcome(tab):
    return tab.page.select_one("#result")["data-outcome"]


def skill_of(tab, at=2):
    return tab.campaign.find(tab.room.shown[0]).skills[at].name


def answers(gm):
    return {
        element["data-answer"]: element.get("data-outcome", element["data-state"])
        for element in gm.in_sight("[data-answer]")
    }


def struck(gm, reka):
    """Guard 1 hits Réka, and sends 5 damage."""
    gm.attack("Guard 1", "Réka").roll(6, 5)
    reka.answer()
    gm.take("own.hit_damage", 5).take("own.give")


def test_a_call_is_answered_by_the_gold_button_and_the_gm_sees_by_whom():
    gm, reka, anna, odon = gather("Réka", "Anna", "Ödön")
    gm.call(skill_of(reka), 18, without=["Ödön"])
    assert (answers(gm), odon.in_sight("#live-answer")) == (
        {"Réka": "waiting", "Anna": "waiting"},
        [],
    )
    assert (
        reka.text("#roll .deed, #ladder [aria-pressed=true]") == f"18 Hard | Roll {skill_of(reka)}"
    )
    reka.roll(6, 5)
    (roll,) = reka.rolls
    assert (roll.check.difficulty, roll.cast["own"].label) == (18, skill_of(reka))
    assert anna.use("#request button").notice == f"The GM asks for {skill_of(reka)} Difficulty 18"
    anna.use("#live-decline")
    assert answers(gm) == {"Réka": "success", "Anna": "declined"}
    anna.tap("Undo")
    assert answers(gm)["Anna"] == "waiting"


def test_a_secret_difficulty_never_travels_and_the_gm_judges_it():
    gm, reka = gather("Réka")
    gm.call(skill_of(reka), 37, secret=True)
    assert "difficulty" not in on_the_wire(gm.relay, gm).requests[0].fields
    reka.answer().roll(5, 4)
    assert (outcome(reka), answers(gm)) == ("open", {"Réka": "failure"})
    assert on_the_wire(gm.relay, gm).entries == ()
    assert "against 37" in gm.visit("#/history").text("[data-entry]")
    assert "37" not in reka.visit("#/table").text("#app, main")


def test_a_player_who_lacks_the_skill_rolls_its_attribute_untrained():
    gm, reka = gather("Réka")
    gm.use("#open-call").choose("#call-skill", "Another name…").enter("#call-typed", "Juggling")
    gm.choose("#call-attribute", "KÉZ").use("#send-call")
    reka.answer().roll(3, 4)
    assert (reka.last.cast["own"].label, reka.last.check.untrained) == ("KÉZ", True)


def test_a_skill_with_another_name_is_picked_once_and_then_remembered():
    gm, _, odon = gather("Réka", "Ödön")
    gm.call("Dodge", 18)
    assert "Your sheet has no Dodge. Roll ÜGY" in odon.answer().text("#request")
    odon.skill("Kitérés").roll().skill("Kard")
    gm.call("Dodge")
    assert odon.reloaded().answer().roll().rolls[-1].cast["own"].label == "Kitérés"


def test_a_phone_with_no_character_answers_with_its_own_numbers():
    (gm,) = gather()
    player = LiveTab(gm.relay).join(gm.invitation)
    gm.call("Their own choice", 10)
    player.answer().roll(3, 3)
    assert answers(gm) == {"Player 1": "success"}


def test_a_d20_call_follows_the_burn():
    gm, sigrid = gather("Sigrid")
    gm.use("#open-call").choose("#call-skill", skill_of(sigrid)).use("#call-resisted").use(
        "#send-call"
    )
    sigrid.answer().roll(19, 2)
    assert answers(gm) == {"Sigrid": "miss"}
    sigrid.take("burn", 20, 20)
    assert answers(gm) == {"Sigrid": "triumph"}


def test_a_withdrawn_call_cannot_be_rolled_and_its_luck_can_be_had_back():
    gm, reka, anna = gather("Réka", "Anna")
    gm.call(skill_of(reka))
    luck = reka.campaign.characters[0].points["luck"]
    reka.answer().use("#quick").roll()
    anna.answer()
    gm.use("#withdraw-call")
    assert "withdrawn" in anna.text("#request")
    assert (anna.roll().campaign.journal, anna.in_sight("#request")) == ((), [])
    assert "withdrawn" in reka.notice
    assert reka.answer().campaign.characters[0].points["luck"] == luck
    assert not reka.in_sight("#live-answer")


def test_a_call_survives_a_reload_on_the_form_and_is_answered_once():
    gm, reka = gather("Réka")
    gm.call(skill_of(reka), 10)
    reka = reka.answer().reloaded().roll(3, 3).roll(1, 1)
    assert answers(gm) == {"Réka": "success"}
    assert [bool(roll.answers) for roll in reka.rolls] == [True, False]


def test_a_new_session_lets_old_requests_lapse():
    gm, reka = gather("Réka")
    gm.call(skill_of(reka)).visit("#/session").use("#begin-session")
    assert not reka.in_sight("#live-answer")


@pytest.mark.parametrize("attack", [(1, 1), (1, 2), (3, 3), (5, 4), (6, 6)])
@pytest.mark.parametrize("defence", [(), (1, 1), (3, 3), (6, 6)])
def test_an_attack_in_either_direction_has_the_verdict_that_one_phone_gives(attack, defence):
    gm, reka = fight("Réka")
    alone = Fighter().fight()
    for tab in (gm, reka, alone) if defence else ():
        tab.switch("defender_rolls")
    expected = outcome(alone.visit("#/table").attack("Guard 1", "Réka").roll(*attack, *defence))
    gm.visit("#/table").attack("Guard 1", "Réka").roll(*attack)
    assert "Waiting for Réka" in gm.text("#result")
    reka.answer().roll(*defence) if defence else reka.answer()
    assert outcome(gm) == outcome(reka) == expected

    expected = outcome(alone.attack("Réka", "Guard 2").roll(*attack, *defence))
    reka.aim("Guard 2").roll(*attack)
    gm.answer().roll(*defence) if defence else gm.answer()
    assert outcome(gm) == outcome(reka) == expected


def test_an_attack_is_judged_by_the_switches_that_came_with_it():
    gm, reka = fight("Réka")
    gm.switch("defender_rolls").visit("#/table").attack("Guard 1", "Réka").roll(3, 3)
    reka.answer().roll(6, 6)
    assert (reka.last.check.passive, outcome(gm), reka.campaign.settings) == (False, "failure", {})


def test_damage_travels_whole_and_one_tap_takes_it_less_protection():
    gm, reka = fight("Réka")
    struck(gm, reka)
    assert (reka.health("Réka"), reka.text("#live-answer")) == (14, "Take 3")
    assert reka.answer().health("Réka") == 11
    assert (gm.text(gm.of("Réka", ".counter b")), gm.health("Réka")) == ("11", 14)
    assert "Réka has taken 3." in gm.text("#result")
    reka = reka.reloaded()
    gm.relay.restart().tick()
    assert (reka.health("Réka"), reka.in_sight("#live-answer")) == (11, [])


def test_the_amount_can_be_changed_and_taking_it_can_be_undone():
    gm, reka = fight("Réka")
    struck(gm, reka)
    reka.visit("#/table").enter("[data-request] input", "1").use("[data-request] .solid")
    assert reka.health("Réka") == 13
    assert reka.use("#undo-wound").health("Réka") == 14
    assert reka.answer().health("Réka") == 11


def test_a_players_attack_fills_the_gms_dock_on_their_turn():
    gm, reka = fight("Réka")
    assert (gm.text(".on-turn strong"), gm.text("#roll")) == ("Réka", "On their phone")
    reka.aim("Guard 2").roll(5, 5)
    assert "Guard 2 defends" in gm.text("#opposition")
    gm.roll()
    reka.take("own.hit_damage", 4).take("own.give")
    assert gm.answer().health("Guard 2") == 8 - (5 - 1)
    assert gm.use("#undo-step").health("Guard 2") == 8


def test_a_defended_attack_offers_no_damage_and_voids_what_was_sent_early():
    gm, reka = fight("Réka")
    gm.attack("Guard 1", "Réka").roll(1, 2).take("own.hit_damage", 5).take("own.give")
    assert reka.text("#request h2") == "You are attacked"
    assert not reka.answer().in_sight("#live-answer")
    gm.roll(1, 2)
    reka.answer()
    assert (outcome(gm), gm.offers) == ("failure", [])


@pytest.mark.parametrize("game", [("Réka", "2d6"), ("Sigrid", "d20")])
def test_the_defend_button_answers_the_waiting_attack(game):
    gm, player = fight(game[0])
    if game[1] == "d20":
        player.answer()
    gm.attack("Guard 1", game[0]).roll()
    player.use("#request button").use("#defend")
    player.roll() if game[1] == "2d6" else None
    assert outcome(gm) == outcome(player)
    assert not player.in_sight("#live-answer")


def test_a_d20_opponent_asks_for_a_defence_and_sends_damage():
    gm, sigrid = fight("Sigrid")
    gm.attack("Guard 1", "Sigrid")
    assert gm.text("#roll") == "Ask for their defence 60%"
    gm.roll()
    sigrid.answer(20)
    assert outcome(gm) == outcome(sigrid) == "struck"
    gm.take("rival.hit_damage", 6).take("rival.give")
    assert sigrid.answer().health("Sigrid", "d20") == 10
    outcomes = summarise(oldest_first(gm.campaign.journal)).outcomes
    assert outcomes == {(sigrid.room.shown[0], "d20", "struck", False): 1}
    assert not gm.reloaded().visit("#/history").visit("#/statistics").alerts


def test_a_triumph_that_ignores_protection_does_so_on_the_gms_phone():
    gm, sigrid = fight("Sigrid")
    sigrid.answer().aim("Guard 3").roll(20).take("ignore_protection")
    sigrid.take("own.hit_damage", 3).take("own.give")
    assert gm.answer().health("Guard 3", "d20") == 4


@pytest.mark.parametrize("name", ["Réka", "Sigrid"])
def test_a_group_attacks_players_on_their_phones_and_on_the_gms(name):
    gm, player = fight(name)
    local = "Ödön" if name == "Réka" else "Liv"
    for number, target in enumerate((name, name, local, local), 1):
        gm.attack(f"Guard {number}", target)
    gm.use(gm.of("Guard 1", ".who")).use("#together").roll()
    player.answer().answer()
    assert len([entry for entry in player.campaign.journal if entry.answers]) == 2
    assert "Waiting" not in gm.text("#result")
    gm.use("#undo")
    assert "was undone" in player.notice


def test_undone_damage_is_withdrawn_or_offered_back():
    gm, reka = fight("Réka")
    struck(gm, reka)
    gm.use("#undo")
    assert not reka.in_sight("#live-answer")
    gm.take("own.give")
    reka.answer()
    gm.use("#undo")
    assert (reka.health("Réka"), "was undone" in reka.notice) == (11, True)
    assert reka.answer().health("Réka") == 14


def test_undone_damage_can_be_kept_and_is_not_doubled_when_sent_again():
    gm, reka = fight("Réka")
    struck(gm, reka)
    reka.answer()
    gm.use("#undo")
    reka.use("#live-decline")
    gm.take("own.give")
    assert (reka.health("Réka"), reka.in_sight("#live-answer")) == (11, [])


def test_other_damage_takes_the_place_of_what_was_taken():
    gm, reka = fight("Réka")
    struck(gm, reka)
    reka.answer()
    gm.use("#undo").enter("#result .giving input", "8").take("own.give")
    assert reka.text("#live-answer") == "Take 6 instead"
    assert reka.answer().health("Réka") == 8


def test_a_corrected_attack_is_judged_again_with_the_defenders_dice():
    gm, reka = fight("Réka")
    for tab in (gm, reka):
        tab.switch("defender_rolls")
    reka.aim("Guard 1").roll(2, 3)
    gm.visit("#/table").roll(3, 3)
    assert outcome(reka) == "success"
    reka.take("own.hit_damage", 4).take("own.give")
    gm.answer()
    reka.use("#open-result").tap("Correct").panel("modifiers").type("modifier", "-9").roll()
    assert gm.text("#live-answer") == "Judge again"
    gm.answer()
    assert (outcome(reka), outcome(gm), gm.last.result.dice) == ("failure", "failure", (3, 3))
    assert "damage to Guard 1 was undone" in gm.notice
    assert gm.answer().health("Guard 1") == 8


def test_a_correction_that_leaves_the_damage_as_it_was_asks_nothing_of_it():
    gm, sigrid = fight("Sigrid")
    sigrid.answer().aim("Guard 1").roll(17).take("own.hit_damage", 7).take("own.give")
    gm.answer().use(gm.of("Guard 1", ".counter")).tap("Down")
    sigrid.use("#open-result").tap("Correct").use("#open-add").type("bonus", "1").roll()
    assert [entry.kind for entry in sigrid.campaign.journal[-2:]] == ["step", "answer"]
    assert (gm.health("Guard 1", "d20"), gm.in_sight("#live-answer")) == (1, [])


def test_a_corrected_defence_changes_the_verdict_on_both_phones():
    gm, reka = fight("Réka")
    struck(gm, reka)
    reka.answer().use("#open-result").tap("Correct").panel("modifiers").type(
        "modifier", "20"
    ).roll()
    assert outcome(gm) == outcome(reka) == "failure"
    assert reka.answer().health("Réka") == 14


def test_a_target_lasts_for_one_check_and_one_who_is_down_stops_the_roll():
    gm, reka = fight("Réka")
    reka.aim("Guard 1").skill(skill_of(reka, 1)).roll().roll()
    assert reka.last.cast["rival"].name == "Guard 1"
    assert reka.skill(skill_of(reka, 2)).roll().last.check.difficulty == 14
    reka.aim("Guard 1")
    gm.use(gm.of("Guard 1", ".counter")).tap("Down")
    assert reka.text("#roll") == "Choose a target"
    assert reka.roll().text("#targets span") == "Guard 2 | Guard 3 | Guard 4"


def test_the_gm_sends_damage_with_no_roll():
    gm, reka = gather("Réka")
    gm.use("[data-seat] > button").enter("[data-seat] input", "7").use("[data-send]")
    assert reka.answer().health("Réka") == 9


def test_of_a_secret_attack_only_the_total_is_sent_and_a_defence_is_no_secret():
    gm, reka = fight("Réka")
    assert gm.use("#secret").attack("Guard 1", "Ödön").text("#roll") == "Roll Spear 92% in secret"
    assert gm.attack("Guard 1", "Réka").text("#roll") == "Roll Spear only the total is sent"
    gm.roll(6, 5).take("own.hit_damage", 5).take("own.give")
    assert on_the_wire(gm.relay, gm).entries == ()
    assert reka.answer().answer().health("Réka") == 11
    reka.aim("Guard 1").roll(5, 5)
    assert gm.use(gm.of("Réka", ".who")).text("#roll").endswith("not secret")
    assert outcome(gm.roll()) == outcome(reka) == "success"


def test_the_gms_row_says_when_it_shows_the_gms_own_copy():
    gm, reka = fight("Réka")

    def copies():
        return [name for name in ("Réka", "Anna", "Guard 1") if "Your copy" in gm.text(gm.of(name))]

    assert copies() == ["Anna"]
    reka.visit("#/table").use("#leave-table")
    assert copies() == ["Réka", "Anna"]
    gm.use("#end-table")
    assert copies() == []


def test_when_a_player_leaves_the_fight_goes_on_with_the_gms_copy():
    gm, reka = fight("Réka")
    reka.aim("Guard 1").visit("#/table").use("#leave-table").visit("#/roll").roll()
    assert reka.last.check.difficulty == 14
    gm.attack("Guard 1", "Réka").roll(6, 5).take("own.hit_damage", 5).take("own.give")
    assert gm.health("Réka") == 11
