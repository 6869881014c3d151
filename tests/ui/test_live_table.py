"""Hosting, joining and leaving, and what each phone sees of the others."""

import json

import pytest

from proba.live import wire
from proba.storage.backup import write_backup
from tests.ui.fights import Fighter
from tests.ui.live import LiveTab, Relay, fight, gather
from tests.ui.tab import sending


def on_the_wire(relay, tab):
    """The latest snapshot of that phone, unpacked."""
    text = relay.retained[tab.line["key"], tab.line["phone"]]
    return wire.read_snapshot(wire.read_message(text).body)


def test_nothing_is_sent_before_the_tap_on_join():
    (gm,) = gather()
    player, before = LiveTab(gm.relay).arm("Ödön"), len(gm.relay.log)
    player.visit(gm.invitation)
    assert "Ödön" in player.text("#joining")
    assert "127.0.0.1:1" in player.text("#joining")
    assert (len(gm.relay.log), player.line, "proba:live" in player.backend.data) == (
        before,
        {},
        False,
    )
    player.use("#join")
    assert gm.text("[data-seat='Ödön'] em") == "Connected"
    assert player.text("[data-seat=GM]") == "GM Connected"


def test_the_public_relay_is_said_to_have_no_guarantee():
    tab = Fighter(relays=["wss://test.mosquitto.org:8081/mqtt"], can=["encrypt"]).visit("#/table")
    assert "test.mosquitto.org:8081" in tab.text("#hosting")
    assert "no guarantee" in tab.text("#hosting")


@pytest.mark.parametrize(
    ("device", "reason"), [({"relays": []}, "built without"), ({"can": []}, "https or localhost")]
)
def test_a_page_that_cannot_join_says_why(device, reason):
    (gm,) = gather()
    tab = LiveTab(gm.relay, **device).visit(gm.invitation)
    assert reason in tab.alerts
    assert not tab.in_sight("#join")
    assert not tab.visit("#/table").in_sight("#host")


@pytest.mark.parametrize("screen", ["#/join", "#/arrivals"])
@pytest.mark.parametrize(
    "message",
    [
        "https://example.org/proba/{}",
        "Join us!\r\n\r\n(https://example.org/proba/{}).\r\nSee you",
        "<https://example.org/proba/{}&fbclid=abc>",
        "[the table](https://example.org/proba/{})",
    ],
)
def test_an_invitation_can_be_pasted(screen, message):
    (gm,) = gather()
    player = LiveTab(gm.relay).visit(screen)
    player.use("#open-pasted", value=message.format(gm.invitation)).use("#join")
    assert gm.text("[data-seat] strong") == "Player 1"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda link: link[:-3], "cut short"),
        (lambda link: link.partition("&")[0], "cut short"),
        (lambda link: link[:-1] + "z", "damaged"),
        (lambda link: link.replace("host=", "host=0"), "damaged"),
    ],
)
def test_a_bad_invitation_is_refused_with_its_cause(spoil, cause):
    (gm,) = gather()
    player = LiveTab(gm.relay).visit(spoil(gm.invitation))
    assert cause in player.alerts
    assert not player.in_sight("#join")


def test_opening_the_invitation_again_takes_no_second_seat():
    gm, reka = gather("Réka")
    reka.join(gm.invitation)
    gm.join(gm.invitation)
    assert gm.text("[data-seat] strong") == "Réka"


def test_rolls_follow_ups_corrections_and_undos_reach_everyone():
    gm, reka, odon = gather("Réka", "Ödön")
    reka.use("#real-dice").throw(5, 4).use("#real-dice")
    (row,) = gm.heard
    assert row.startswith("19 Réka passes Sword Success, 19 against 14")
    assert "real dice 5, 4" in row
    assert odon.notice == "Réka passes Sword Success, 19 against 14 · real dice 5, 4"
    reka.next_dice = (3,)
    reka.use("[data-offer='own.hit_damage']")
    assert ["4 damage" in row for row in gm.heard] == [True]
    reka.use("#open-result").tap("Correct").tap("24").roll()
    (row,) = gm.heard
    assert row.startswith("19 Réka fails Sword Corrected · Failure, 19 against 24")
    reka.use("#undo")
    (row,) = gm.heard
    assert row.startswith("19 Réka passes Sword Success, 19 against 14")
    assert odon.visit("#/table").text("[data-remote-entry] .score") == gm.text(
        "[data-remote-entry] .score"
    )


