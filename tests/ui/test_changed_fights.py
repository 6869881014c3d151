"""A fight whose sheets change under it, and a GM who changes their mind."""

import pytest

from proba.campaign.characters.traits import remove_trait
from tests.ui.fights import Fighter, guards, war_party
from tests.ui.tab import sending


def hit(tab, attacker, target, face=4):
    return tab.attack(attacker, target).roll(5, 5, face)


def corrected(tab):
    """The last roll, with nothing changed."""
    return tab.visit("#/roll").use("#open-result").tap("Correct").roll()


def deleted(tab, sheet):
    return tab.visit(f"#/sheet/{sheet}").use(sending("characters.delete"))


def with_copies(tab, copies):
    return tab.visit("#/sheet/guard2d6").enter("#sheet-copies", str(copies)).visit("#/table")


def undo_oldest(tab, words):
    rows = tab.history().in_sight("[data-entry] > div > button")
    return tab.use([row for row in rows if words in row.words][-1]).tap("Undo").visit("#/table")


def squad(tab):
    tab.use("#together")
    for number in range(1, 5):
        tab.choose(f"[id='target-guard2d6.{number}']", "Réka")
    return tab


def turn(tab):
    return tab.text("h1"), tab.text(".on-turn strong")


def edited(tab, name, **changes):
    (sheet,) = (character for character in tab.campaign.characters if character.name == name)
    tab.app.ctx.store.apply(lambda campaign: campaign.with_character(sheet._replace(**changes)))
    return tab


def archer():
    tab = Fighter().arm("Sigrid").skill("Bue").panel("tools")
    return tab.enter("#save-name", "Shot").enter("#save-damage", "2d6").use("#save")


def test_correcting_a_hit_on_a_deleted_opponent_wounds_nobody_else():
    party = war_party()
    party = party._replace(characters=(*party.characters[4:6], party.characters[7]))
    tab = Fighter().arm("Sigrid", party).visit("#/table").use("#join-all")
    tab.attack("Sigrid", "Guard 2").roll(15, 4)
    corrected(deleted(tab, "guardd20"))
    assert (tab.health("Bjørn", "d20"), tab.campaign.deleted[0].copy(2).points["health"]) == (16, 4)


@pytest.mark.parametrize("protection", [None, 5])
def test_a_correction_keeps_the_protection_of_its_time(protection):
    tab = hit(edited(Fighter().fight(), "Anna", protection=2), "Réka", "Anna")
    assert corrected(edited(tab, "Anna", protection=protection)).health("Anna") == 12


def test_a_correction_keeps_the_wound_on_its_counter():
    tab = hit(Fighter().fight(), "Réka", "Anna")
    (health,) = tab.campaign.character("anna").counters
    edited(tab, "Anna", counters=(health, health._replace(id="b")), damage_counter="b")
    assert (corrected(tab).health("Anna"), tab.campaign.character("anna").points.get("b")) == (
        10,
        None,
    )


def test_a_correction_keeps_the_wound_of_a_weapon_that_has_left_the_sheet():
    tab = hit(Fighter().fight(), "Réka", "Guard 2")
    edited(tab, "Réka", skills=tab.campaign.characters[0].skills[1:])
    assert corrected(tab).health("Guard 2") == 4


def test_a_correction_keeps_the_wound_from_an_attacker_who_has_been_deleted():
    tab = Fighter().arm().use("#defend").against("Guard 3", "Spear").roll(6, 5, 5)
    assert corrected(deleted(tab, "guard2d6")).health("Réka") == 11


def test_a_burst_keeps_its_other_victims_when_one_is_gone_for_good():
    tab = Fighter().arm().skill("Fire magic").roll(1, 1).take("own.damage", 3)
    for number, name in enumerate(("Anna", "Guard 1")):
        tab.choose(f"select[id$='spread-{number}-to']", name).take(f"own.spread-{number}")
    deleted(tab, "anna").visit("#/bin").app.ctx.store.apply(
        lambda campaign: campaign._replace(bin=())
    )
    assert corrected(tab).health("Guard 1") == 5


@pytest.mark.parametrize("is_in_fight", [False, True])
def test_a_saved_checks_struggle_is_resisted_and_does_its_damage(is_in_fight):
    tab = archer()
    if is_in_fight:
        tab.visit("#/table").use("#join-all").attack("Sigrid", "Guard 1")
        tab.choose("#attack", "Shot · 2d6")
    tab.roll(10).take("decline").take("struggle").roll(18, 18)
    if not is_in_fight:
        tab.take("own.hit_damage")
    assert tab.rolled.check.resisted
    assert [entry.formula for entry in tab.campaign.journal if entry.kind == "step"].count(
        "2d6"
    ) == 1


