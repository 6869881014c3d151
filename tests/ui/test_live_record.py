"""What other phones answered is in the journal: it is kept, exported and counted with the rest."""

import json
import re
from collections import Counter
from dataclasses import replace

import pytest

from proba.campaign.journal import lookup
from proba.campaign.journal.changes import Participant
from proba.campaign.journal.chunks import oldest_first
from proba.campaign.journal.entries import Asking
from proba.campaign.journal.ledger import record
from proba.campaign.requests import outgoing
from tests.fakes import NOW, TEXT, MemoryBackend, entry, stamp
from tests.storage.contents import SAMPLES
from tests.ui.live import LiveTab, Relay, fight, gather
from tests.ui.live_records import (
    correct,
    csv_rows,
    headlines,
    misses,
    outcomes,
    plain_text,
    restored,
    stamp_on,
    top_row,
    unfolded,
    write,
)
from tests.ui.test_live_between import hears_changed, play, waiting
from tests.ui.test_live_requests import amend, answers, struck

WEEK = 7 * 24 * 60 * 60 * 1000


def test_a_miss_is_a_miss_in_the_backup_the_csv_and_the_statistics():
    _, reka = fight("Réka")
    misses(reka)
    for tab in (reka, restored(reka)):
        assert headlines(tab) == ["Réka misses Guard 1"]
        assert [(row["outcome"], row["total"], row["target"]) for row in csv_rows(tab)] == [
            ("Failure", "4", "11")
        ]
        assert outcomes(tab) == {"failure": 1}
        assert not tab.visit("#/history").use("[data-entry] button").in_sight("[data-offer]")


def test_an_answered_call_has_its_verdict_in_the_gms_backup_csv_and_statistics():
    gm, reka = gather("Réka")
    gm.call("Dodge", 24, secret=True)
    reka.answer().roll(5, 4)
    for tab in (gm, restored(gm)):
        assert headlines(tab) == ["Réka fails Dodge"]
        assert [(row["outcome"], row["total"], row["target"]) for row in csv_rows(tab)] == [
            ("Failure", "18", "24")
        ]
        assert outcomes(tab) == {"failure": 1}


def test_the_gms_row_has_the_players_name_for_the_skill_and_their_own_dice():
    gm, _, odon = gather("Réka", "Ödön")
    gm.call("Dodge", 10, without=["Réka"])
    odon.answer().skill("Kitérés").use("#real-dice").throw(5, 4)
    for tab in (gm, restored(gm)):
        assert headlines(tab) == ["Ödön passes Kitérés"]
        assert "real dice 5, 4" in top_row(tab)


def test_a_late_joiner_sees_when_each_roll_was_made():
    gm, reka = gather("Réka")
    reka.roll(3, 4)
    late = LiveTab(gm.relay)
    for tab in (late, reka):
        tab.now = NOW + WEEK + 2 * 60 * 60 * 1000
    reka.roll(5, 5)
    today, last_week = late.join(gm.invitation).heard
    day = TEXT.formats.day(NOW)
    assert ("22:30" in today, day in today, f"{day} · 20:30" in last_week) == (True, False, True)


def test_a_hit_is_one_row_on_each_phone_and_in_each_log():
    gm, reka, odon = fight("Réka", "Ödön")
    struck(gm)
    reka.aim("Guard 2").roll(5, 5, 4)
    both = ["Réka hits Guard 2 for 4", "Guard 1 hits Réka for 3"]
    assert headlines(gm) == headlines(reka) == both
    for tab in (gm, reka, odon):
        assert sorted(tab.visit("#/table").text("#log strong").split(" | ")) == sorted(both)


def test_rolled_damage_and_an_undo_are_told_with_the_action_that_they_belong_to():
    gm, reka, odon = gather("Réka", "Ödön")
    reka.roll(5, 4).take("own.hit_damage", 3)
    for said in (odon.notice, *gm.heard):
        assert re.search("Réka passes Sword .* 4 damage", said)
    reka.use("#undo").use("#undo")
    for said in (odon.notice, *gm.heard):
        assert re.search("Undone: Réka passes Sword|Réka passes Sword Undone", said)
    assert len(gm.heard) == len(headlines(reka)) == 1