def test_a_remote_roll_leaves_the_own_result_and_the_journal_alone():
    _, reka, odon = gather("Réka", "Ödön")
    before = odon.roll(2, 3).text("main"), odon.backend.data["proba:head"]
    reka.roll(6, 5)
    assert (odon.text("main"), odon.backend.data["proba:head"]) == before
    assert "Réka" in odon.notice


def test_earlier_rolls_and_notes_stay_on_the_phone():
    (gm,) = gather()
    reka = LiveTab(gm.relay).arm().roll(1, 2).visit("#/sheet/reka00000001")
    reka.enter("#notes-reka00000001", "Hidden plan").join(gm.invitation)
    reka.visit("#/roll").skill(reka.campaign.characters[0].skills[1].name).roll(3, 4)
    reka.use("#open-result").enter("[id^=note-result]", "private thought")
    snapshot = on_the_wire(gm.relay, reka)
    assert len(snapshot.entries) == 1
    unpacked = json.dumps([entry.text for entry in snapshot.entries]) + repr(snapshot)
    assert "private" not in unpacked
    assert "Hidden" not in unpacked


def test_a_secret_roll_and_all_that_comes_of_it_stay_on_the_gms_phone():
    gm, reka = gather("Réka")
    gm.visit("#/roll").use("#secret")
    assert gm.text("#roll") == "Roll Sword 92% in secret"
    gm.roll(5, 5).use("#secret")
    gm.use("[data-offer='own.hit_damage']").use("#open-result").tap("Correct").tap("6").roll()
    gm.use("#undo").use("#secret").visit("#/dice?formula=1d6").use("#roll")
    assert on_the_wire(gm.relay, gm).entries == ()
    assert "in secret" in gm.visit("#/table").text("[data-own-entry]")
    gm.use("#secret").visit("#/roll").roll(2, 2)
    assert len(reka.visit("#/table").heard) == 1


def test_an_opponents_sheet_stays_on_the_gms_phone():
    gm, reka = fight("Réka")
    gm.attack("Guard 1", "Ödön").roll(6, 5, 4)
    gm.attack("Ödön", "Guard 1").roll(6, 5, 4)
    snapshot = on_the_wire(gm.relay, gm)
    assert snapshot.characters == ()
    for entry in (entry.entry for entry in snapshot.entries):
        assert entry.changes == ()
        assert {name for tally in entry.result.tallies for name, _ in tally.lines} == {"total"}
        assert not entry.check or (
            entry.check.attribute,
            entry.check.skill,
            entry.check.defender_skill,
        ) == (0, 0, 0)
    blows = reka.visit("#/table").text("[data-remote-entry] strong")
    assert blows == "Ödön hits Guard 1 for 3 | Guard 1 hits Ödön for 4"


def test_the_gm_sees_the_current_numbers_in_place_of_the_old_copy():
    gm, reka = fight("Réka")
    luck = reka.campaign.characters[0].points["luck"]
    reka.use("#quick").roll(3, 3)
    gm.use(gm.of("Réka", ".counter"))
    for place in ("[data-seat='Réka']", gm.of("Réka")):
        assert f"Luck {luck - 1}" in gm.text(place).replace("\xa0", " ")
    assert gm.campaign.characters[0].points["luck"] == luck
    assert len(gm.in_sight(gm.of("Réka"))) == 1


def test_a_phone_shows_who_it_plays_and_who_has_rolled():
    gm, player = gather("Réka")
    player.visit("#/characters").use("[data-play='Ödön']")
    assert gm.text("[data-seat] strong") == "Ödön"
    player.roll().visit("#/characters").use("[data-play='Anna']")
    assert gm.text("[data-seat] strong") == "Anna, Ödön"
    player.visit("#/table").use("[data-show='Ödön']")
    assert gm.text("[data-seat] strong") == "Anna"


def test_the_light_follows_the_gms_and_the_rules_change_only_with_a_tap():
    gm, reka = gather("Réka")
    gm.use("#open-call").choose("#call-light", "Dim").switch("defender_rolls")
    assert (reka.in_force["light"], reka.campaign.settings) == ("dim", {})
    assert "Defender rolls: on" in reka.notice
    assert not reka.use("#live-decline").reloaded().in_sight("#live-answer")


def test_an_offer_that_was_turned_down_waits_on_the_table_screen():
    gm, reka = gather("Réka")
    gm.switch("defender_rolls")
    reka.use("#live-decline").visit("#/table").use("[data-request=rules] .solid")
    assert reka.campaign.settings == {"2d6": {"defender_rolls": True}}
    assert not reka.in_sight("#requests")