def test_setting_a_saved_check_up_again_keeps_its_damage():
    tab = archer().roll(15).skill("Sverd").use("#open-result").use(sending("play.again")).roll(15)
    assert tab.text("main .offer.damage") == "Roll damage 2d6"


def test_a_struggle_outlasts_a_reload_and_ends_with_its_roll_or_its_undo():
    tab = Fighter().fight("Sigrid").attack("Sigrid", "Guard 1")
    tab = tab.roll(10).take("decline").take("struggle").reloaded().visit("#/table")
    assert "resisted" in tab.in_force
    assert "resisted" not in tab.use("#undo-step").in_force
    assert "resisted" in tab.use("#redo-step").in_force
    assert "resisted" not in tab.roll(18, 18).in_force


def test_saving_over_the_check_that_someone_attacks_with_keeps_it_their_weapon():
    tab = archer().visit("#/table").use("#join-all").attack("Sigrid", "Guard 1")
    tab.choose("#attack", "Shot · 2d6").visit("#/roll").save("Shot")
    assert tab.visit("#/table").roll(15).rolled.at("own").label == "Shot"


def test_a_copy_spends_luck_of_its_own():
    tab = Fighter().fight().visit("#/sheet/guard2d6").use("#sheet-has_points").visit("#/table")
    tab.use(tab.of("Guard 2", ".counter")).enter("[id='sheet-pool-guard2d6.2-luck']", "2")
    tab.attack("Guard 2", "Réka").use("#quick").roll(3, 4)
    assert tab.campaign.character("guard2d6.2").points["luck"] == 1


def test_reinforcements_come_unhurt_and_the_first_keeps_his_place_and_his_wound():
    tab = with_copies(hit(lone_guard(), "Réka", "Guard"), 3)
    assert three_guards(tab) == [4, 8, 8]
    assert tab.text(".combatant.target strong") == "Guard 1"
    assert three_guards(undo_oldest(tab, "Réka hits")) == [8, 8, 8]


def test_the_last_one_left_is_the_first_of_the_copies():
    tab = with_copies(hit(Fighter().fight(), "Réka", "Guard 1"), 1)
    assert (tab.health("Guard"), tab.text(".combatant.target strong")) == (4, "Guard")
    assert undo_oldest(tab, "Réka hits").health("Guard") == 8


def test_undo_reaches_a_copy_past_their_number():
    tab = with_copies(hit(Fighter().fight(), "Réka", "Guard 4"), 2)
    undo_oldest(tab, "Réka hits")
    assert with_copies(tab, 4).health("Guard 4") == 8


def test_those_who_attacked_together_get_no_second_turn_after_a_reload_or_an_undo():
    tab = squad(Fighter().fight().until_turn_of("Guard 1")).roll().reloaded().visit("#/table")
    assert turn(tab) == ("Round 2", "Réka")
    assert turn(tab.use("#undo-step").use("#redo-step")) == ("Round 2", "Réka")
    assert turn(tab.use("#undo-step").use("#next-turn")) == ("Round 1", "Guard 2")


def test_a_group_that_was_only_set_up_keeps_its_turns():
    tab = Fighter().fight().until_turn_of("Guard 1").use("#together")
    assert turn(tab.use("#next-turn")) == ("Round 1", "Guard 2")


def test_whoever_goes_down_does_not_attack_with_the_group():
    tab = squad(Fighter().fight().attack("Guard 1", "Réka"))
    tab.use(tab.of("Guard 1", ".counter")).tap("Down")
    assert tab.text("#roll") == "All 3 attack at once 83%"


def test_undoing_an_old_move_leaves_the_round_and_the_turn():
    tab = undo_oldest(Fighter().arm().visit("#/table").tap("Réka").use("#join-all"), "Into the")
    assert (turn(tab), "Skips" in tab.text("#combatants")) == (("Round 1", "Ödön"), False)
    first = tab.use("#next-turn").last
    for _ in range(11):
        tab.use("#next-turn")
    assert turn(tab.send("fight.undo", {"entry": first.id})) == ("Round 3", "Ödön")


def test_ending_restores_an_opponent_who_has_left_the_fight():
    tab = hit(Fighter().fight(), "Réka", "Guard 4", 8)
    tab.use(tab.of("Guard 4", ".counter")).tap("Leaves").use("#open-end").use("#end-fight")
    assert tab.health("Guard 4") == 8


def test_a_face_that_was_tapped_for_one_attacker_is_not_the_next_ones():
    tab = Fighter().fight().attack("Anna", "Guard 1").attack("Réka", "Guard 1")
    tab.use("#real-dice").throw(1).use(tab.of("Anna", ".counter")).use(sending("fight.give_turn"))
    assert tab.throw(5, 6).last.result.dice == (5, 6)


