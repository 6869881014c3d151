"""The turn, the hidden, temporary points, and what a fight's screens keep and let go."""

import pytest

from proba.core.character import TEMPORARY
from proba.storage.phone import Preferences
from tests.ui.fights import Fighter
from tests.ui.live import fight, gather
from tests.ui.live_records import plain_text
from tests.ui.test_fight import order, turn, unfolded
from tests.ui.test_live_requests import answers, skill_of


def test_extra_actions_keep_the_turn_until_the_last_of_them():
    tab, whose = Fighter().fight().aim("Guard 1"), []
    for _ in range(2):
        tab.send("play.fill", {"values": {"extra_actions": "1"}}).roll(1, 2)
        whose.append(turn(tab)[1])
    assert whose == ["Réka", "Ödön"]


def test_deleting_the_last_in_the_order_on_their_turn_starts_the_next_round():
    tab = Fighter().fight().until_turn_of("Guard 4")
    tab.visit("#/sheet/guard2d6").enter("#sheet-copies", "3")
    assert turn(tab.visit("#/table")) == ("Round 2", "Réka")


def test_whoever_is_down_is_left_out_of_a_group_roll():
    tab = Fighter().fight().attack("Réka", "Guard 1").roll(5, 5, 8).visit("#/roll")
    tab.use("#player", value="2d6/guard2d6").use("#player", value="2d6/*").roll(*[3, 4] * 3)
    assert [roll.at("own").name for roll in tab.rolls[1:]] == ["Guard 2", "Guard 3", "Guard 4"]


def test_a_copys_defence_says_that_it_is_everyones():
    tab = unfolded(Fighter().fight(), "Guard 4")
    assert tab.text("label[for^=defence-], label:has([id^=defence-])").startswith("Every Guard")


def test_opponents_of_the_same_name_are_numbered_on():
    tab = Fighter().fight()
    for name, copies in (("Guard", "2"), ("Wolf", "1"), ("Wolf", "1")):
        tab.visit("#/opponent/2d6/table").enter("#opponent-2d6-name", name)
        tab.enter("#opponent-2d6-copies", copies).use("#add-opponent")
    assert order(tab)[7:] == ["Guard 5", "Guard 6", "Wolf 1", "Wolf 2"]


def test_a_new_fight_shows_nothing_of_the_last():
    tab = Fighter(wide=True).fight().attack("Réka", "Guard 1").roll(5, 5, 4)
    tab.use("#open-end").use("#end-fight").use("#join-all")
    assert not tab.in_sight("#result[data-outcome], #undo")


def test_an_attacks_modifier_outlasts_a_reload():
    tab = Fighter().fight().aim("Guard 1").panel("modifiers").type("modifier", "-2")
    assert tab.reloaded().visit("#/table").in_force["modifier"] == "-2"


def test_a_tray_roll_is_of_whoever_has_the_turn():
    tab = Fighter().fight().until_turn_of("Guard 2").visit("#/dice?formula=1d6").use("#roll")
    assert tab.last.at("own").name == "Guard 2"


def test_a_groups_target_is_everyones():
    tab = Fighter().fight().until_turn_of("Guard 1").use("#together").aim("Anna").aim("Ödön").roll()
    assert [roll.at("rival").name for roll in tab.rolls] == ["Ödön"] * 4


def test_a_d20_hit_moves_to_another_target_with_its_dice():
    tab = Fighter().fight("Sigrid").aim("Guard 1").roll(17, 5).use("#correct").aim("Guard 2").roll()
    assert [tab.health(f"Guard {number}", "d20") for number in (1, 2)] == [8, 3]
    assert turn(tab) == ("Round 1", "Bjørn")


def test_players_see_the_round_the_turn_the_torch_and_how_the_opponents_fare():
    gm, sigrid, liv = fight("Sigrid", "Liv")
    gm.use("#open-torch").enter("#torch-minutes", "60")
    sigrid.aim("Guard 1").roll(17, 8)
    gm.attack("Bjørn", "Guard 2").roll(17, 2)
    assert liv.text("#turn") == "Your turn Round 1 · Torch 60 min Tap a target below"
    assert sigrid.text("#turn").endswith("then Bjørn, Guard 2")
    assert liv.text("#targets small") == "down | hurt | unhurt | unhurt"


def test_the_turn_comes_with_a_vibration_and_while_the_gms_phone_is_locked():
    gm, reka, odon = fight("Réka", "Ödön")
    odon.app.ctx.store.update(lambda phone: phone._replace(preferences=Preferences(vibrate=True)))
    gm.go_offline()
    reka.aim("Guard 1").roll(5, 5, 4)
    assert (reka.text("#result h2"), odon.text("#turn strong")) == ("Success", "Your turn")
    assert odon.reply["vibrate"]
    odon.aim("Guard 1").roll(5, 5, 2)
    assert (gm.go_online().health("Guard 1"), turn(gm)[1]) == (3, "Anna")


def test_a_players_undo_takes_back_the_wound_and_the_turn():
    gm, reka = fight("Réka")
    reka.aim("Guard 1").roll(5, 5, 4).use("#undo")
    assert (gm.health("Guard 1"), turn(gm)[1]) == (8, "Réka")
    reka.use("#redo")
    assert (gm.health("Guard 1"), turn(gm)[1]) == (4, "Ödön")