def test_rolls_still_show_while_an_offer_stands_or_the_gm_is_away():
    gm, reka, odon = gather("Réka", "Ödön")
    gm.switch("defender_rolls")
    reka.now += 1000
    odon.roll()
    assert reka.notice.startswith("Ödön")
    reka.now += 5000
    gm.relay.tick()
    assert "Defender rolls" in reka.notice
    gm.close()
    gm.relay.tick(4)
    assert reka.use("#live-decline").notice.startswith("The GM is not connected Ödön")


def test_a_players_own_light_holds_until_the_gm_changes_it():
    gm, reka = gather("Réka")
    gm.use("#open-call").choose("#call-light", "Dim")
    reka.panel("modifiers").use("[value=dark]").relay.restart().tick()
    assert reka.in_force["light"] == "dark"
    gm.choose("#call-light", "Normal").choose("#call-light", "Dim")
    assert reka.in_force["light"] == "dim"


def test_next_week_everyone_is_back_with_no_invitation():
    gm, reka = gather("Réka")
    gm.relay.retained.clear()
    reka.close()
    gm = gm.reloaded().visit("#/table")
    assert gm.text("[data-seat] em") == "Not connected"
    LiveTab(gm.relay, reka.backend).roll(4, 4)
    assert (gm.text("[data-seat] em"), len(gm.heard)) == ("Connected", 1)


def test_leaving_frees_the_seat_and_sends_nothing_more():
    gm, reka = gather("Réka")
    line = reka.roll().line
    reka.visit("#/table").use("#leave-table")
    farewell = wire.read_snapshot(
        wire.read_message(gm.relay.retained[line["key"], line["phone"]]).body
    )
    assert (farewell.summary.has_left, farewell.entries, farewell.characters) == (True, (), ())
    assert not gm.in_sight("[data-seat]")
    assert not [key for key in reka.backend.data if key.startswith("proba:live")]
    (undo,), sent = reka.in_sight(sending("live.join")), len(gm.relay.log)
    reka.visit("#/roll").roll().roll()
    assert len(gm.relay.log) == sent
    reka.use(undo)
    assert (gm.text("[data-seat] strong"), len(gm.heard)) == ("Réka", 1)


def test_ending_tells_everyone_and_a_new_table_shuts_the_old_invitation_out():
    gm, reka, odon = gather("Réka", "Ödön")
    old = gm.invitation
    odon.go_offline()
    gm.use("#end-table").use("#confirm-end").use("#host")
    for player in (reka, odon.go_online(), reka.join(old)):
        assert "has ended" in player.text("[role=status]")
        assert not player.in_sight("#live-bar")
    assert not gm.in_sight("[data-seat]")


def test_the_thirteenth_phone_is_told_and_gets_the_next_free_seat():
    (gm,) = gather()
    players = [LiveTab(gm.relay).join(gm.invitation) for _ in range(12)]
    assert len(gm.in_sight("[data-seat]")) == 11
    assert "The table is full" in players[-1].notice
    players[-1].visit("#/roll").roll()
    assert gm.heard == []
    players[0].visit("#/table").use("#leave-table")
    assert (players[-1].room.standing, len(gm.heard)) == ("seated", 1)
    assert "The table is full" in players[0].join(gm.invitation).notice


def test_a_backup_has_nothing_of_the_seat():
    gm, reka = fight("Réka")
    reka.aim("Guard 1").roll(5, 5)
    gm.roll()
    for tab in (gm, reka):
        backup = write_backup(tab.app.ctx.store.campaign)
        assert not [secret for secret in (tab.line["key"], tab.line["phone"]) if secret in backup]
        assert not Fighter().open_file(backup).use("#take-in").visit("#/history").alerts


def test_names_from_other_phones_stay_text():
    (gm,) = gather()
    player = LiveTab(gm.relay).arm()
    name = '<img src=x onerror="alert(1)">{0}'
    player.visit(f"#/sheet/{player.campaign.characters[0].id}").enter("#sheet-name", name)
    player.join(gm.invitation).visit("#/roll").roll()
    assert gm.text("[data-seat] strong") == name
    assert name in gm.heard[0]
    assert not gm.page.select("img")


def test_a_relay_that_is_down_is_said_to_be_and_stops_no_roll():
    relay = Relay()
    gm = LiveTab(relay, is_online=False).host().visit("#/roll").roll(3, 4)
    assert "cannot be reached" in gm.notice
    assert gm.use("#open-result").tap("Send to").in_sight("#qr")
