"""One feature after, before or in the middle of another."""

import pytest

from tests.ui.tab import Tab

HAND_OVER = "game=2d6&role=defender&opponent_total=15"
CALL = "#/call?game=2d6&difficulty=18"


@pytest.fixture
def party():
    return Tab().party()


def again(tab):
    return tab.visit("#/roll").use("#open-result").tap("Use again")


def test_a_hand_over_is_met_with_what_was_set_in_defend(party):
    party.use("#defend").skill("Dodge").panel("modifiers").type("modifier", "4").use("#defend")
    assert party.open(HAND_OVER).text("#roll") == "You defended 16 against 15"
    assert party.tap("Turn the request down").text("#defend") == "Defend 16"


def test_a_defence_that_was_only_read_ends_with_the_next_roll(party):
    party.use("#defend").skill("Dodge").type("opponent_total", "15")
    party.panel("modifiers").type("modifier", "-3").use("#defend").roll()
    assert party.use("#defend").text("#defend, #roll") == "Defend 12 | Enter the attack"


def test_a_new_link_replaces_an_unanswered_hand_over(party):
    party.open(HAND_OVER).visit(CALL).skill("Bow").roll().choose("#player", "Ödön")
    assert party.use("#defend").in_sight("#request") == []


@pytest.mark.parametrize("link", [CALL, "#/roll?game=2d6&skill=1"])
def test_turning_a_link_down_brings_the_form_back(party, link):
    before = party.skill("Locks").helped_by("Mechanics").use("#quick").in_force, party.odds
    tab = party.visit(link).visit(link).reloaded().use("[data-action$=leave_link]")
    assert (tab.in_force, tab.odds) == before


def test_a_links_conditions_never_reach_the_sheet(party):
    party.open("game=2d6&difficulty=18&conditions=impaired").skill("Bow").roll()
    assert party.last.check.conditions == ("impaired",)
    assert (party.skill("Sword").chips, party.campaign.characters[0].conditions) == ("", ())


def test_a_request_in_a_game_not_played_yet_goes_to_its_only_character(party):
    assert party.visit("#/call?game=d20&test=defence").text("h1, #defend") == "Sigrid | Defend 12"


def test_what_set_up_again_brings_leaves_with_its_skill(party):
    party.skill("Locks").helped_by("Mechanics").panel("numbers").use("[name=untrained]").roll(
        3, 4, 3, 4
    )
    check = party.last.check
    assert again(party.skill("Bow")).roll().last.check == check
    assert again(party).skill("Sword").chips == ""


def test_set_up_again_follows_a_raised_skill_and_keeps_a_fixed_number(party):
    party.skill("Climbing").panel("numbers").type("attribute", "9").roll()
    party.visit("#/sheet/reka00000001").use("#open-skills-s7").enter("#sheet-skills-s7-level", "3")
    check = again(party.reloaded()).roll().last.check
    assert (check.attribute, check.skill) == (9, 3)


def test_set_up_again_with_no_character_has_todays_scene():
    tab = Tab().type("skill", "7").panel("modifiers").use("[value=dark]").use("[value=impaired]")
    tab.roll().tap("Remove: Darkness").tap("Remove: Drunk").type("skill", "1")
    assert (again(tab).chips, tab.value("skill"), tab.in_sight("#link-note")) == ("", "7", [])


def test_an_opponent_added_in_a_correction_brings_their_conditions(party):
    party.switch("defender_rolls").choose("#player", "Ödön").panel("modifiers")
    party.use("[value=impaired]").choose("#player", "Réka").roll(2, 2)
    party.use("#open-result").tap("Correct").against("Ödön", "Kitérés").roll(3, 4)
    assert party.last.check.defender_conditions == ("impaired",)


def test_a_condition_gained_since_a_roll_stays_out_of_its_correction(party):
    party.roll(3, 4).panel("modifiers").use("[value=impaired]").use("#close-panel")
    assert party.use("#open-result").tap("Correct").chips == ""


def test_nothing_of_one_opponent_passes_to_the_next(party):
    party.against("Ödön", "Kitérés").panel("opponent").type("defender_modifier", "4").roll()
    party.panel("total").type("opponent_total", "12").roll()
    assert party.against("Ödön", "Kard").chips == ""
    party.switch("defender_rolls").tap("Remove the opponent").panel("opponent")
    party.type("defender_skill", "2").use("[data-key=opponent_impaired]").against("Ödön", "Kard")
    assert (party.chips, party.campaign.characters[1].conditions) == ("", ())


def test_a_group_that_defends_is_asked_for_its_defending_skills(party):
    party.use("#player", value="2d6/*").use("#defend").type("opponent_total", "12")
    assert (party.text("#roll"), party.roll().campaign.journal) == ("Tap your skill", ())


def test_a_deleted_character_takes_their_luck_and_opponent_along(party):
    party.use("#quick").against("Ödön", "Kard").visit("#/sheet/reka00000001").tap("Delete")
    assert party.visit("#/roll").in_force == {"difficulty": "14"}
