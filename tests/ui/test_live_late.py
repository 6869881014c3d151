"""Answers and damage that come late, or after a phone or the table has gone."""

import pytest

from proba.campaign.journal import lookup
from proba.live.snapshot import MOST_ENTRIES, MOST_REQUESTS
from proba.storage.chunk_text import Packed
from tests.fakes import NOW
from tests.ui.fights import Fighter
from tests.ui.live import LiveTab, fight, gather
from tests.ui.live_records import (
    correct,
    csv_rows,
    headlines,
    modify,
    restored,
    roll_on,
    send,
    send_many,
    top_row,
    undo_latest,
)
from tests.ui.test_live_between import leave, play, waiting
from tests.ui.test_live_requests import outcome
from tests.ui.test_live_table import on_the_wire

WEEK = 7 * 24 * 60 * 60 * 1000


def test_on_a_new_phone_undone_damage_is_given_back_and_only_the_second_stands():
    gm, reka = gather("Réka")
    send(gm, 5)
    text = reka.export()
    reka.close()
    gm.relay.tick(3)
    new = play(LiveTab(gm.relay).open_file(text).use("#take-in"), "Réka").join(gm.invitation)
    assert (new.health("Réka"), waiting(new)) == (11, [])
    undo_latest(gm)
    send(gm.use("[data-seat='Réka'] > button"), 8)
    assert new.health("Réka") == 8
    assert headlines(new)[0] == "Réka takes 6 damage"


@pytest.mark.slow
@pytest.mark.parametrize("is_reloaded", [False, True])
def test_damage_waits_for_an_offline_phone_however_much_comes_after_it(is_reloaded):
    gm, reka = gather("Réka")
    reka.go_offline()
    send(gm, 5)
    for _ in range(10):
        roll_on(gm, 60)
    gm = gm.reloaded() if is_reloaded else gm
    assert reka.go_online().health("Réka") == 11
    assert csv_rows(gm)[0]["damage"] == "3"


def test_damage_that_the_table_ended_on_is_marked_as_never_taken():
    gm, reka = gather("Réka")
    reka.go_offline()
    assert "Waiting for Réka to take it" in top_row(send(gm, 5))
    gm.visit("#/table").use("#end-table").use("#confirm-end")
    for tab in (gm, restored(gm), gm.host()):
        assert "Never taken by Réka" in top_row(tab)
    assert reka.go_online().health("Réka") == 14


def test_a_miss_is_settled_for_good():
    gm, reka = fight("Réka", defender_rolls=True)
    gm.go_offline()
    reka.aim("Guard 1").roll(1, 2).go_offline()
    gm = roll_on(gm.throws_next(6, 5).go_online(), 300)
    assert waiting(gm) == []
    gm = gm.reloaded()
    assert waiting(gm) == []
    assert (outcome(reka.go_online()), waiting(gm)) == ("failure", [])


@pytest.mark.slow
def test_damage_that_was_taken_is_settled_for_good():
    gm, reka, anna = gather("Réka", "Anna")
    anna.skill("Sword").roll(6, 5).take("own.hit_damage", 4, 1)
    anna.choose(".giving select", "Réka").take("own.give").go_offline()
    reka.answer()
    for _ in range(7):
        send_many(gm, MOST_REQUESTS)
    assert waiting(reka) == []
    reka = reka.reloaded()
    assert waiting(reka) == []
    assert "Réka has taken 3" in anna.go_online().text("#result")
    assert (waiting(reka), reka.health("Réka")) == ([], 11)


def test_damage_is_acknowledged_only_once_it_is_saved():
    gm, reka = gather("Réka")
    reka.backend.refuses = lambda key: key == "proba:head"
    send(gm, 5)
    assert reka.health("Réka") == 11
    assert "Waiting for Réka" in top_row(gm)
    reka = reka.reloaded()
    assert (reka.health("Réka"), "Waiting for Réka" in top_row(gm)) == (11, True)
    reka.backend.refuses = lambda key: False
    reka.roll()
    assert headlines(gm) == ["Réka takes 3 damage"]


def test_an_answer_that_could_not_be_saved_is_heard_again():
    gm, reka = gather("Réka")
    reka.go_offline()
    send(gm, 5)
    roll_on(gm, MOST_ENTRIES).backend.refuses = lambda key: key == "proba:head"
    roll_on(reka.go_online(), MOST_ENTRIES)
    gm.backend.refuses = lambda key: False
    gm.close()
    gm = LiveTab(gm.relay, gm.backend)
    assert csv_rows(gm)[0]["damage"] == "3"


@pytest.mark.parametrize("is_taken_again", [False, True])
def test_an_answer_that_changes_while_its_asker_is_away_is_heard_however_late(is_taken_again):
    gm, reka = gather("Réka")
    send(gm, 5)
    roll_on(gm, MOST_ENTRIES).go_offline()
    undo_latest(reka)
    for _ in range(3):
        reka = roll_on(reka, MOST_ENTRIES).reloaded()
    gm.go_online()
    assert (csv_rows(gm)[0]["damage"], waiting(reka)) == ("", ["damage"])
    if is_taken_again:
        reka.answer()
        roll_on(gm, MOST_ENTRIES)
        roll_on(reka, MOST_ENTRIES)
        assert csv_rows(gm)[0]["damage"] == "3"
        assert on_the_wire(gm.relay, reka).replies == on_the_wire(gm.relay, gm).requests == ()