def test_a_players_catch_is_offered_to_the_gm_once():
    gm, sigrid = fight("Sigrid")
    gm.use("#open-torch").enter("#torch-minutes", "60")
    sigrid.aim("Guard 1").roll(10).take("decline")
    gm.use(gm.in_sight("[data-catch] button")[0])
    assert ("Torch 50 min" in sigrid.text("#turn"), gm.reloaded().in_sight("[data-catch]")) == (
        True,
        [],
    )


def test_nothing_of_the_hidden_leaves_the_gms_phone_until_they_appear():
    gm, reka = fight("Réka")
    gm.use("#open-join").use("#join-hidden").visit("#/opponent/2d6/table")
    gm.enter("#opponent-2d6-name", "Troll").use("#add-opponent")
    troll = gm.campaign.characters[-1].id
    unfolded(gm, "Troll").enter(f"#remark-{troll}", "Troll blood").tap("Drunk")
    for _ in range(8):
        assert turn(gm.use("#next-turn"))[1] != "Troll"
    assert [word for word in ("Troll", troll) if word in plain_text(gm)] == []
    gm.use(gm.of("Troll", ".quick button"))
    assert "Troll" in reka.text("#targets")


def test_the_gm_heals_and_rests_a_player_and_temporary_points_go_first():
    gm, reka = fight("Réka")
    unfolded(gm, "Réka")

    def send(control, amount):
        gm.enter(gm.of("Réka", "input[id^=wound-]"), str(amount)).use(gm.of("Réka", control))
        points = reka.campaign.characters[0].points
        return points["health"], points.get(TEMPORARY, 0)

    assert send("[data-send]", 10) == (6, 0)
    assert send("[data-aid=heal]", 3) == (9, 0)
    assert send("[data-aid=rest]", 1) == (14, 0)
    assert send("[data-aid=heal]", 3) == (14, 0)
    assert send("[data-aid=temporary]", 4) == (14, 4)
    assert gm.text(gm.of("Réka", ".counter b")) == "14 +4"
    assert send("[data-send]", 7) == (13, 0)
    gm.use("#undo-step")
    assert reka.campaign.characters[0].points[TEMPORARY] == 4


def test_each_call_shows_its_verdicts_until_it_is_closed_or_the_session_ends():
    gm, reka = gather("Réka")
    gm.call(skill_of(reka), 10)
    reka.roll(3, 3)
    gm.call(skill_of(reka), 30, secret=True)
    reka.roll(3, 3)
    assert gm.text("[data-answer] strong") == "Failure | Success"
    gm.use(gm.in_sight("[data-close-call]")[0]).call(skill_of(reka))
    assert len(gm.in_sight("[data-answer]")) == 2
    gm.visit("#/session").use("#begin-session").visit("#/table")
    assert answers(gm) == {}


def test_the_gms_undo_leaves_none_of_a_players_attack_to_take_again():
    gm, reka = fight("Réka")
    reka.aim("Guard 2").roll(5, 5, 4)
    assert not gm.use("#undo-step").in_sight("#live-answer, [data-request]")
    assert (gm.use("#redo-step").health("Guard 2"), turn(gm)[1]) == (4, "Ödön")


def test_a_target_that_is_already_chosen_defends_as_they_do_now():
    gm, reka = fight("Réka")
    reka.aim("Guard 1")
    gm.switch("defender_adds_attribute")
    assert reka.roll(1, 2).rolled.result.target == 15
    gm.switch("defender_adds_attribute").switch("defender_rolls").throws_next(5, 4)
    assert reka.roll(1, 2).text("#result .verdict p") == "13 against 16"


def test_the_corrected_target_is_the_next_attacks():
    _, reka = fight("Réka")
    reka.aim("Guard 1").roll(5, 5, 1).use("#correct").aim("Guard 3").roll()
    assert reka.text("#roll").startswith("Attack Guard 3")


def aimed(tab, attacker):
    """The target on that row."""
    return tab.text(tab.of(attacker, ".who")).partition("→ ")[2].partition(" · ")[0]


@pytest.mark.parametrize(
    ("name", "attacker", "targets", "dice"),
    [
        ("Réka", "Réka", ("Guard 1", "Guard 2", "Guard 3"), (5, 5, 1)),
        ("Sigrid", "Guard 1", ("Sigrid", "Bjørn", "Liv"), (2,)),
    ],
)
def test_on_one_tablet_the_corrected_target_stays_until_it_is_undone(name, attacker, targets, dice):
    first, second, third = targets
    tab = Fighter().fight(name).attack(attacker, first).roll(*dice)
    on_turn = tab.text(".on-turn strong")
    for target in (second, third, first, second):
        assert aimed(tab.use("#correct").aim(target).roll(), attacker) == target
    tab = tab.reloaded().visit("#/table")
    assert (aimed(tab, attacker), tab.text(".on-turn strong")) == (second, on_turn)
    assert [aimed(tab.use("#undo"), attacker) for _ in range(4)] == [first, third, second, first]


def test_a_target_that_was_chosen_since_outlasts_a_correction():
    tab = Fighter().fight().attack("Réka", "Guard 1").roll(5, 5, 1).attack("Réka", "Guard 4")
    tab.use("#correct").aim("Guard 2").roll()
    assert (tab.health("Guard 2"), aimed(tab, "Réka")) == (7, "Guard 4")


def test_a_player_is_told_how_many_attacks_wait_and_the_gm_is_offered_no_damage_yet():
    gm, sigrid = fight("Sigrid")
    gm.until_turn_of("Guard 1").aim("Sigrid").use("#together")
    assert (gm.offers, sigrid.text("#turn strong")) == ([], "Attacks on you: 4")
    assert sigrid.roll(1).text("#turn strong") == "Attacks on you: 3"
