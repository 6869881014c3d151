"""The first screen, the gold button, and what the controls beside it do to its roll."""

import pytest

from tests.ui.fights import Fighter
from tests.ui.tab import Tab

BURST = "game=2d6&attribute=4&skill=3&activity=magic"


def test_a_first_visit_names_both_optional_rules_and_nothing_of_characters():
    tab = Tab()
    assert tab.text(".option") == "Opposed check Defender rolls | Complementary skill Double roll"
    assert (tab.text("[data-primary]"), tab.in_sight("#player, #picks")) == ("Roll 58%", [])


@pytest.mark.parametrize(
    ("switches", "dice"), [((), 4), (("defender_rolls",), 6), (("double_roll",), 2)]
)
def test_a_tap_on_each_row_sets_up_what_its_switch_governs(switches, dice):
    tab = Tab().use("#set-up-opposed").use("#set-up-support")
    for name in switches:
        tab.use(f"[name={name}]")
    roll = tab.type("defender_skill", "5").type("support_skill", "2").roll().last
    assert (roll.check.defender_skill, roll.check.support_skill) == (5, 2)
    assert len(roll.result.dice) == dice
    check = tab.use("#set-up-opposed").use("#set-up-support").roll().last.check
    assert (check.defender_skill, check.support_skill, check.difficulty) == (None, 0, 14)


def test_a_row_stays_open_while_its_number_is_retyped():
    tab = Tab().use("#set-up-opposed").type("defender_skill", "", leave=False)
    assert tab.type("defender_skill", "x").alerts.startswith("Their skill must be")
    assert tab.in_sight("#options [aria-invalid]")


@pytest.mark.parametrize(("language", "game"), [("nb", "d20"), ("nn", "d20"), ("hu", "2d6")])
def test_a_norwegian_browser_opens_on_d20_until_another_game_is_chosen(language, game):
    tab = Tab(languages=[language])
    assert (tab.page.select_one("#check")["data-game"], tab.backend.data) == (game, {})
    assert tab.use("#game-2d6").reloaded().page.select_one("#check")["data-game"] == "2d6"


def test_the_choices_take_the_ladders_place_until_the_next_skill_and_the_difficulty_stays_named():
    tab = Fighter().arm().skill("Sword").roll(5, 5)
    assert (tab.text("#dock [data-offer] b"), tab.in_sight("#ladder")) == ("Roll damage", [])
    assert (tab.text("#open-against"), tab.in_force["difficulty"]) == ("14 Difficulty", "14")
    assert tab.skill("Locks").in_sight("#ladder")
    assert tab.text("#result [data-offer] b") == "Roll damage"


def test_with_no_character_other_numbers_bring_the_row_back():
    tab = Tab().use("#game-d20").roll(10)
    assert (tab.in_sight("#flags"), bool(tab.in_sight("#dock [data-offer]"))) == ([], True)
    assert tab.type("level", "12").in_sight("#flags, #result [data-offer=pay]")[1:]


def test_the_result_says_whose_the_other_dice_are_and_what_they_came_to():
    tab = Tab().use("#set-up-opposed").use("[name=defender_rolls]").use("#set-up-support")
    assert (
        tab.roll(3, 6, 4, 4, 4, 3)
        .text(".sum-line")
        .endswith(" · Complementary: 3, 6 → 16 · Defender: 4, 3 → 14")
    )


def test_with_no_character_a_corrected_number_stays_for_the_next_roll():
    tab = Tab().roll(3, 3).use("#correct").type("skill", "5").roll()
    assert tab.roll().last.check.skill == 5


def test_luck_never_folds():
    link = "conditions=watched,no_tools,impaired,unfamiliar&light=dim&skill=1&luck=2"
    assert "Luck 2" in Tab(f"game=2d6&{link}", narrow=True).text("#chips .in-force")


def test_the_next_attribute_is_untrained_again_and_the_absence_has_a_chip():
    tab = Tab().party().use("[data-attribute=INT]").tap("Remove: Untrained")
    assert tab.chips == "No untrained penalty"
    tab.skill("Notice").use("[data-attribute='ÜGY']")
    assert (tab.chips, tab.roll(6, 6).last.result.outcome) == ("Untrained", "success")


def test_the_chip_of_needs_training_takes_off_that_flag():
    tab = Tab().type("skill", "0").panel("numbers").use("[name=needs_training]")
    check = tab.tap("Remove: Needs training").roll().last.check
    assert (check.needs_training, check.untrained) == (False, True)


