"""The GM's table."""

import pytest

from proba.campaign.characters import sheets
from proba.campaign.fight.state import Fight
from tests.ui.fights import Fighter
from tests.ui.tab import Tab

EVERYONE = ["Réka", "Ödön", "Anna", "Guard 1", "Guard 2", "Guard 3", "Guard 4"]


def order(tab):
    return tab.text(".combatant .who strong").split(" | ")


def turn(tab):
    return tab.text("h1"), tab.text(".on-turn strong")


def unfolded(tab, name):
    return tab.use(tab.of(name, ".counter"))


def test_the_table_has_a_tab_only_for_someone_with_opponents_or_a_fight():
    assert Fighter().arm().in_sight("#tab-table")
    tab = Fighter().party()
    assert not tab.in_sight("#tab-table")
    assert tab.visit("#/table").use("#join-all").visit("#/roll").reloaded().in_sight("#tab-table")
    tab.visit("#/table").use("#open-end").use("#end-fight")
    assert (tab.campaign.fights, tab.visit("#/roll").in_sight("#tab-table")) == ({}, [])


def test_each_guard_has_a_row_with_the_numbers_that_the_gm_needs():
    tab = Fighter().fight().use("#open-more").choose("#watched", "Notice")
    assert order(tab) == EVERYONE
    assert tab.text(tab.of("Réka", ".who small")) == "Defence 12 · Notice 11"
    assert unfolded(tab, "Réka").text(tab.of("Réka", "p.hint")) == "Protection 2 · Luck 5"
    assert tab.text(tab.of("Guard 3", ".who small")) == "Defence 11 · Notice (no skill) 8"
    unfolded(tab, "Ödön").choose("[id^=watched-]", "Észrevétel")
    level = next(
        skill for skill in tab.campaign.characters[1].skills if skill.name == "Észrevétel"
    ).values
    assert tab.text(tab.of("Ödön", ".who small")) == f"Defence 11 · Észrevétel {level['level'] + 8}"
    tab.switch("defender_adds_attribute").visit("#/table")
    assert tab.text(tab.of("Réka", ".who small")).startswith("Defence 17 · Notice 15")
    assert "Defence" not in tab.switch("defender_rolls").visit("#/table").text("#combatants small")
    tab = Fighter().fight("Sigrid")
    assert tab.text(tab.of("Liv", ".who small")) == "Defence 12"


def test_a_guards_repeated_attack_is_one_tap_with_its_damage_and_the_turn():
    tab = Fighter().fight().until_turn_of("Guard 2")
    tab.use(tab.of("Réka", "button.aim"))
    tab = tab.use("#next-turn").until_turn_of("Guard 1").reloaded().visit("#/table")
    tab.use("#next-turn").roll(4, 4, 5)
    assert tab.text("#result .about") == "Guard 2 · Spear · against Réka"
    assert (tab.text("#result .verdict p"), tab.health("Réka")) == ("15 against 12", 11)


def test_in_the_d20_game_an_opponents_attack_is_the_targets_defence_test():
    tab = Fighter().fight("Sigrid").attack("Guard 1", "Sigrid")
    assert (tab.in_force, tab.text("#odds b")) == (
        {"test": "defence", "defence": "12"},
        "60% to defend",
    )
    assert (tab.roll(12).text("#result h2"), tab.offers) == ("Sigrid defended", [])
    tab.roll(13, 6)
    assert (tab.text("#result h2"), tab.health("Sigrid", "d20")) == ("Sigrid is struck", 10)
    tab.use("#open-result").tap("Correct").roll()
    assert (tab.text("#result .about"), tab.health("Sigrid", "d20")) == (
        "Correction · Sigrid · against Guard 1",
        10,
    )


def test_an_attack_is_in_combat_and_leaves_the_roll_screen_as_it_was():
    tab = Fighter().arm("Liv").skill("Bue").use("#flag-resisted")
    form = tab.text("#picks [aria-pressed=true]"), tab.in_force
    tab.visit("#/table").use("#join-all").attack("Sigrid", "Guard 1").roll(20)
    assert "double_damage" in tab.offers
    tab.visit("#/roll")
    assert (tab.text("h1"), tab.text("#picks [aria-pressed=true]"), tab.in_force) == ("Liv", *form)


def test_the_light_is_the_same_on_both_screens():
    tab = Fighter().fight().attack("Réka", "Guard 1").panel("modifiers").use("[value=dark]")
    assert tab.use("#next-turn").attack("Ödön", "Guard 1").in_force["light"] == "dark"
    assert tab.visit("#/roll").reloaded().in_force["light"] == "dark"


def test_what_is_added_to_an_attack_stays_for_a_new_target_and_goes_with_the_attacker():
    tab = Fighter().fight().attack("Réka", "Guard 1").use("#quick")
    tab.use(tab.of("Guard 2", "button.aim")).choose("#attack", "Bow")
    assert (tab.in_force["luck"], tab.roll(3, 3).rolled.check.skill) == ("1", 3)
    assert (tab.campaign.characters[0].points["luck"], "luck" in tab.in_force) == (4, False)
    assert "luck" not in tab.use("#quick").attack("Anna", "Guard 1").in_force
    assert "luck" not in tab.use("#quick").use("#next-turn").attack("Anna", "Guard 1").in_force


