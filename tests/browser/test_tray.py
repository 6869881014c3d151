"""What only a browser can show of the dice tray: Enter, Back, and text that waits in a box."""

from playwright.sync_api import expect


def test_enter_rolls_the_tray_and_never_the_form(phone):
    page = phone.start("#/dice?formula=3d8+2")
    faces = page.locator("#result [data-face]")
    expect(page.locator("#formula")).to_have_value("3d8+2")
    page.keyboard.press("Enter")
    expect(faces).to_have_count(3)
    page.fill("#formula", "5K4")
    page.press("#formula", "Enter")
    expect(faces).to_have_count(5)

    page.tap("#real-dice")
    page.fill("#formula", "d100")
    page.press("#formula", "Enter")
    expect(page.locator("#pad-face")).to_be_focused()
    page.keyboard.type("42")
    page.keyboard.press("Enter")
    expect(page.locator("#result")).to_have_attribute("data-total", "42")
    expect(page.locator("#pad-face")).to_have_value("")

    page.tap("#back")
    expect(page.locator("#check")).to_be_visible()
    expect(faces).to_have_count(0)


def test_a_half_typed_table_outlasts_an_error_and_another_screen(phone):
    page = phone.start("#/own_table/2d6")
    page.fill("#table-text", "\n1-3 Drop it\n5 Fall")
    page.tap("#preview-table")
    expect(page.get_by_role("alert")).to_contain_text("lines 2 and 3")
    page.fill("#table-text", "\n1-3 Drop it\n4 Fall")
    phone.go("History")
    page.go_back()
    expect(page.locator("#table-text")).to_have_value("\n1-3 Drop it\n4 Fall")
    page.tap("#preview-table")
    expect(page.locator("#table-rows")).to_contain_text("1d4")
