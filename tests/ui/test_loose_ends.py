"""The GM's table keeps track of what a GM would otherwise write down."""

from tests.ui.fights import Fighter
from tests.ui.tab import sending


def turn(tab):
    return tab.text("h1"), tab.text(".on-turn strong")


def test_damage_that_was_passed_by_waits_on_its_targets_row_for_a_round():
    tab = Fighter().fight().attack("Réka", "Guard 2").roll(5, 5).use("#next-turn")
    assert not tab.in_sight("[data-waiting]")
    tab.attack("Ödön", "Guard 1").roll(1, 2)
    waiting = tab.of("Guard 2", "[data-waiting]")
    assert tab.text(waiting) == "Hit by Réka: damage still to come"
    tab.use(waiting).take("own.hit_damage", 4).roll(1, 2)
    assert tab.text("#result .about").startswith("Ödön")
    late = tab.reloaded().visit("#/table")
    for rounds, count in ((2, 1), (3, 0)):
        while late.campaign.fight("2d6").round < rounds:
            late.use("#next-turn")
        assert len(late.in_sight(waiting)) == count
    assert (tab.use(waiting).take("own.give").health("Guard 2"), tab.in_sight(waiting)) == (4, [])


def test_a_triumph_and_an_opponents_hit_wait_in_the_d20_game():
    tab = Fighter().fight("Sigrid").attack("Sigrid", "Guard 1").roll(20)
    tab.attack("Guard 2", "Liv").roll(17).attack("Bjørn", "Guard 3").roll(2)
    assert tab.text(tab.of("Liv", "[data-waiting]")).startswith("Hit by Guard 2")
    tab.use(tab.of("Guard 1", "[data-waiting]")).take("ignore_protection")
    assert tab.take("own.hit_damage", 4).take("own.give").health("Guard 1", "d20") == 3


def test_a_hit_with_no_formula_asks_for_one_and_then_does_damage():
    tab = Fighter().fight().attack("Réka", "Guard 2").choose("#attack", "Bow").roll(5, 5)
    assert "such as" in tab.enter("#skill-damage", "two").alerts
    tab.enter("#skill-damage", "1K6").take("own.hit_damage", 3).take("own.give")
    assert (tab.health("Guard 2"), tab.in_sight("#skill-damage")) == (6, [])


def test_a_miss_asks_for_no_formula():
    tab = Fighter().fight().attack("Réka", "Guard 2").choose("#attack", "Bow").roll(1, 1)
    assert not tab.in_sight("#skill-damage")


def test_whoever_has_nothing_left_can_be_marked_down_from_the_result():
    tab = Fighter().fight().attack("Réka", "Guard 4").roll(5, 5).take("own.hit_damage", 8)
    tab.take("own.give").tap("Mark Guard 4 as down")
    assert (tab.text(".combatant.down strong"), tab.text("#loose-ends")) == ("Guard 4", "")


def test_going_down_passes_the_turn_unless_they_have_attacked():
    tab = Fighter().fight()
    assert turn(tab.use(tab.of("Réka", ".counter")).tap("Down")) == ("Round 1", "Ödön")
    tab.attack("Ödön", "Guard 1").roll(1, 1).use(tab.of("Ödön", ".counter")).tap("Down")
    assert turn(tab) == ("Round 1", "Ödön")


def test_a_guard_who_has_had_his_turn_is_not_in_the_group():
    assert Fighter().fight().until_turn_of("Guard 2").text("#together") == "All 3 attack at once"


def test_the_pad_asks_whether_the_die_after_a_failed_defence_is_its_damage():
    tab = Fighter().fight("Sigrid").attack("Guard 1", "Sigrid").use("#real-dice").throw(17)
    assert not tab.in_sight("#key-4")
    tab.use("#pad .chip.solid").throw(4).take("rival.give")
    assert tab.health("Sigrid", "d20") == 12


def test_the_pad_asks_whose_damage_follows_a_groups_attack():
    tab = Fighter().fight().until_turn_of("Guard 3").use("#together")
    for number in (3, 4):
        tab.choose(f"[id='target-guard2d6.{number}']", "Anna")
    tab.use("#real-dice").throw(6, 5, 6, 5)
    assert tab.text("#pad .chip.solid") == "Roll damage · Guard 3 | Roll damage · Guard 4"
    assert tab.tap("A new roll").in_sight("#key-4")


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
    tab = Fighter().fight().until_turn_of("Guard 4").use("#next-turn").use("#undo-step")
    assert tab.rows()[0].startswith("Round 2 Undone")
