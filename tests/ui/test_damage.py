"""Damage on the Roll screen: when it is on offer, what it comes to, and who takes it."""

import pytest

from proba.campaign.settings import change_setting
from tests.ui.fights import FUMBLES, Fighter, war_party
from tests.ui.tab import Tab


def at_guard(name="Guard 2"):
    return Fighter().arm().skill("Sword").against(name, "Spear")


def sigrid(*, in_combat=True):
    tab = Fighter().arm("Sigrid").skill("Sverd")
    return tab.panel("modifiers").use("[name=in_combat]") if in_combat else tab


def changed(tab, character, **changes):
    sheet = tab.campaign.character(character)._replace(**changes)
    tab.app.ctx.store.apply(lambda campaign: campaign.with_character(sheet))
    return tab.send("navigation.refresh")


def with_fumbles(tab, game):
    tab.app.ctx.store.apply(lambda campaign: change_setting(campaign, game, "own_table", FUMBLES))
    return tab


def test_a_hit_on_a_target_rolls_its_damage_which_lands_less_protection():
    tab = at_guard().roll(4, 5, 5)
    assert [tab.reloaded().health(f"Guard {n}") for n in (1, 2, 3, 4)] == [8, 3, 8, 8]
    assert (tab.offers, tab.text(".changes")) == ([], "Guard 2: Health −5, now 3")
    assert tab.text("#result .said") == "Réka hits Guard 2 for 5"
    assert len(tab.in_sight("#result [data-face]")) == 2


def test_a_player_with_no_formula_and_no_counter_is_offered_nothing_new():
    tab = Tab().party().skill("Sword").roll(6, 6)
    assert not tab.in_sight("[data-offer]")
    tab.skill("Stealth").roll(1, 1).tap("Roll the damage", 4)
    assert not tab.in_sight("[data-offer], .aftermath a")


@pytest.mark.parametrize(
    ("difficulty", "dice", "offers"),
    [
        ("14", (4, 5), ["own.hit_damage"]),
        ("36", (6, 6), ["own.hit_damage"]),
        ("", (2, 3), ["own.hit_damage"]),
        ("36", (4, 5), []),
        ("6", (1, 1), []),
    ],
)
def test_a_2d6_roll_does_damage_unless_it_fails(difficulty, dice, offers):
    tab = Fighter().arm().skill("Sword").panel("difficulty").type("difficulty", difficulty)
    assert tab.roll(*dice).offers == offers


def test_a_defender_who_is_beaten_takes_the_attackers_damage():
    tab = Fighter().arm().use("#defend").against("Guard 3", "Spear").roll(5, 5, 6)
    assert tab.health("Réka") == 10
    assert tab.use("#defend").roll(1, 2).offers == []


def test_the_amount_can_be_changed_and_health_goes_below_zero():
    tab, amount = at_guard().roll(4, 5, 5).use("#open-result"), "input[id^=amount-]"
    assert tab.tap("Amount: one more").health("Guard 2") == 2
    assert "from 0 to 999" in tab.enter(amount, "x").alerts
    assert tab.enter(amount, "11").health("Guard 2") == -3
    assert [tab.use("#undo").reloaded().health("Guard 2") for _ in range(2)] == [3, 8]


def test_damage_and_what_gets_through_protection_are_never_below_zero():
    tab = changed(at_guard(), "guard2d6", protection=5).roll(4, 5, 1)
    assert "takes 0 damage 2 − Protection 2" in tab.use("#open-result").text(".step")
    assert tab.health("Guard 2") == 8
    sword, *others = tab.campaign.characters[0].skills
    changed(tab, "reka00000001", skills=(sword._replace(damage="1d4−3"), *others))
    assert tab.roll(4, 5, 1).campaign.journal[-2].result.total == 0


def test_undoing_damage_is_no_way_to_new_dice():
    tab = sigrid().roll(15).take("own.hit_damage", 2).use("#undo")
    assert tab.take("own.hit_damage").last.result.dice == (2,)
    assert tab.last.corrects


