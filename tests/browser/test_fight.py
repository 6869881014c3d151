"""A fight on one tablet. tests/ui/test_fight_taps.py counts the taps under every rule."""

from playwright.sync_api import expect

from tests.browser.fights import Books, faces, roll, take_in, target
from tests.ui.fights import HEALTH, sturdy_party


def test_an_attack_its_corrections_a_round_and_a_group_after_a_reload(phone):
    campaign, page = sturdy_party("2d6", defender_rolls=True), phone.page
    books = Books(campaign)
    phone.resize(1024, 768)
    take_in(phone, campaign, "Réka")
    phone.touch("#tab-characters", "main a[href='#/table']", "#join-all", target("Guard 1"))
    phone.throw(5, 5, 1, 2, 5)
    thrown = faces(phone)
    phone.touch("#correct", target("Guard 2"), "#roll")
    phone.touch("#correct", ".panel [aria-label$='one more']", "#roll")
    assert faces(phone) == thrown
    phone.touch("#open-result", "[aria-label='Amount: one more']", "#open-result")
    books.health["Guard 2"] = HEALTH - 6

    for name, taker in (("Ödön", "Guard 3"), ("Anna", "Guard 4"), ("Guard 1", "Réka")):
        phone.touch(target(taker))
        expect(page.locator("#roll")).to_contain_text(f"{name} attacks {taker}")
        roll(phone)
        books.note(phone, name, taker)
    phone.reload()
    phone.touch("#together")
    expect(page.locator("h1")).to_have_text("Round 2")
    phone.touch("#undo-step")
    expect(page.locator(".on-turn strong")).to_have_text("Guard 2")
    books.expect_on(phone)
