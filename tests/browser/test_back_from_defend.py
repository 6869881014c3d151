"""Back closes Defend, as it does a panel."""

from playwright.sync_api import expect

from tests.browser.test_back import POSITION, expect_screen

DEFENDING = "#defend[aria-pressed=true]"


def test_back_closes_defend_but_no_hand_over_and_closing_it_otherwise_leaves_no_step(phone):
    page = phone.start()
    phone.party()
    start = page.evaluate(POSITION)

    for taps in (("#defend",), ("#defend", "#open-add")):
        phone.touch(*taps)
        page.go_back()
        expect(page.locator(f"{DEFENDING}, .panel.opened")).to_have_count(0)
        expect_screen(page, "roll", start)

    phone.touch("#defend")
    expect_screen(page, "roll", start + 1)
    phone.touch("#defend")
    expect_screen(page, "roll", start)

    phone.touch("#defend")
    phone.reload()
    page.go_back()
    expect(page.locator(DEFENDING)).to_have_count(0)
    expect_screen(page, "roll", start)

    # But Back does not turn down an attack that was handed over.
    phone.open_link("game=2d6&role=defender&opponent_total=15")
    phone.touch("#open-add")
    page.wait_for_function("history.state.panel")
    start = page.evaluate(POSITION)
    page.go_back()
    expect_screen(page, "roll", start - 1)
    expect(page.locator(".panel.opened")).to_have_count(0)
    expect(page.locator(f"#request, {DEFENDING}")).to_have_count(2)