def test_a_new_order_gives_no_second_turn_to_the_first_who_has_attacked():
    tab = Fighter().fight().attack("Réka", "Guard 1").roll(3, 4)
    assert turn(tab.use(tab.of("Réka", ".counter")).use("#later")) == ("Round 1", "Ödön")
    assert turn(tab.use("#next-turn")) == ("Round 1", "Anna")


def test_a_stray_blow_is_offered_first_to_those_in_the_fight():
    tab = Fighter().arm().visit("#/table").tap("Réka").tap("Guard × 4")
    tab.attack("Réka", "Guard 1").roll(1, 1).use("#open-result").take("own.hit_damage", 4)
    assert tab.text("[data-offer='own.give']").startswith("Give 3 to Réka")


def test_a_rest_of_both_games_is_the_last_step_of_either():
    tab = hit(Fighter().fight(), "Réka", "Anna").use("#open-more").use("#game-d20").use("#join-all")
    tab.attack("Sigrid", "Liv").roll(15, 4)
    tab.visit("#/rest").use(sending("session.rest")).visit("#/table").use("#undo-step")
    assert (tab.health("Anna"), tab.health("Liv", "d20")) == (10, 5)


def lone_guard():
    party = war_party()
    party = party._replace(characters=(*party.characters[:3], guards("2d6", 1)))
    return Fighter().arm("Réka", party).visit("#/table").use("#join-all")


def three_guards(tab):
    return [tab.health(f"Guard {number}") for number in (1, 2, 3)]


def test_steps_from_before_reinforcements_are_the_first_copys():
    tab = hit(lone_guard(), "Réka", "Guard").use("#undo-step")
    assert three_guards(with_copies(tab, 3).use("#redo-step")) == [4, 8, 8]
    tab = hit(lone_guard(), "Réka", "Guard").use("#open-end").use("#end-fight")
    assert three_guards(undo_oldest(with_copies(tab, 3), "The fight is over")) == [4, 8, 8]
    assert tab.in_sight(tab.of("Guard 1"))
    tab = lone_guard()
    tab.use(tab.of("Guard", ".counter")).tap("Health: −5")
    assert three_guards(undo_oldest(with_copies(tab, 3), "Health −5")) == [8, 8, 8]
    passed = (tab := lone_guard()).until_turn_of("Guard").use("#next-turn").last
    with_copies(tab, 3).send("fight.undo", {"entry": passed.id})
    assert turn(tab) == ("Round 1", "Guard 1")


def test_a_correction_keeps_the_wound_when_the_number_of_copies_has_changed():
    assert three_guards(corrected(with_copies(hit(lone_guard(), "Réka", "Guard"), 3))) == [4, 8, 8]
    assert corrected(with_copies(hit(Fighter().fight(), "Réka", "Guard 1"), 1)).health("Guard") == 4
    tab = corrected(with_copies(hit(Fighter().fight(), "Réka", "Guard 4"), 2))
    assert with_copies(tab, 4).health("Guard 4") == 4


def test_a_correction_keeps_a_wound_on_a_counter_in_the_bin():
    tab = hit(Fighter().fight(), "Réka", "Anna")
    stamp = tab.app.ctx.stamp()
    tab.app.ctx.store.apply(
        lambda campaign: remove_trait(campaign, stamp, "anna", "counters", "health")
    )
    assert corrected(tab).health("Anna") == 10


def test_a_correction_keeps_a_formula_that_was_given_after_the_roll():
    tab = Fighter().fight().attack("Réka", "Guard 2").choose("#attack", "Bow").roll(5, 5)
    tab.give_formula("1d6", 3)
    skills = tuple(skill._replace(damage="1d6+3") for skill in tab.campaign.characters[0].skills)
    assert corrected(edited(tab, "Réka", skills=skills)).health("Guard 2") == 6


def test_a_struggle_outlasts_a_correction_and_a_weapon_that_was_chosen_by_mistake():
    tab = Fighter().fight("Sigrid").attack("Sigrid", "Guard 1")
    corrected(tab.roll(10).take("decline").take("struggle")).visit("#/table")
    assert "resisted" in tab.in_force
    assert "resisted" in tab.choose("#attack", "Bue").use("#undo-step").in_force


def test_correcting_a_groups_first_roll_changes_nobodys_turn():
    def correct_first(tab):
        first = next(entry for entry in tab.campaign.journal if entry.kind == "roll")
        tab.history().use(f"[data-entry='{first.id}'] > div > button")
        return tab.tap("Correct").roll().visit("#/table")

    def attacked():
        return squad(Fighter().fight().until_turn_of("Guard 1")).roll(*[3, 4] * 4)

    tab = correct_first(attacked()).use("#undo-step")
    assert turn(tab) == ("Round 2", "Réka")
    tab = correct_first(attacked().use("#open-end").use("#end-fight").use("#join-all"))
    assert turn(tab.until_turn_of("Guard 4")) == ("Round 1", "Guard 4")