def test_undoing_the_roll_takes_back_its_wound_and_redo_deals_it_again():
    tab = at_guard().roll(4, 5, 5).visit("#/history")
    tab.unfold("Réka hits Guard 2 for 5").tap("Undo")
    assert tab.health("Guard 2") == 8
    assert tab.visit("#/roll").use("#redo").health("Guard 2") == 3


def test_a_correction_moves_the_wound_with_the_target_and_drops_it_with_the_hit():
    tab = at_guard().roll(2, 3, 5)
    tab.use("#open-result").tap("Correct").against("Guard 4", "Spear").roll()
    assert (tab.health("Guard 2"), tab.health("Guard 4")) == (8, 3)
    tab.use("#open-result").tap("Correct").panel("modifiers").type("modifier", "-9").roll()
    assert (tab.text("#result h2"), tab.health("Guard 4")) == ("Failure", 8)


def test_a_correction_to_another_weapon_rolls_that_ones_dice_and_keeps_the_old():
    tab = at_guard().roll(4, 5, 8)
    sword, bow, *others = tab.campaign.characters[0].skills
    changed(tab, "reka00000001", skills=(sword, bow._replace(damage="1d4"), *others))
    tab.use("#open-result").tap("Correct").skill("Bow").roll(3)
    assert tab.health("Guard 2") == 6
    assert tab.use("#open-result").tap("Correct").skill("Sword").roll().health("Guard 2") == 0


def test_a_saved_check_has_its_own_damage_or_else_its_skills():
    tab = Fighter().arm().skill("Sword").save("Lunge").roll(5, 5)
    assert tab.text("[data-offer] small") == "1d8+1"
    (saved,) = tab.campaign.characters[0].saved
    changed(tab, "reka00000001", saved=(saved._replace(damage="2K6"),))
    assert tab.text("[data-offer] small") == "1d8+1"  # an old roll is never judged again
    assert tab.roll(5, 5).text("[data-offer] small") == "2K6"


def test_with_no_target_in_the_roll_it_asks_to_whom_and_remembers():
    tab = sigrid().roll(15).take("own.hit_damage", 4)
    assert tab.text("[data-offer] b") == "Give 4 to Guard 1"
    assert tab.choose(".giving select", "Guard 3").take("own.give").health("Guard 3", "d20") == 4
    assert tab.roll(15).take("own.hit_damage", 4).text("[data-offer] b") == "Give 4 to Guard 3"


def test_a_target_with_no_counter_is_said_to_have_none():
    tab = changed(Fighter().arm(), "odon00000002", counters=())
    tab.skill("Sword").against("Ödön", "Kitérés").roll(5, 5, 4)
    assert (tab.offers, tab.text("#choices a")[:26]) == ([], "Ödön has no counter for da")


def test_a_triumph_doubles_each_die_and_adds_the_fixed_part_once():
    tab = sigrid().roll(20)
    assert "own.hit_damage" not in tab.offers
    tab.take("double_damage").take("own.hit_damage", 6, 4)
    assert tab.text(".rolled") == "11 Damage 1d8+1 · doubled · 6 + 4 + 1 6 4"
    assert tab.take("own.give").health("Guard 1", "d20") == -2


def test_the_house_rule_rolls_once_and_counts_it_twice():
    tab = sigrid().switch("double_by_multiplying")
    assert tab.in_force["double_by_multiplying"] == "1"
    tab.roll(20).take("double_damage").take("own.hit_damage", 6)
    assert (tab.last.result.total, tab.last.result.dice) == (13, (6,))


def test_a_triumph_can_ignore_protection():
    tab = sigrid().roll(20).take("ignore_protection").take("own.hit_damage", 4)
    assert tab.text("[data-offer]") == "Give 5 to Guard 1 Protection ignored"


def test_outside_combat_a_triumphs_grit_stays_on_offer_beside_damage():
    tab = sigrid(in_combat=False).roll(20).take("own.hit_damage", 4)
    assert tab.offers == ["own.give", "regain_grit"]


