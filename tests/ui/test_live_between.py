"""The live table after, before and in the middle of the other features."""

import zlib
from base64 import b64decode, b64encode

import pytest

from proba.live import wire
from proba.storage.backup import write_backup
from tests.ui.live import LiveTab, fight, gather
from tests.ui.tab import PARTY, sending
from tests.ui.test_live_requests import amend, answers, outcome, skill_of, struck
from tests.ui.test_live_table import on_the_wire


def play(tab, name):
    return tab.visit("#/characters").use(f"[data-play='{name}']")


def clear(tab):
    return tab.visit("#/history").use("[data-action='history.clear']").visit("#/roll")


def leave(tab):
    return tab.visit("#/table").use("#leave-table")


def waiting(tab):
    return [waiting.latest.kind for waiting in tab.room.waiting]


def sends_damage(sigrid, target="Guard 1"):
    return sigrid.aim(target).roll(17, 5)


def test_the_gms_roll_screen_does_not_wound_the_old_copy_of_a_seated_player():
    gm, reka = gather("Réka")
    play(gm, "Ödön").skill("Kard").against("Réka", "Dodge").roll(6, 5, 5)
    assert (gm.health("Réka"), reka.health("Réka")) == (14, 11)


def test_looking_at_another_character_does_not_hand_ones_own_to_the_gms_copy():
    gm, reka = fight("Réka")
    play(reka, "Sigrid")
    gm.attack("Guard 1", "Réka").roll(6, 5, 5)
    assert (gm.health("Réka"), reka.health("Réka")) == (14, 11)


def test_a_request_goes_only_to_the_phone_that_plays_the_character():
    gm, reka, anna = fight("Réka", "Anna", defender_rolls=True)
    play(play(anna, "Réka").roll(3, 3), "Anna")
    gm.attack("Guard 1", "Réka").roll(6, 5)
    assert (waiting(reka), waiting(anna)) == (["attack"], [])


def test_damage_that_a_player_took_is_not_asked_of_the_gm_when_she_leaves():
    gm, reka, anna = fight("Réka", "Anna")
    anna.skill("Sword").roll(6, 5).take("own.hit_damage", 4, 1)
    anna.choose(".giving select", "Réka").take("own.give")
    assert reka.answer().health("Réka") == 11
    leave(reka)
    assert waiting(gm) == []


def test_damage_is_not_asked_again_of_a_phone_that_was_restored_from_a_backup():
    gm, reka = gather("Réka")
    gm.use("[data-seat] > button").enter("[data-seat] input", "7").use("[data-send]")
    backup = write_backup(reka.app.ctx.store.campaign)
    leave(reka)
    new = play(LiveTab(gm.relay).open_file(backup).use("#take-in"), "Réka").join(gm.invitation)
    assert (new.health("Réka"), waiting(new)) == (9, [])


def test_the_damage_of_a_miss_does_not_come_back_when_the_history_is_cleared():
    gm, reka = fight("Réka", defender_rolls=True)
    gm.attack("Guard 1", "Réka").roll(6, 5).throws_next(5)
    reka.roll(1, 2).use("#open-result").tap("Correct").type("modifier", "20").roll()
    assert (waiting(clear(reka)), reka.health("Réka")) == ([], 14)


@pytest.mark.slow
def test_the_damage_of_a_miss_does_not_come_back_late_in_the_evening():
    gm, reka = fight("Réka")
    reka.aim("Guard 1").roll(1, 2).use("#open-result").tap("Correct").type("modifier", "-9").roll()
    gm.visit("#/roll")
    for _ in range(260):
        gm.roll(3, 3)
    assert (waiting(gm), gm.health("Guard 1")) == ([], 8)


@pytest.mark.parametrize("how", ["leaves", "rolls on", "clears"])
def test_a_miss_stays_a_miss_on_the_attackers_phone(how):
    gm, reka = fight("Réka", defender_rolls=True)
    gm.attack("Guard 1", "Réka").roll(1, 2)
    reka.roll(4, 4)
    assert (outcome(gm), gm.offers) == ("failure", [])
    for _ in range(51 if how == "rolls on" else 0):
        reka.roll(3, 3)
    {"leaves": leave, "clears": clear}.get(how, id)(reka)
    assert (outcome(gm), gm.offers) == ("failure", [])


def test_the_verdict_on_a_secret_difficulty_outlasts_a_new_session():
    gm, reka = gather("Réka")
    gm.call(skill_of(reka), 37, secret=True)
    reka.answer().roll(5, 4)
    gm.visit("#/session").use("#begin-session")
    assert "Failure, 18 against 37" in gm.visit("#/history").text("[data-entry]")


def test_damage_sent_from_a_secret_roll_tells_nothing_of_that_roll():
    gm, _ = fight("Réka")
    play(gm, "Ödön").use("#secret").roll(6, 6).take("own.hit_damage", 5)
    gm.choose(".giving select", "Réka").take("own.give")
    sent = " ".join(entry.text for entry in on_the_wire(gm.relay, gm).entries)
    assert [word for word in ("Kard", "odon", "exceptional") if word in sent] == []


