"""What a player or a GM runs into on a first evening, without the manual."""

import pytest

from tests.ui.fights import Fighter
from tests.ui.live import fight, gather
from tests.ui.tab import Tab


def caster():
    return Fighter().arm().skill("Fire magic")


def without_sheet(level):
    return Fighter().use("#game-d20").type("level", str(level))


def test_roll_names_the_skill_that_it_will_roll():
    tab = Tab().party().skill("Fire magic")
    assert tab.text("#roll") == "Roll Fire magic 42%"
    assert Tab().text("#roll") == "Roll 58%"


def test_a_long_sum_is_shortened_but_has_its_labels_and_still_adds_up():
    link = "game=2d6&attribute=4&skill=3&luck=2&light=dim&conditions=watched,unfamiliar"
    tab = Tab().open(link).roll(1, 2)
    assert tab.text(".sum-line") == "Dice 3 + Luck 2 + Attribute 4 + Skill 3 − Modifiers 8"


def test_a_difficulty_off_the_ladder_still_shows_the_way_to_an_opponent():
    assert Tab().open("game=2d6&difficulty=16").text("#open-against") == "16 Difficulty"


def test_a_burn_without_a_sheet_lowers_the_level_and_undo_restores_it():
    tab = without_sheet(14).roll(3).take("burn", 4)
    assert tab.value("level") == "13"
    assert tab.use("#undo").value("level") == "14"
    assert tab.take("burn").roll(5).last.check.level == 13


def test_a_burn_leaves_a_level_that_was_changed_since_the_roll():
    tab = without_sheet(14).roll(3).type("level", "9").take("burn", 4)
    assert (tab.value("level"), tab.use("#undo").value("level")) == ("9", "9")


def test_the_d20_keys_stay_in_the_dock_and_the_choices_of_a_complication_go_on_the_result():
    tab = Fighter().party("Sigrid").skill("Sverd").tap("Real dice").throw(10)
    assert (len(tab.in_sight("#dock .key")), len(tab.in_sight("#result [data-offer]"))) == (20, 3)
    assert tab.offers == ["pay", "decline", "burn"]


@pytest.mark.parametrize("control", ["[data-offer=pay]", "[data-offer=burn]", "[data-skill=Sverd]"])
def test_the_keys_come_back_after_a_choice(control):
    tab = Fighter().party("Sigrid").skill("Sverd").tap("Real dice").throw(10)
    assert tab.use(control).in_sight("#key-20")


def test_a_pad_that_is_opened_after_a_complication_has_its_keys():
    assert Fighter().party("Sigrid").skill("Sverd").roll(10).tap("Real dice").in_sight("#key-20")


def test_paying_says_when_the_sheet_has_too_little():
    tab = Fighter().party("Sigrid").skill("Sverd").roll(10).take("pay").roll(10)
    assert tab.text("[data-offer=pay]") == "Pay 3 Grit not enough: the sheet has 2"


def test_magic_resistance_counts_the_light_and_the_casters_conditions_but_not_the_tasks():
    tab = caster().send("play.fill", {"values": {"light": "dim", "impaired": "1", "no_tools": "1"}})
    tab.roll(1, 1).take("own.damage", 5)
    assert tab.text("#in-force .terms").startswith("Drunk, tired, dazed −3 · Dim light −2 · ")
    result = tab.roll(3, 3).last.result
    assert (result.outcome, result.total) == ("failure", 6 + 3 + 2 - 3 - 2)


def test_dice_that_a_correction_adds_are_not_called_the_players_own():
    tab = caster().tap("Real dice").throw(1, 1).take("own.damage").throw(5)
    assert "Real dice" in tab.text("#result .step")
    tab.use("#open-result").tap("Correct").send("play.fill", {"values": {"spell_level": "3"}})
    assert "Real dice, and Próba rolled the rest" in tab.roll(4, 2).text("#result .step")
    assert "real dice and Próba’s: 5, 4, 2" in tab.visit("#/history").text("[data-entry]")


@pytest.mark.parametrize(("face", "is_struck"), [(20, True), (1, False)])
def test_a_lost_defence_leads_to_the_wounds_and_recalls_protection(face, is_struck):
    tab = Fighter().arm("Sigrid").tap("Defend", face)
    assert bool(tab.in_sight("#wound")) == is_struck
    if is_struck:
        assert "Protection 2 is not subtracted here" in tab.use("#wound").text("#panel-pools")


@pytest.mark.parametrize(("line", "is_added"), [("Swimming ÜGY 2", True), ("Swimming 200", False)])
def test_roll_on_a_sheet_first_adds_the_line_that_is_still_in_the_box(line, is_added):
    tab = Tab().party()
    tab.visit(f"#/sheet/{tab.campaign.characters[0].id}").use("#lines-box", value=line, typing=True)
    tab.use("#header .tool")
    assert bool(tab.in_sight("[data-skill=Swimming]")) == is_added
    assert (tab.campaign.characters[0].notes == line) != is_added


@pytest.mark.parametrize(
    ("line", "controls"),
    [("Swimming 200", ["#header .tool"]), ("Swimming ÜGY 2", ["#add-skills", "#undo-lines"])],
)
def test_roll_on_a_sheet_passes_over_a_line_that_became_a_note_or_was_undone(line, controls):
    tab = Tab().party()
    tab.visit(f"#/sheet/{tab.campaign.characters[0].id}").use("#lines-box", value=line, typing=True)
    for control in (*controls, "#header .tool"):
        tab.use(control)
    assert tab.in_sight("#roll")
    assert not tab.in_sight("[data-skill=Swimming]")


def test_the_gm_sees_that_an_answer_was_rolled_against_another_difficulty():
    gm, reka, odon = gather("Réka", "Ödön")
    gm.call("Notice", 14)
    reka.answer().roll(3, 3)
    odon.answer().send("play.fill", {"values": {"difficulty": "6"}}).roll(3, 3)
    assert gm.text("[data-answer] span") == "Réka | Ödön against 6"


def test_ending_a_table_with_players_asks_first():
    gm, _ = gather("Réka")
    assert gm.use("#end-table").use("#keep-table").campaign.remote.mark
    assert not gm.use("#end-table").use("#confirm-end").campaign.remote.mark


def test_an_attack_that_nobody_answered_is_not_called_a_hit():
    gm, _, _ = fight("Réka", "Ödön", defender_rolls=True)
    assert gm.attack("Guard 1", "Réka").text("#odds b") == "Their phone decides"
    gm.roll(3, 4).attack("Guard 2", "Ödön").roll(3, 4)
    assert gm.text(gm.of("Réka", "[data-waiting]")) == "Attack by Guard 1: no verdict yet"


def test_a_player_who_hits_with_no_damage_is_sent_to_the_sheet():
    _, reka = fight("Réka")
    reka.skill("Bow").aim("Guard 1").roll(6, 5)
    assert reka.text("main a.tool") == "Bow has no damage yet. Add it on the sheet."
    assert not reka.skill("Sword").aim("Guard 1").roll(6, 5).in_sight("main a.tool")


def test_a_call_in_a_fight_has_the_room_of_the_dock_on_a_phone():
    gm, reka = fight("Réka", defender_rolls=True)
    assert not gm.use("#real-dice").use("#open-call").in_sight("#dock")
    assert gm.use("#send-call").in_sight("#dock")
    gm.use("#open-call")
    reka.answer().skill("Bow").roll(3, 4)
    reka.skill("Sword").aim("Guard 1").roll(6, 5)
    assert gm.in_sight("#dock #key-1"), "an attack can still be answered"