def test_turning_down_can_be_undone_however_late():
    gm, reka = gather("Réka")
    send(gm, 5)
    declined = undo_latest(reka).use("#live-decline").last.id
    roll_on(gm, MOST_ENTRIES).go_offline()
    roll_on(reka.send("play.undo", {"entry": declined}), 2 * MOST_ENTRIES)
    gm.go_online()
    assert waiting(reka) == ["damage"]


def test_a_phone_that_leaves_gives_its_last_answers_to_those_who_were_away():
    gm, reka = gather("Réka")
    reka.go_offline()
    send(gm, 5).go_offline()
    leave(reka.go_online())
    assert headlines(gm.go_online()) == ["Réka takes 3 damage"]


def test_a_table_that_ends_gives_its_last_verdicts_to_those_who_were_away():
    gm, reka = fight("Réka", defender_rolls=True)
    gm.go_offline()
    reka.aim("Guard 1").roll(5, 5).go_offline()
    gm.throws_next(1, 2).go_online().use("#end-table").use("#confirm-end")
    assert (outcome(reka.go_online()), reka.in_sight("#live-bar")) == ("success", [])


@pytest.mark.slow
@pytest.mark.parametrize("defence", [(), (3, 3), (1, 1), (6, 6)])
@pytest.mark.parametrize("modifier", [-9, -3, 4])
def test_an_attack_that_is_corrected_after_the_table_meets_the_same_defence(defence, modifier):
    gm, reka = fight("Réka")
    alone = Fighter().fight()
    for tab in (gm, reka, alone) if defence else ():
        tab.switch("defender_rolls")
    gm.visit("#/table").attack("Guard 1", "Réka").roll(5, 3)
    if defence:
        reka.roll(*defence)
    gm.visit("#/roll").throws_next(*defence)
    reka.skill("Sword").aim("Guard 2").roll(2, 3)
    gm.visit("#/table").use("#end-table").use("#confirm-end")

    alone.visit("#/table").attack("Réka", "Guard 2").roll(2, 3, *defence)
    assert outcome(correct(reka, modifier)) == outcome(correct(alone, modifier))
    alone.visit("#/table").attack("Guard 1", "Réka").roll(5, 3, *defence)
    first = gm.rolls[0].id
    modify(gm.send("play.correct", {"entry": first}), modifier)
    assert lookup.find_action(gm.campaign.journal, first).main.judged.result.outcome == outcome(
        correct(alone, modifier)
    )


def test_damage_that_was_taken_stays_in_a_correction_after_the_table():
    gm, reka = fight("Réka")
    reka.aim("Guard 1").roll(5, 5, 4)
    gm.use("#end-table").use("#confirm-end")
    assert headlines(correct(reka, 1)) == ["Réka hits Guard 1 for 4"]


@pytest.mark.slow
def test_more_requests_than_a_snapshot_holds_all_arrive_in_the_end():
    gm, reka = gather("Réka")
    reka.go_offline()
    send_many(gm, 2 * MOST_REQUESTS + 30)
    reka.go_online()
    assert ([row["damage"] for row in csv_rows(gm)], waiting(reka)) == (["0"] * 230, [])
    assert len(csv_rows(reka)) == 230


def test_a_lapsed_call_is_back_when_the_new_session_is_undone():
    gm, reka = gather("Réka")
    gm.call("Dodge").visit("#/session").use("#begin-session")
    session = gm.last.id
    gm = roll_on(gm, 2 * MOST_ENTRIES).reloaded()
    assert waiting(reka) == []
    gm.visit("#/history").send("play.undo", {"entry": session})
    assert waiting(reka) == ["call"]


@pytest.mark.slow
def test_neither_a_start_nor_a_tap_unpacks_the_old_evenings(monkeypatch):
    gm, reka = gather("Réka")
    send(gm, 5)
    for _ in range(20):
        send_many(gm, 10)
        roll_on(gm, 45)
        roll_on(reka, 45)
    unpacked, read = set(), Packed.newest_first
    monkeypatch.setattr(Packed, "newest_first", lambda *args: unpacked.add(args[0]) or read(*args))
    gm, reka = gm.reloaded(), reka.reloaded()
    gm.now = reka.now = NOW + WEEK
    gm.call("Dodge")
    reka.answer().roll().use("#undo").roll()
    send(gm, 5)
    reka.roll()
    older = {chunk.contents for tab in (gm, reka) for chunk in tab.campaign.journal[:10]}
    assert (len(older), bool(unpacked), unpacked & older) == (20, True, set())


def test_a_call_stays_on_the_gms_screen_once_it_is_packed_away():
    gm, _ = gather("Réka")
    roll_on(gm.call("Locks", 14), 90)
    assert not any(getattr(item, "is_call", False) for item in gm.campaign.journal)
    assert gm.visit("#/table").text("#answers h2") == "Locks · Difficulty 14"
