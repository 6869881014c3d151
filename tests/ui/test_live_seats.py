"""Who plays which character, who is shut out, and what a snapshot has no room for."""

import json
from random import Random

import pytest

from proba.campaign.journal.changes import Participant
from proba.campaign.journal.entries import Asking
from proba.campaign.requests import outgoing
from proba.core.character import Trait
from proba.live import wire
from proba.live.snapshot import MOST_ENTRIES, MOST_REQUESTS
from tests.fakes import entry
from tests.ui.fights import war_party
from tests.ui.live import LiveTab, gather
from tests.ui.live_records import csv_rows, send, stamp_on, write
from tests.ui.test_live_faults import hear, latest, rewritten


def second_phone(gm, name="Réka"):
    return LiveTab(gm.relay).arm(name).join(gm.invitation).visit("#/roll")


def remove(gm, name):
    return gm.use(f"[data-seat='{name}'] > button").use("#remove-player")


def test_a_second_phone_does_not_get_a_character_unasked_and_all_three_are_told():
    gm, first = gather("Réka")
    second = second_phone(gm)
    gm.relay.tick(5)
    assert gm.text("[data-seat] strong") == "Réka | Player 2"
    assert second.notice.startswith("Réka is on another phone")
    assert [tab.notice[:24] for tab in (gm, first)] == ["Another phone wants Réka"] * 2
    send(gm, 5)
    assert (first.health("Réka"), second.health("Réka")) == (11, 14)


@pytest.mark.parametrize("who", [0, 1], ids=["the GM", "the first phone"])
def test_one_tap_moves_her_and_the_damage_and_the_gms_row_follow(who):
    gm, first = tabs = gather("Réka")
    second = second_phone(gm)
    tabs[who].use("#live-answer")
    assert gm.text("[data-seat] strong") == "Player 1 | Réka"
    assert first.text("#live-notice strong, #live-answer") == "Réka is on another phone | Play here"
    gm.use("[data-seat='Réka'] > button").enter("[data-seat] input", "5").use("[data-send]")
    assert (first.health("Réka"), second.health("Réka")) == (14, 11)
    assert "11/14" in gm.text("[data-seat='Réka']")


def test_she_moves_by_herself_from_a_phone_that_is_gone_and_not_back_at_a_locked_screen():
    gm, first = gather("Réka")
    first.go_offline()
    gm.relay.tick(3)
    second = second_phone(gm)
    assert gm.text("[data-seat] strong") == "Player 1 | Réka"
    second.go_offline()
    first.go_online().relay.tick(5)
    assert gm.text("[data-seat] strong") == "Player 1 | Réka"
    first.use("#live-answer")
    assert gm.text("[data-seat] strong") == "Réka | Player 2"


def test_a_gm_who_has_just_connected_takes_nobody_for_gone():
    gm, first = gather("Réka")
    invitation = gm.invitation
    gm.go_offline()
    LiveTab(gm.relay).arm().join(invitation)
    first.is_online = False  # its answer to the GM's return is lost
    gm.go_online()
    first.is_online = True
    gm.relay.tick(5)
    assert gm.text("[data-seat] strong") == "Réka | Player 2"


def test_a_claim_can_be_dismissed_and_a_character_is_back_when_the_other_phone_leaves():
    gm, first = gather("Réka")
    second = second_phone(gm)
    assert "wants" not in first.use("#live-decline").notice
    first.visit("#/table").use("[data-request=note] .solid")
    second.visit("#/table").use("#leave-table")
    assert (gm.text("[data-seat] strong"), first.in_sight("#requests")) == ("Réka", [])


def test_no_player_answers_for_anothers_character():
    gm, reka, odon = gather("Réka", "Ödön")
    send(gm.go_offline(), 5)
    reka.go_offline()
    gm.go_online().is_online = False
    reka.go_online()
    gm.is_online = True
    (reply,) = wire.read_snapshot(latest(reka).body).replies
    hear(gm, odon, rewritten(odon, lambda text: f"{text}\nreply {wire.write_record(reply)}"))
    assert gm.last.kind != "answer"
    assert hear(gm, reka, str(latest(reka))).last.kind == "answer"


def test_no_phone_can_use_up_the_gms_numbers():
    gm, reka = gather("Réka")
    beat = wire.write_beat(wire.Beat(99, {gm.line["phone"]: 10**12}))
    hear(gm, reka, str(latest(reka)._replace(kind=wire.BEAT, body=beat)))
    gm.relay.tick()
    gm.visit("#/roll").roll()
    assert len(reka.visit("#/table").heard) == 1


def test_removing_a_player_changes_the_secret_and_the_others_follow():
    gm, reka, odon = gather("Réka", "Ödön")
    old = gm.invitation
    remove(gm, "Ödön")
    assert ("has no seat there" in odon.text("[role=status]"), odon.line) == (True, {})
    assert reka.line["key"] == gm.line["key"] not in old
    reka.roll().relay.tick()
    assert (len(gm.heard), gm.text("[data-seat] em")) == (1, "Connected")
    assert "has no seat there" in odon.join(old).text("[role=status]")
    assert gm.text("[data-seat] strong") == "Réka"
    odon.join(gm.invitation)
    assert gm.text("[data-seat] strong") == "Réka | Ödön"


