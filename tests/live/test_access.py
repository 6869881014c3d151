"""The live table's screens, held to what tests/browser/test_access.py asks of the others."""

import pytest

from tests.browser.test_access import AXE, FAULTS_AT_TEXT_SIZE, WCAG
from tests.live.seat import row
from tools.paths import NODE_MODULES

SIZES = ((320, 568, 100), (844, 390, 100), (1024, 768, 100), (390, 780, 200), (390, 780, 100))


def stops(gm, player, relays):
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
    player.see("[data-request]").to_have_count(2)
    yield "requests", player
    player.touch("#live-answer")
    yield "answering", player
    player.touch("#roll", "#live-answer")
    gm.see("[data-answer][data-state=answered]").to_be_visible()
    gm.see("#log li").to_have_count(2)
    yield "answers", gm
    gm.touch("#open-fight", "#join-all", row("Réka", ".counter"))
    player.touch("#choose-target")
    yield "targets", player
    player.touch("[data-target]", "#roll")
    gm.see("#opposition").to_be_visible()
    yield "defending", gm
    for relay in relays:
        relay.kill()
    player.touch("#tab-table")
    player.expect_state("unreachable")
    yield "not reachable", player


@pytest.mark.parametrize(("language", "scheme"), [("en", "dark"), ("hu", "light"), ("nb", "dark")])
def test_axe_targets_and_widths(new_phone, relays, language, scheme):
    phones, found = (new_phone(), new_phone()), {}
    for phone in phones:
        phone.speak(language)
        phone.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        phone.arm("Réka").page.evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text("utf-8"))
    for stop, phone in stops(*phones, relays):
        for width, height, text in SIZES:
            phone.resize(width, height)
            found[stop, width, text] = phone.page.evaluate(FAULTS_AT_TEXT_SIZE, text)
        found[stop, "axe"] = phone.page.evaluate(AXE, WCAG)
    assert {where: faults for where, faults in found.items() if faults} == {}