def test_the_gold_button_makes_a_magic_resistance_check_with_the_luck_beside_it():
    tab = Fighter().arm().skill("Fire magic").roll(1, 1).take("own.damage", 5)
    before = tab.text(".chance")
    assert tab.use("#quick").text(".deed") == "Roll Magic Resistance"
    assert (tab.text(".chance") != before, tab.in_force["luck"]) == (True, "1")
    assert (tab.roll(3, 3).last.name, tab.last.check.luck) == ("own.resist", 1)
    assert (tab.text(".deed"), "luck" in tab.in_force) == ("Roll Fire magic", False)


def test_with_no_character_the_steppers_shape_that_check():
    tab = Fighter(BURST).use("#real-dice").throw(1, 1).take("own.damage").throw(5)
    check = tab.type("attribute", "6").type("skill", "2").throw(3, 3).last.check
    assert (tab.last.name, check.attribute, check.skill) == ("own.resist", 6, 2)


def test_that_check_can_be_skipped_and_stays_on_offer():
    tab = Tab(BURST).roll(1, 1).tap("Roll the burst", 5).use("#skip")
    assert tab.text(".deed") == "Roll"
    assert tab.tap("Roll Magic Resistance", 3, 3).last.name == "own.resist"


def test_a_tap_on_an_opponent_is_against_their_defence():
    tab = Fighter().arm().skill("Sword").panel("rival")
    rival = tab.use(tab.named("#rivals .cell", "Ödön")).roll(3, 3).last.at("rival")
    assert (rival.name, rival.label) == ("Ödön", "Kitérés")


def test_one_who_has_no_defence_yet_is_not_rolled_against_the_difficulty():
    tab = Tab().party().panel("rival")
    tab.use(tab.named("#rivals .cell", "Ödön"))
    assert (tab.text("#roll"), tab.roll().rolls) == ("Tap their skill", [])


def test_a_number_set_by_hand_does_not_pass_to_the_next_skill():
    tab = Tab().party().skill("Sword").panel("numbers").type("skill", "9")
    assert tab.skill("Locks").roll().last.check.skill == 5


def test_a_saved_check_brings_its_difficulty():
    tab = Tab().party().skill("Locks").use(".ladder [title=Hard]").save("Vault").skill("Bow")
    assert tab.use(".ladder [title=Easy]").tap("Vault").roll().last.check.difficulty == 18


@pytest.mark.parametrize("typed", [None, "13"])
def test_the_first_d20_defence_with_no_character_asks_once(typed):
    tab = Tab().use("#game-d20").use("#defend")
    assert (tab.rolls, tab.value("defence")) == ([], "10")
    (tab.type("defence", typed) if typed else tab).roll()
    defences = [roll.check.defence for roll in tab.reloaded().use("#defend").rolls]
    assert defences == [int(typed or 10)] * 2


def test_a_struggles_resisted_ends_with_its_roll():
    tab = Fighter().party("Sigrid").skill("Sverd").roll(10).take("decline").take("struggle")
    assert tab.reloaded().roll(18, 18).last.check.resisted
    assert not tab.reloaded().roll(18).last.check.resisted


def test_a_verdict_against_the_totals_says_why_and_each_fumble_says_whose():
    tab = Fighter().arm().switch("defender_rolls").skill("Locks").against("Ödön", "Kitérés")
    assert "exceptional" in tab.roll(6, 6, 6, 6).text(".news .reason")
    assert tab.roll(1, 1, 1, 1).text(".news .effect b") == "Réka | Ödön"


def test_each_of_the_party_has_a_colour_that_their_dice_and_rows_wear():
    tab = Fighter(wide=True).arm().roll(3, 4)
    colours = {
        sheet.words.split()[0]: sheet["data-colour"] for sheet in tab.in_sight("#party button")
    }
    assert len({*colours.values()}) == len(colours) == 3
    assert tab.page.select_one("#result")["data-colour"] == colours["Réka"]
    tab.tap("Anna").roll(3, 4)
    assert tab.page.select_one("#result")["data-colour"] == colours["Anna"]
    assert tab.page.select_one("[data-entry]")["data-colour"] == colours["Réka"]


def test_the_dice_are_silent_until_sound_is_turned_on():
    tab = Tab(can=["sound"])
    assert "clatter" not in tab.use("#roll-again").reply
    assert tab.visit("#/settings").use("#sound").visit("#/roll").roll().reply["clatter"] == 2
    assert "clatter" not in tab.use("#real-dice").throw(3, 4).reply