def test_a_complications_damage_waits_for_the_choice():
    tab = sigrid().roll(10)
    assert tab.offers == ["pay", "decline", "burn"]
    assert "own.hit_damage" in tab.take("decline").offers
    assert sigrid().roll(3).take("burn", 15).offers == ["own.hit_damage"]
    assert sigrid().roll(10).take("pay").offers == ["own.hit_damage"]


def test_a_struggles_damage_waits_for_the_resisted_test():
    tab = sigrid().roll(10).take("decline").take("struggle")
    assert tab.offers == []
    assert tab.roll(3, 18).offers == ["burn"]
    tab = sigrid().roll(10).take("decline").take("struggle")
    assert tab.roll(17, 18).offers == ["own.hit_damage"]


def test_a_fall_is_taken_with_one_tap_and_protection_does_not_help():
    tab = Fighter().arm().skill("Stealth").roll(1, 1).take("own.damage", 5)
    assert tab.text("[data-offer]") == "Take 5 damage"
    assert tab.take("own.take").health("Réka") == 9


def test_the_caster_takes_half_of_a_resisted_burst_and_the_others_all_of_it():
    tab = Fighter().arm().skill("Fire magic").roll(1, 1).take("own.damage", 5)
    assert (tab.text(".deed"), tab.offers) == (
        "Roll Magic Resistance",
        ["own.take", "own.spread-0"],
    )
    tab.roll(6, 6).take("own.take").take("own.spread-0")
    tab.choose(".giving select", "Ödön").take("own.spread-1")
    assert [tab.health(name) for name in ("Réka", "Guard 1", "Ödön", "Anna")] == [12, 3, 7, 15]
    assert "Guard 1" not in tab.text(".giving option")


def test_a_blow_on_ones_own_side_can_do_its_damage_there():
    tab = at_guard().roll(1, 1).use("#open-result").take("own.hit_damage", 3)
    assert tab.text(".giving option") == "Ödön | Anna | Réka"


def test_a_combat_fumble_rolls_on_the_gms_table_in_either_game():
    tab = with_fumbles(sigrid(), "d20").roll(1)
    assert tab.take("own.own_table", 5).reloaded().text(".table-row") == "You trip"
    assert with_fumbles(sigrid(in_combat=False), "d20").roll(1).offers == ["burn"]
    tab = with_fumbles(at_guard(), "2d6").roll(1, 1).take("own.own_table", 1)
    assert "You drop your weapon" in tab.visit("#/history").text("[data-entry]")


def test_real_dice_give_damage_by_faces_or_by_their_total():
    tab = Fighter().arm("Anna").skill("Sword").use("#real-dice").throw(5, 5)
    assert tab.tap("Roll damage 2d4").throw(3, 4).last.result.total == 7
    tab.use("#undo").tap("Roll damage 2d4").enter("#pad-total", "5").use("#give-total")
    assert (tab.last.result.total, tab.last.own_dice) == (5, True)


def test_an_opponent_has_no_grit_and_no_burn_unless_given_them():
    party = war_party()
    tab = Fighter().arm("Guard", party._replace(characters=party.characters[4:]))
    assert tab.roll(10).use("#open-result").offers == ["decline"]
    assert "regain_grit" not in tab.roll(20).offers
    tab.panel("modifiers").type("bonus", "9").roll(19)
    assert (tab.last.result.outcome, tab.last.changes, "Grit" in tab.text("#result")) == (
        "superb",
        (),
        False,
    )
    changed(tab, "guardd20", is_given_points=True).roll(19)
    assert (tab.last.changes[0].left, "burn" in tab.use("#open-result").offers) == (3, True)


def test_each_guard_in_a_group_rolls_with_his_own_conditions():
    tab = Fighter().fight().use("[data-combatant='Guard 2'] .counter").tap("Drunk")
    tab.visit("#/roll").use("#player", value="2d6/guard2d6").use("#player", value="2d6/*")
    assert tab.chips == "Guard 2: Drunk, tired, dazed −3"
    assert tab.roll(*[3, 4] * 4).text("#result .score") == "14 | 11 | 14 | 14"
    assert tab.use("#chips .in-force").chips == ""
