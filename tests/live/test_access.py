"""The live table's screens, held to what tests/browser/test_access.py asks of the others."""

from tests.browser.test_access import faults_here, load_axe
from tests.live.seat import row


def stops(gm, player, other, relays):
    invitation = gm.host()
    yield "invitation", gm
    player.page.goto(invitation)
    player.see("#join").to_be_visible()
    yield "joining", player
    player.touch("#join")
    gm.touch("#open-call", "[data-seat] > button")
    gm.page.select_option("#call-skill", "*")
    gm.page.fill("#call-typed", "Wachtmeister" * 6)
    yield "calling", gm
    gm.touch("#send-call", "[data-send]", "#secret")
    player.see("[data-request]").to_have_count(1)
    yield "requests", player
    player.touch("#live-answer")
    yield "answering", player
    player.touch("#roll")
    gm.see("[data-answer][data-state=answered]").to_be_visible()
    gm.see("#log li").to_have_count(2)
    yield "answers", gm
    gm.touch("#open-fight", "#join-all", row("Réka", ".counter"))
    player.see("#targets").to_be_visible()
    yield "targets", player
    player.touch("[data-target]", "#roll")
    gm.see(row("Réka")).not_to_have_attribute("aria-current", "true")
    yield "a player's attack", player
    yield "the GM's fight", gm
    other.page.goto(invitation)
    other.touch("#join")
    other.see("[data-request=note]").to_be_visible()
    yield "a character on another phone", other
    for relay in relays:
        relay.kill()
    player.touch("#tab-table")
    player.expect_state("unreachable")
    yield "not reachable", player


def test_every_screen_passes_axe_and_fits_in_each_language_and_size(new_phone, relays):
    phones = new_phone(), new_phone(), new_phone()
    for phone in phones:
        phone.speak("hu")
        load_axe(phone.arm("Réka").page)
    found = [fault for stop, phone in stops(*phones, relays) for fault in faults_here(phone, stop)]
    assert not found, "\n".join(found)