def test_the_bar_tells_of_a_roll_in_the_tray_with_its_total_first():
    _, reka, odon = gather("Réka", "Ödön")
    reka.visit("#/dice?formula=2d6%2B1").next_dice = (4, 3)
    reka.use("#roll")
    assert odon.notice == "Réka: 8 Dice: 2d6+1"


@pytest.mark.slow
def test_forty_evenings_lose_no_verdict():
    gm, reka = gather("Réka")
    who, check, verdicts = [Participant.of(gm.campaign.remote.targets[0])], entry(0).check, []

    def call(campaign):
        return outgoing.call(campaign, stamp_on(gm), check, who, Asking())

    def answer(campaign):
        made = entry(0, dice=(1 + len(verdicts) % 5, 4))
        request = campaign.remote.requests[len(verdicts) % 20]
        verdicts.append(made.result.outcome)
        return record(campaign, replace(made, id=stamp().id, time=reka.now, answers=request.id))

    for evening in range(40):
        gm.now = reka.now = NOW + evening * WEEK
        write(gm, call, 20)
        write(reka, answer, 20)
        gm.visit("#/session").use("#begin-session")
    gm = gm.reloaded()
    for tab in (gm, restored(gm)):
        rolls = [
            action.main
            for action in lookup.rows(tab.campaign.journal)
            if action.first.kind == "roll"
        ]
        assert [thread.judged.result.outcome for thread in reversed(rolls)] == verdicts
        assert outcomes(tab) == Counter(verdicts)
    assert (len(verdicts), waiting(reka.reloaded())) == (800, [])


def test_no_answer_undo_or_correction_gives_away_a_secret():
    gm, reka = fight("Réka", defender_rolls=True)
    gm.call("Dodge", 937, secret=True)
    reka.answer().roll(5, 4)
    gm.use("[data-withdraw]").use("#secret").attack("Guard 1", "Réka").roll(6, 5)
    reka.use("#live-decline").roll(1, 2)
    correct(gm, 77).use("#undo")
    reka.aim("Guard 1").roll(5, 5)
    sent = [json.loads(line.partition(" ")[2]) for line in plain_text(gm).splitlines()]
    checks = [message.get("check") or message.get("fields") or {} for message in sent]
    assert {key for check in checks for key in check}.isdisjoint(
        {"difficulty", "modifier", "skill"}
    )
    tallies = (tally for message in sent for tally in message.get("result", {}).get("tallies", ()))
    assert {name for tally in tallies for name, _ in tally["lines"]} == {"total"}
    assert not re.search(r"[:,\[](937|77)[,}\]]", plain_text(gm) + reka.export())


def test_damage_from_a_secret_roll_arrives_and_can_be_undone():
    gm, reka = gather("Réka")
    play(gm, "Ödön").use("#secret").roll(6, 6).take("own.hit_damage", 5)
    gm.choose(".giving select", "Réka").take("own.give")
    health = reka.health("Réka")
    assert f"Réka has taken {14 - health}" in gm.text("#result")
    gm.use("#undo")
    assert (health < 14, reka.health("Réka")) == (True, 14)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"state":"answered"', '"state":"maybe"'),
        ('"state":"answered"', '"state":"answered","amount":-4'),
        (
            '"state":"answered"',
            '"state":"answered","changes":[{"pool":"health","by":-9,"character":"guard2d6"}]',
        ),
        (
            '"state":"answered"',
            '"state":"answered","edits":[{"part":"scene","field":"light","after":"dark","item":"2d6"}]',
        ),
        ('"kind":"answer"', '"kind":"undo"'),
        ('"made":', '"audience":"secret","follows":"x","made":'),
        ('"faces":[5,4]', '"faces":[5,4,3]'),
        ('"outcome":"success"', '"outcome":"exceptional"'),
        ('"changed":', '"changed":9'),
    ],
)
def test_a_malformed_reply_is_passed_over_or_judged_by_the_rules(old, new):
    gm, reka = gather("Réka")
    gm.call("Dodge", 14).is_online = False
    reka.answer().roll(5, 4)
    gm.is_online, before = True, gm.campaign
    hears_changed(gm, reka, old, new)
    assert answers(gm)["Réka"] in ("waiting", "answered", "success")
    assert (gm.campaign.characters, gm.campaign.scenes) == (before.characters, before.scenes)
    for tab in (gm, gm.reloaded(), restored(gm)):
        assert (len(unfolded(tab)), len(csv_rows(tab)), tab.visit("#/statistics").alerts) == (
            1,
            1,
            "",
        )