def test_damage_for_a_lone_opponent_does_not_wound_all_the_copies_made_since():
    gm, sigrid = gather("Sigrid")
    gm.visit("#/sheet/guardd20").enter("#sheet-copies", "1")
    gm.visit("#/table").use("#open-fight").use("#join-all")
    gm.go_offline()
    sigrid.roll(17, 5)
    gm.visit("#/sheet/guardd20").enter("#sheet-copies", "3").visit("#/table").go_online()
    assert [gm.health(f"Guard {number}", "d20") for number in (1, 2, 3)] == [3, 8, 8]


def test_damage_for_the_first_copy_can_be_taken_when_it_is_the_only_one_left():
    gm, sigrid = fight("Sigrid")
    gm.go_offline()
    sends_damage(sigrid)
    gm.visit("#/sheet/guardd20").enter("#sheet-copies", "1").visit("#/table").go_online()
    assert (gm.alerts, gm.health("Guard", "d20")) == ("", 3)


def test_corrected_damage_says_why_it_cannot_be_taken_after_the_history_was_cleared():
    gm, reka = fight("Réka")
    struck(gm)
    clear(reka)
    amend(gm, 8)
    assert "no longer in the history" in reka.answer().alerts
    assert waiting(reka.use("#live-decline")) == []


def test_damage_that_was_turned_down_can_be_sent_again():
    gm, reka = fight("Réka")
    struck(gm)
    reka.use("#undo-wound").use("#live-decline").roll(3, 3)
    assert (waiting(reka), reka.health("Réka")) == ([], 14)
    amend(gm, 6)
    assert reka.health("Réka") == 10


def test_a_players_new_session_does_not_drop_damage_that_the_gm_has_yet_to_take():
    gm, sigrid = fight("Sigrid")
    gm.go_offline()
    sends_damage(sigrid).visit("#/session").use("#begin-session")
    assert gm.go_online().health("Guard 1", "d20") == 3


def test_undoing_leave_keeps_the_open_requests():
    gm, sigrid = fight("Sigrid")
    gm.go_offline()
    leave(sends_damage(sigrid)).use(sending("live.join"))
    assert gm.go_online().health("Guard 1", "d20") == 3


def test_damage_that_is_undone_after_rejoining_is_taken_back():
    gm, sigrid = fight("Sigrid")
    sends_damage(sigrid)
    leave(sigrid).use(sending("live.join")).visit("#/roll").use("#undo")
    assert gm.health("Guard 1", "d20") == 8


def test_a_call_for_a_bare_attribute_does_not_roll_the_last_skill():
    gm, reka = gather("Réka")
    gm.use("#open-call").choose("#call-skill", "ÜGY (no skill)").use("#send-call")
    reka.answer().skill("Bow").roll(3, 3)
    gm.use("#open-call").use("#send-call")
    assert reka.answer().roll(3, 3).last.cast["own"].label == "ÜGY"


def test_saving_a_called_check_still_answers_the_call():
    gm, reka = gather("Réka")
    gm.call(skill_of(reka), 10)
    reka.answer().save("Dive").roll(3, 3)
    assert answers(gm) == {"Réka": "success"}


def test_the_gm_can_set_up_an_attack_on_a_player_again():
    gm, _ = fight("Réka")
    gm.attack("Guard 1", "Réka").roll(6, 5).use("#open-result").tap("Use again")
    assert gm.roll().rolled.cast["rival"].is_remote


def test_undoing_a_move_that_nobody_saw_is_not_published():
    gm, reka = fight("Réka")
    gm.use(gm.of("Réka", ".counter")).tap("Down").use("#undo-step")
    assert reka.visit("#/table").heard == []


def hears_changed(gm, player, old, new):
    message = wire.read_message(gm.relay.retained[player.line["key"], player.line["phone"]])
    player.close()
    plain = zlib.decompress(b64decode(message.body)).decode()
    assert old in plain
    body = b64encode(zlib.compress(plain.replace(old, new).encode())).decode()
    changed = message._replace(number=message.number + 1, body=body)
    return gm.report(heard=[[message.phone, str(changed), False]])


def test_an_answer_to_a_d20_attack_that_is_no_defence_breaks_no_screen():
    gm, sigrid = fight("Sigrid")
    gm.attack("Guard 1", "Sigrid").roll()
    sigrid.answer(20)
    assert (
        not hears_changed(gm, sigrid, '"test":"defence",', "")
        .visit("#/table")
        .visit("#/history")
        .alerts
    )


def test_an_open_defence_in_answer_to_a_call_breaks_no_screen():
    gm, reka = gather("Réka")
    gm.call(skill_of(reka), 14, secret=True)
    reka.answer().roll(3, 3)
    odd = '"check":{"role":"defender","opponent_total":9,'
    assert not hears_changed(gm, reka, '"check":{', odd).visit("#/table").visit("#/history").alerts


