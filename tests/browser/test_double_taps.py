"""One rule: a second tap within 400 ms never hits what the first one has moved under it."""

from playwright.sync_api import expect


def tap_twice(phone, selector, gap_ms=200, pick=0):
    """Both taps land on one spot, whatever comes to be there."""
    box = phone.page.locator(selector).nth(pick)
    box.scroll_into_view_if_needed()
    x, y, width, height = box.bounding_box().values()
    with phone.in_haste(gap_ms):
        for _ in range(2):
            phone.page.mouse.click(x + width / 2, y + height / 2)
            phone.page.evaluate("new Promise(requestAnimationFrame)")


def rows(phone):
    phone.go("History")
    count = phone.page.locator("[data-entry]").count()
    phone.go("Roll")
    return count


def test_roll_and_enter_count_once_until_400_ms_have_passed(phone):
    page = phone.start()
    for gap_ms, total in ((0, 1), (390, 2), (410, 4)):
        tap_twice(phone, "#roll", gap_ms)
        assert rows(phone) == total
    with phone.in_haste():
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
    assert rows(phone) == 5

    with phone.in_haste(gap_ms=0):
        page.evaluate("for (const _ of [1, 2]) document.getElementById('roll').click()")
        page.click(".ladder >> text=18")
        page.keyboard.press("Enter")  # for another check, and so no second half
    expect(page.locator(".verdict p")).to_contain_text("against 18")
    assert rows(phone) == 7


def test_what_stays_in_place_takes_both_taps_until_it_has_made_an_entry(phone):
    page = phone.start()
    tap_twice(phone, "[name=attribute] + button")
    expect(page.locator("[name=attribute]")).to_have_value("6")
    phone.party()
    tap_twice(phone, "#quick")
    expect(page.locator("#in-force-luck")).to_have_text("Luck 2")
    phone.touch("#real-dice")
    with phone.in_haste(100):
        for _ in range(3):
            page.click("#key-6")
    expect(page.locator("#result [data-face='6']")).to_have_count(2)
    expect(page.locator("#pad b")).to_have_text("Die 1 of 2")


def test_a_quick_tap_on_the_next_control_counts_however_near_it_is(phone):
    page = phone.start()
    x, y, width, height = page.locator(".ladder >> text=18").bounding_box().values()
    with phone.in_haste():
        page.mouse.click(x + width - 5, y + height / 2)
        page.mouse.click(x + width + 10, y + height / 2)
    expect(page.locator(".ladder [aria-pressed=true]")).to_have_text("24 Very hard")


def test_put_back_takes_the_next_character_only_after_400_ms_and_empty_the_bin_asks(phone):
    page = phone.start()
    phone.party()
    for _ in range(3):
        phone.touch("#tab-characters", ".character a", "[data-action='characters.delete']")
    phone.touch("[href='#/bin']")
    tap_twice(phone, ".binned button", 200)
    expect(page.locator(".binned")).to_have_count(2)
    phone.double_tap("#empty-bin")
    expect(page.locator("#emptying li")).to_have_text(
        ["Ödön · Character · Luck 3", "Réka · Character · Luck 5"]
    )
    phone.touch("#emptying button:not(#delete-for-good)")
    tap_twice(phone, ".binned button", 450)
    expect(page.locator(".binned")).to_have_count(0)


def test_the_second_tap_reaches_neither_the_next_offer_nor_undo_nor_the_next_screen(phone):
    page = phone.start()
    phone.throw(1, 1)
    tap_twice(phone, "[data-offer='own.athletics']")
    expect(page.locator(".offer b")).to_have_text("Roll the damage")
    tap_twice(phone, "#undo")
    expect(page.locator("main [data-offer='own.athletics']")).to_be_visible()
    phone.party()
    page.evaluate("location.hash = '#/opponent/2d6'")
    page.fill("#opponent-2d6-name", "Guard")
    tap_twice(phone, "#add-opponent")
    expect(page.locator("#screen-characters .character")).to_have_count(4)
    assert page.url.endswith("#/characters")