def test_two_tabs_write_an_answer_once_and_both_show_it():
    gm, reka = gather("Réka")
    other = LiveTab(gm.relay, gm.backend)
    other.leads = False
    gm.call("Dodge", 14)
    gm.leads = other.report().leads = True
    reka.answer().roll(5, 4)
    assert headlines(gm) == headlines(other) == ["Réka passes Dodge"]
    assert [later.kind for later in oldest_first(gm.campaign.journal)].count("answer") == 1


def from_the_release(relay, name):
    data = json.loads((SAMPLES / "format_3" / f"{name}.json").read_text())
    return LiveTab(relay, MemoryBackend(data))


def test_a_seat_from_the_release_ends_with_a_message_and_all_that_was_played_stays():
    relay = Relay()
    gm, reka = (from_the_release(relay, name) for name in ("gm", "player"))
    for tab in (gm, reka):
        assert "Ask the GM for a new invitation" in tab.text("[role=status]")
        assert not [key for key in tab.backend.data if key.startswith("proba:live")]
    # The release's GM knew what had been sent, and that it was taken.
    assert headlines(gm)[2:4] == ["Guard 1 hits Réka for 5", "Guard 1 misses Réka"]
    assert "Never taken" not in gm.text("[data-entry]")
    assert headlines(reka)[2:4] == ["Guard 1 hits Réka for 3", "Guard 1 misses Réka"]
    assert (relay.log, reka.health("Réka")) == ([], 11)
    reka.join(gm.host().invitation)
    assert gm.text("[data-seat] em") == "Connected"


def evening_of_2d6():
    gm, reka, odon = fight("Réka", "Ödön")
    gm.call("Dodge", 18, secret=True)
    reka.answer().use("#quick").roll(5, 4)
    odon.use("#request button").use("#live-decline")
    amend(struck(gm), 8)
    correct(reka.skill("Sword").aim("Guard 1").roll(5, 5, 4), -12)
    reka.roll(6, 5, 2).use("#undo")
    gm.attack("Guard 2", "Réka").roll(1, 2)
    gm.attack("Guard 2", "Ödön").roll(6, 5, 2)
    blows = [
        "Réka hits Guard 1",
        "Réka misses Guard 1",
        "Guard 1 hits Réka for 6",
    ]
    assert headlines(reka) == [*blows, "Réka rolls Dodge"]
    assert headlines(gm) == [
        "Guard 2 hits Ödön for 2",
        "Guard 2 misses Réka",
        # Of her attacks the GM has only the wounds, and both are marked as undone.
        "Réka hits Guard 1 for 2",
        "Réka hits Guard 1 for 4",
        blows[-1],
        "Ödön is asked for Dodge",
        "Réka passes Dodge",
    ]
    assert "No verdict" not in " ".join(unfolded(reka))
    return gm, reka, odon


def evening_of_d20():
    gm, sigrid = fight("Sigrid")
    gm.attack("Guard 1", "Sigrid").roll().throws_next(6)
    sigrid.roll(20).aim("Guard 1").roll(17, 7)
    sigrid.use("#open-result").tap("Correct").type("bonus", "1").roll()
    sigrid.roll(17, 2).use("#undo")
    blows = ["Sigrid hits Guard 1 for 7", "Guard 1 hits Sigrid for 4"]
    assert headlines(sigrid)[1:] == headlines(gm)[1:] == blows
    return gm, sigrid


@pytest.mark.slow
@pytest.mark.parametrize("evening", [evening_of_2d6, evening_of_d20])
def test_a_live_evening_reads_the_same_from_its_backup(evening):
    def record_on(tab):
        return unfolded(tab), csv_rows(tab), tab.visit("#/statistics").text("main")

    tabs = evening()
    tabs[0].visit("#/table").use("#end-table").use("#confirm-end")
    for tab in tabs:
        assert record_on(restored(tab)) == record_on(tab)
