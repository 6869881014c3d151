"""The GM's table keeps track of what a GM would otherwise write down."""

from tests.ui.fights import Fighter
from tests.ui.tab import sending


def turn(tab):
    return tab.text("h1"), tab.text(".on-turn strong")


def test_damage_that_was_passed_by_waits_on_its_targets_row_until_it_is_settled_or_dismissed():
    tab = Fighter().fight().attack("Réka", "Guard 2").use("#real-dice").throw(5, 5)
    assert not tab.in_sight("[data-waiting]")
    tab.use("#real-dice").attack("Ödön", "Guard 1").roll(1, 2)
    while tab.campaign.fight("2d6").round < 4:
        tab.use("#next-turn")
    waiting = tab.of("Guard 2", "[data-waiting]")
    assert tab.reloaded().visit("#/table").text(waiting) == "Hit by Réka: damage still to come"
    assert not tab.use(sending("fight.dismiss_damage")).in_sight(waiting)
    tab.use("#undo-step").use(waiting).take("own.hit_damage", 4)
    assert (tab.health("Guard 2"), tab.in_sight(waiting)) == (4, [])


def test_a_triumph_waits_for_its_choice_while_the_fight_goes_on():
    tab = Fighter().fight("Sigrid").attack("Sigrid", "Guard 1").roll(20)
    tab.attack("Bjørn", "Guard 3").roll(2).use(tab.of("Guard 1", "[data-waiting]"))
    assert tab.take("ignore_protection", 4).health("Guard 1", "d20") == 3


def test_a_hit_with_no_formula_asks_for_one_and_then_does_damage():
    tab = Fighter().fight().attack("Réka", "Guard 2").choose("#attack", "Bow").roll(5, 5)
    assert "such as" in tab.enter("#skill-damage", "two").alerts
    tab.give_formula("1K6", 3)
    assert (tab.health("Guard 2"), tab.in_sight("#skill-damage")) == (6, [])


def test_a_miss_asks_for_no_formula():
    tab = Fighter().fight().attack("Réka", "Guard 2").choose("#attack", "Bow").roll(1, 1)
    assert not tab.in_sight("#skill-damage")


def test_whoever_has_nothing_left_can_be_marked_down_from_the_result():
    tab = Fighter().fight().attack("Réka", "Ödön").roll(5, 5, 8).attack("Anna", "Ödön")
    assert not tab.roll(5, 5, 2, 2).in_sight(".combatant.down")
    tab.tap("Mark Ödön as down")
    assert (tab.text(".combatant.down strong"), tab.text("#loose-ends")) == ("Ödön", "")


def test_going_down_passes_nobodys_turn_but_their_own():
    tab = Fighter().fight()
    assert turn(tab.use(tab.of("Réka", ".counter")).tap("Down")) == ("Round 1", "Ödön")
    tab.attack("Ödön", "Guard 1").roll(1, 1).use(tab.of("Ödön", ".counter")).tap("Down")
    assert turn(tab) == ("Round 1", "Anna")


def test_a_guard_who_has_had_his_turn_is_not_in_the_group():
    assert Fighter().fight().until_turn_of("Guard 2").text("#together") == "All 3 attack at once"


def test_the_die_after_a_failed_defence_is_its_damage():
    tab = Fighter().fight("Sigrid").attack("Guard 1", "Sigrid").use("#real-dice").throw(17)
    assert not tab.in_sight("#key-7")
    assert tab.throw(4).health("Sigrid", "d20") == 12


def test_the_pad_takes_each_ones_damage_after_a_groups_attack():
    tab = Fighter().fight().until_turn_of("Guard 3").use("#together")
    for number in (3, 4):
        tab.choose(f"[id='target-guard2d6.{number}']", "Anna")
    tab.use("#real-dice").throw(6, 5, 6, 5)
    assert [tab.throw(face).health("Anna") for face in (2, 4)] == [13, 9]


def test_a_check_that_is_no_attack_is_a_tap_from_the_row():
    tab = Fighter().fight()
    tab.use(tab.of("Guard 2", ".counter")).use(sending("fight.other_check")).roll(3, 4)
    assert (tab.last.at("own").name, tab.last.check.difficulty) == ("Guard 2", 14)


def test_the_end_of_a_fight_names_the_conditions_that_go_with_it():
    tab = Fighter().fight()
    tab.use(tab.of("Anna", ".counter")).enter("#remark-anna", "Bleeding").use("#open-end")
    assert tab.text("#fight-panel .hint").endswith("Anna: Bleeding")


def test_a_torch_at_nothing_is_out():
    tab = Fighter().fight().use("#open-torch").use("[id='torch+10']").use("[id='torch-10']")
    assert tab.text("#torch") == "The torch is out"
    assert "set the light" in tab.text("#fight-panel .hint")


def test_the_table_opens_on_the_game_that_has_opponents():
    tab = Fighter().party("Réka").visit("#/opponent/d20").enter("#opponent-d20-name", "Vakt")
    assert "Vakt" in tab.use("#add-opponent").visit("#/table").text("#bystanders")


def test_the_undo_of_a_move_says_which():
    tab = Fighter().fight().use("#open-end").use("#end-fight").use("#undo-step")
    assert tab.rows()[0].startswith("The fight is over Undone")