@pytest.mark.parametrize(
    ("name", "dice", "verdict"), [("Réka", (4, 4), "failure"), ("Sigrid", (1,), "defended")]
)
def test_verdicts_outlast_the_table(name, dice, verdict):
    gm, player = fight(name, defender_rolls=True)
    gm.attack("Guard 1", name).roll(*((1, 2) if name == "Réka" else ()))
    player.roll(*dice)
    gm.use("#end-table").use("#confirm-end")
    for tab in (gm, gm.reloaded().visit("#/table")):
        assert (outcome(tab), tab.offers) == (verdict, [])


def test_a_defence_that_is_undone_takes_its_verdict_back():
    gm, reka = fight("Réka", defender_rolls=True)
    gm.attack("Guard 1", "Réka").roll(1, 2)
    reka.roll(4, 4).use("#undo")
    assert (outcome(gm), waiting(reka)) == ("open", ["attack"])


def test_an_attack_is_made_by_the_gms_rule_on_who_rolls():
    gm, reka = fight("Réka")
    gm.switch("defender_rolls").visit("#/table").throws_next(6, 6)
    assert outcome(reka.aim("Guard 1").roll(2, 3)) == outcome(gm) == "failure"


def test_every_phone_is_told_of_a_lost_round_while_it_lasts():
    gm, reka, odon = fight("Réka", "Ödön")
    gm.send("fight.set_skipping", {"who": reka.room.shown[0], "skips": True})
    assert reka.text("#turn strong") == "Your turn"
    gm.until_turn_of("Guard 4").use("#next-turn")
    assert reka.text("#turn") == "You sit out Round 2 Ödön’s turn · then Anna, Guard 1"
    assert reka.text("#announcer") == "You sit out"
    assert odon.use("[data-target='Guard 1']").text("#turn").endswith("Guard 1 · Réka sits out")
    gm.until_turn_of("Guard 4").use("#next-turn")
    assert reka.text("#turn strong") == "Your turn"
    assert "sits out" not in odon.text("#turn")


def test_a_lost_round_is_told_when_it_begins_while_the_gms_phone_is_locked():
    gm, reka, odon = fight("Réka", "Ödön")
    gm.send("fight.set_skipping", {"who": reka.room.shown[0], "skips": True})
    for who in ("anna", *(f"guard2d6.{copy}" for copy in "1234")):
        gm.send("fight.give_turn", {"who": who}).use("#next-turn")
    gm.go_offline()
    for tab in (reka, odon):
        tab.aim("Guard 1").throws_next(1, 2).roll()
    assert reka.text("#turn").startswith("You sit out Round 2 Ödön’s turn")


def test_a_player_is_told_of_their_turn():
    gm, reka, odon = fight("Réka", "Ödön")
    assert ["Your turn" in tab.text("#turn") for tab in (reka, odon)] == [True, False]
    gm.use("#next-turn")
    assert ["Your turn" in tab.text("#turn") for tab in (reka, odon)] == [False, True]


def test_the_end_of_the_fight_is_told_and_takes_the_target_off():
    gm, reka = fight("Réka")
    reka.aim("Guard 1")
    gm.use("#open-end").use("#end-fight")
    assert (reka.text("#alerts [role=status]"), reka.in_sight("#turn, #targets")) == (
        "The fight is over",
        [],
    )
    assert reka.roll().last.check.difficulty == 14


def test_a_phone_that_plays_nobody_yet_picks_its_character_at_the_table():
    (gm,) = gather()
    player = LiveTab(gm.relay).open_file(PARTY.read_bytes()).use("#take-in").join(gm.invitation)
    player.use("[data-show='Ödön']").visit("#/roll").roll()
    assert (gm.text("[data-seat] strong"), player.last.cast["own"].name) == ("Ödön", "Ödön")


def test_a_player_keeps_their_own_game_at_a_table_of_both():
    gm, reka, sigrid = gather("Réka", "Sigrid")
    for player in (reka, sigrid):
        player.visit("#/table").visit("#/roll").roll()
    assert (reka.last.game, sigrid.last.game) == ("2d6", "d20")
    assert gm.text("[data-seat] strong") == "Réka | Sigrid"
    gm.use("#open-call").use("#game-d20").use("#send-call")
    assert (waiting(reka), waiting(sigrid)) == ([], ["call"])


def test_a_fight_of_the_players_own_waits_until_they_leave():
    (gm,) = gather()
    player = LiveTab(gm.relay).fight("Sigrid").use("#next-turn")
    play(player, "Réka").join(gm.invitation)
    assert (player.in_sight(".combatant"), gm.text("[data-seat] strong")) == ([], "Réka")
    assert leave(player).visit("#/roll").visit("#/table").text(".on-turn strong") == "Bjørn"
