"""Fights on one tablet, with no more taps than those written here."""

import pytest
from playwright.sync_api import expect

from tests.browser.fights import (
    GUARDS,
    HEALTH,
    PARTIES,
    RULES,
    Books,
    faces,
    roll,
    sturdy_party,
    take_in,
    target,
)


def begin(phone, game, defender_rolls):
    campaign = sturdy_party(game, defender_rolls)
    phone.resize(1024, 768)
    take_in(phone, campaign, PARTIES[game][0])
    phone.touch("#tab-characters", "main a[href='#/table']", "#join-all")
    return Books(campaign)


@pytest.mark.parametrize(("game", "defender_rolls"), RULES)
def test_an_attack_is_one_tap_and_one_more_for_a_new_target(phone, game, defender_rolls):
    books, party, page = begin(phone, game, defender_rolls), PARTIES[game], phone.page
    targets = dict(zip(party + GUARDS, GUARDS[:3] + party + party[2:], strict=True))
    for number in (1, 2):
        expect(page.locator("h1")).to_have_text(f"Round {number}")
        for name in party + GUARDS * (number == 1):
            if number == 1:
                phone.touch(target(targets[name]))
            expect(page.locator("#roll")).to_contain_text(f"{name} attacks {targets[name]}")
            roll(phone)
            books.note(phone, name, targets[name])
        books.expect_on(phone)
    phone.reload()
    phone.touch("#together")
    expect(page.locator("h1")).to_have_text("Round 3")
    phone.touch("#undo-step")
    expect(page.locator(".on-turn strong")).to_have_text("Guard 1")
    books.expect_on(phone)


@pytest.mark.parametrize(("game", "defender_rolls"), RULES)
def test_a_wrong_target_modifier_or_amount_is_three_taps_at_most(phone, game, defender_rolls):
    books, page = begin(phone, game, defender_rolls), phone.page
    phone.touch(target("Guard 1"))
    phone.throw(*((17,) if game == "d20" else (5, 5, 1, 2) if defender_rolls else (5, 5)), 5)
    thrown = faces(phone)
    phone.touch("#correct", target("Guard 2"), "#roll")
    books.health["Guard 2"] = HEALTH - 5
    books.expect_on(phone)
    phone.touch("#correct", ".panel [aria-label$='one more']", "#roll")
    expect(page.locator("#result .about")).to_contain_text("Correction")
    assert faces(phone) == thrown
    phone.touch("#open-result", "[aria-label='Amount: one more']")
    books.health["Guard 2"] -= 1
    books.expect_on(phone)
    expect(page.locator(".on-turn strong")).to_have_text(PARTIES[game][1])