def test_a_defender_who_rolls_does_so_with_their_own_conditions():
    tab = Fighter().arm().switch("defender_rolls").visit("#/table").use("#join-all")
    unfolded(tab, "Guard 2").tap("Drunk").attack("Réka", "Guard 2")
    assert tab.roll(3, 3, 4, 4).rolled.check.defender_conditions == ("impaired",)
    assert tab.attack("Réka", "Guard 3").roll(3, 3, 4, 4).rolled.check.defender_conditions == ()


def test_it_asks_once_which_skill_defends_and_for_a_counter_of_health():
    tab = Fighter().party().visit("#/table").use("#join-all").attack("Réka", "Ödön")
    assert (tab.text("#roll"), tab.roll().last.kind) == ("Choose the defence", "move")
    assert tab.choose("#defence", "Kitérés · 3").roll(3, 3).rolled.result.target == 11
    unfolded(tab, "Ödön").enter("[id^=health-]", "12").use("#add-health")
    assert tab.reloaded().visit("#/table").text(tab.of("Ödön", ".counter")) == "12"


def test_the_turn_passes_over_those_who_are_down_and_starts_the_next_round():
    tab = Fighter().fight().attack("Réka", "Guard 4")
    unfolded(tab, "Guard 4").tap("Down")
    assert tab.text("#roll") == "Choose a target"
    assert turn(tab.until_turn_of("Guard 3").use("#next-turn")) == ("Round 2", "Réka")


def test_an_opponent_at_zero_goes_down_and_gets_up_with_the_undo():
    tab = Fighter().fight().attack("Réka", "Guard 1").roll(5, 5, 8)
    assert tab.text(".combatant.down strong") == "Guard 1"
    assert (tab.use("#undo-step").in_sight(".down"), turn(tab)) == ([], ("Round 1", "Réka"))


def test_with_the_switch_off_going_down_is_one_tap():
    tab = Fighter().fight().use("#open-more").use("[data-edit='fight.set_going_down']")
    tab.attack("Réka", "Guard 1").roll(5, 5, 8)
    assert (tab.health("Guard 1"), tab.in_sight(".combatant.down")) == (0, [])
    assert tab.tap("Mark as down").text(".combatant.down strong") == "Guard 1"


def test_the_order_is_set_by_tapping_names_and_the_first_of_them_begins():
    tab, wanted = Fighter().fight().use("#open-order"), EVERYONE[::-1]
    for name in wanted:
        tab.use(tab.named("#placing button", name))
    assert (order(tab), turn(tab), tab.in_sight("#placing")) == (wanted, ("Round 1", "Guard 4"), [])
    unfolded(tab.use("#next-turn"), "Guard 2").use("#earlier")
    assert (order(tab)[:3], turn(tab)[1]) == (["Guard 4", "Guard 2", "Guard 3"], "Guard 3")


def test_a_lost_tick_is_one_tap_on_the_torch_or_the_next_round():
    tab = Fighter().fight("Sigrid").use("#open-torch").enter("#torch-minutes", "60")
    tab.attack("Sigrid", "Guard 1").roll(10)
    assert "lose_torch" not in tab.offers  # the catch is not heard before the choice to pay
    assert tab.take("decline").take("lose_torch").text("#torch b") == "50"
    assert tab.use("#open-result").tap("Correct").roll().visit("#/table").text("#torch b") == "50"
    assert tab.use("#undo-step").use("#undo-step").text("#torch b") == "60"
    tab.take("lose_round").until_turn_of("Guard 4").use("#next-turn")
    assert (turn(tab), tab.text(tab.of("Sigrid", "em"))) == (
        ("Round 2", "Bjørn"),
        "Skips this round",
    )
    assert tab.text("#skipping") == "Sigrid sits out"
    assert turn(tab.until_turn_of("Guard 4").use("#next-turn")) == ("Round 3", "Sigrid")
    assert tab.in_sight("#skipping") == []


def test_a_struggle_is_set_up_on_the_table_even_after_the_turn_has_passed():
    tab = Fighter().fight("Sigrid").attack("Sigrid", "Guard 2").roll(10).take("decline")
    tab.use("#next-turn").take("struggle")
    assert (tab.text(".attacker strong"), tab.in_force["resisted"]) == ("Sigrid", "1")
    assert tab.roll(17, 18, 3).health("Guard 2", "d20") == 5


@pytest.mark.parametrize(
    ("player", "game", "targets", "dice"),
    [
        ("Réka", "2d6", ("Réka", "Ödön", "Ödön", "Anna"), (5, 5, 1, 2, 1, 2, 5, 5)),
        ("Sigrid", "d20", ("Sigrid", "Liv", "Liv", "Bjørn"), (19, 2, 2, 19)),
    ],
)
def test_a_group_attacks_at_once_each_with_a_target_of_its_own(player, game, targets, dice):
    tab = Fighter().fight(player).until_turn_of("Guard 1").use("#together")
    for number, name in enumerate(targets, 1):
        assert tab.text("#roll") == "Choose a target"
        tab.choose(f"[id='target-guard{game}.{number}']", name)
    assert tab.text("#roll .deed") == "All 4 attack at once"
    tab.roll(*dice, 4, 4)
    assert [tab.health(name, game) for name in targets[::3]] == [12, 11 + (game == "d20")]
    assert turn(tab) == ("Round 2", player)