@pytest.mark.parametrize("is_erased", [False, True])
def test_one_who_was_away_for_two_changes_follows_even_if_the_relay_has_kept_nothing(is_erased):
    gm, reka, odon = gather("Réka", "Ödön")
    old_key = gm.line["key"]
    reka.go_offline().roll()
    before = gm.relay.retained[old_key, reka.line["phone"]]
    remove(gm, "Ödön").use("#renew")
    if is_erased:
        gm.relay.retained.clear()
    reka.go_online().relay.tick(6)
    assert (len(gm.heard), odon.line) == (1, {})
    assert is_erased or gm.relay.retained[old_key, reka.line["phone"]] == before


def test_neither_an_old_invitation_nor_an_old_or_foreign_message_brings_an_old_secret_back():
    gm, reka, odon = gather("Réka", "Ödön")
    old = gm.invitation
    gm.use("#renew").use("#renew")
    sent = [text for _, text in gm.relay.log if wire.read_message(text).kind == wire.SECRET]
    hear(reka, gm, *sent)
    phone = odon.line["phone"]
    hear(reka, odon, f"2 {phone} 9 secret {'0' * 32}", f"2 {phone} 9 moved ")
    assert reka.join(old).line["key"] == gm.line["key"]
    assert len(gm.in_sight("[data-seat]")) == 2


def test_a_new_invitation_scanned_again_keeps_the_seat():
    gm, reka = gather("Réka")
    reka.go_offline()
    gm.use("#renew").relay.retained.clear()
    reka.join(gm.invitation).go_online()
    assert gm.text("[data-seat] strong, [data-seat] em") == "Réka | Connected"


def test_no_key_or_secret_is_in_a_backup_or_the_csv():
    gm, reka = gather("Réka")
    send(gm, 5)
    reka.roll()
    for tab in (gm, reka):
        exported = tab.export() + json.dumps(csv_rows(tab))
        assert not [key for key in (tab.line["key"], *tab.line["keys"].values()) if key in exported]


def test_an_invitation_from_an_earlier_release_says_so():
    (gm,) = gather()
    assert (
        "earlier Próba" in LiveTab(gm.relay).visit(f"#/join?host={'a' * 12}&key={'b' * 32}").alerts
    )


def test_safari_with_no_character_offers_to_copy_the_invitation_for_the_app():
    (gm,) = gather()
    safari = LiveTab(gm.relay, evicts=True).visit(gm.invitation).tap("Copy the invitation")
    copied = safari.page.select_one(safari.reply["copy"]).text
    assert LiveTab(gm.relay).paste(copied).in_sight("#join")
    assert not safari.arm().visit(gm.invitation).in_sight("#for-app")


def test_one_who_leaves_and_rejoins_with_a_long_history_raises_no_alarm():
    gm, reka = gather("Réka")
    for _ in range(MOST_ENTRIES + 2):
        reka.roll()
    reka.visit("#/table").use("#leave-table").join(gm.invitation)
    assert "missed" not in gm.notice


def showing(gm, count, skills=()):
    reka = war_party().characters[0]
    sheets = (
        reka._replace(
            id=f"c{at}", name=f"Hero {at}", skills=(*reka.skills, *(skills[at] if skills else ()))
        )
        for at in range(count)
    )
    player = LiveTab(gm.relay).arm("Hero 0", war_party()._replace(characters=tuple(sheets)))
    player.join(gm.invitation)
    for at in range(count):
        player.visit("#/characters").use(f"[data-play='Hero {at}']").roll()
    return player


def test_a_seventh_character_is_named_on_both_phones_and_its_damage_still_arrives():
    (gm,) = gather()
    player = showing(gm, 7)
    assert player.notice == "No room to send it all Hero 5"
    assert gm.text("[data-request=note] small") == "Hero 5"
    player.visit("#/characters").use("[data-play='Hero 5']")
    gm.use("[data-seat] > button").use(gm.in_sight("[data-send]")[0])
    player.visit("#/characters").use("[data-play='Hero 6']")
    assert player.notice.startswith("Hero 5 takes 0 damage")


def test_sheets_that_are_too_large_are_named_on_both_phones():
    (gm,) = gather()
    random, values = Random(1), war_party().characters[0].skills[1].values
    skills = [
        [Trait(f"x{n}", random.randbytes(30).hex(), values) for n in range(180)] for _ in range(6)
    ]
    player = showing(gm, 6, skills)
    shown = gm.text("[data-seat] strong").split(", ")
    named = player.room.left_out.names
    assert sorted((*shown, *named)) == [f"Hero {at}" for at in range(6)] != sorted(shown)
    for tab in (gm, player):
        assert tab.visit("#/table").text("[data-request=note] small").startswith(", ".join(named))


def test_requests_past_the_limit_are_counted_on_both_phones_until_they_have_come():
    gm, reka = gather("Réka")
    who, check = [Participant.of(gm.campaign.remote.targets[0])], entry(0).check
    write(
        gm,
        lambda campaign: outgoing.call(campaign, stamp_on(gm), check, who, Asking()),
        MOST_REQUESTS + 3,
    )
    for tab in (gm, reka):
        assert (
            tab.visit("#/table").text("[data-request=note] small")
            == "3 older requests follow later"
        )
    for _ in range(3):
        reka.use("#live-decline")
    assert gm.in_sight("[data-request=note]") == reka.in_sight("[data-request=note]") == []