def test_every_step_can_be_undone_and_redone_across_a_reload():
    tab = Fighter().arm().visit("#/table")
    steps = [
        lambda: tab.use("#join-all"),
        lambda: tab.use("#open-torch").use("[id='torch+10']"),
        lambda: tab.use(tab.of("Guard 2", "button.aim")),
        lambda: tab.choose("#attack", "Bow"),
        lambda: tab.choose("#attack", "Sword · 1d8+1"),
        lambda: tab.panel("modifiers").use("[value=impaired]"),
        lambda: tab.roll(5, 5, 8),
        lambda: tab.use("#next-turn"),
        lambda: unfolded(tab, "Anna").use("#later"),
        lambda: tab.tap("Under attack"),
        lambda: tab.enter("[id^=remark-]", "Poisoned"),
        lambda: tab.tap("Leaves the fight"),
        lambda: tab.use("#open-end").use("#end-fight"),
    ]

    def state(tab):
        return tab.campaign.fights, tab.campaign.characters

    states = [state(tab), *(state(step()) for step in steps)]
    assert len({repr(state) for state in states}) == len(states)
    tab = tab.reloaded().visit("#/table")
    assert [state(tab.use("#undo-step")) for _ in steps] == states[-2::-1]
    assert not tab.in_sight("#undo-step")
    assert [state(tab.use("#redo-step")) for _ in steps] == states[1:]


def test_undo_says_what_it_undid_and_small_moves_are_not_in_the_history():
    tab = Fighter().fight().attack("Réka", "Guard 1").use("#next-turn").use("#undo-step")
    assert tab.text("[role=status]") == "Undone: The turn passes · Réka"
    assert tab.visit("#/history").text("[data-entry] strong") == "Into the fight"


def test_ending_restores_the_opponents_and_leaves_the_torch_unless_told_otherwise():
    def ended(*options):
        tab = Fighter().fight().use("#open-torch").use("[id='torch+10']").attack("Réka", "Guard 1")
        tab.roll(5, 5, 4).use("#open-end")
        for option in (*options, "#end-fight"):
            tab.use(option)
        return tab.health("Guard 1"), tab.campaign.fight("2d6")

    assert ended() == (8, Fight(torch=10))
    assert ended("#restores", "#puts-out") == (4, Fight())


def test_a_deleted_combatant_is_passed_over_and_has_their_place_when_put_back():
    tab = Fighter().fight().attack("Guard 1", "Réka")
    tab.send("characters.delete", {"character": "reka00000001"}).visit("#/table")
    assert (order(tab), turn(tab)[1]) == (EVERYONE[1:], "Ödön")
    assert tab.use(tab.of("Guard 1", ".who")).text("#roll") == "Choose a target"
    assert order(tab.visit("#/characters").tap("Undo").visit("#/table")) == EVERYONE


def test_fewer_copies_leave_the_fight_and_more_can_join():
    tab = Fighter().fight()
    for copies, rows in ((2, EVERYONE[:5]), (5, EVERYONE)):
        tab.app.ctx.store.apply(
            lambda t, n=copies: sheets.edit_character(t, "guard2d6", "copies", n)
        )
        assert order(tab.send("navigation.refresh")) == rows
    assert tab.use("#open-join").text("#bystanders") == "Guard 5"


def test_a_second_tab_follows_the_turn_and_cannot_give_damage_twice():
    tab = Fighter().fight("Sigrid").attack("Sigrid", "Guard 1").roll(10)
    other = tab.reloaded().visit("#/table")
    tab.take("pay", 4)
    assert "no longer open" in other.take("pay").alerts
    assert (other.health("Guard 1", "d20"), turn(other)) == (4, ("Round 1", "Bjørn"))


def test_a_correction_in_progress_is_not_rolled_from_the_table():
    tab = Fighter().fight().attack("Réka", "Guard 1").roll(5, 5).use("#open-result").tap("Correct")
    assert tab.in_sight("#correcting")
    assert tab.visit("#/table").aim("Guard 2").roll(2, 2).rolled.corrects is None


def test_the_table_with_nobody_on_the_phone_leads_to_a_new_opponent():
    assert Tab().visit("#/table").text(".card a") == "New opponent"


def test_a_new_opponent_joins_and_undo_takes_him_out_but_keeps_his_sheet():
    tab = Fighter().fight().visit("#/opponent/2d6/table").enter("#opponent-2d6-name", "Troll")
    assert order(tab.use("#add-opponent")) == [*EVERYONE, "Troll"]
    assert order(tab.use("#undo-step")) == EVERYONE
    assert tab.campaign.characters[-1].name == "Troll"
