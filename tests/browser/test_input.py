from playwright.sync_api import expect

import proba
from tests.evening import evening
from tests.fakes import TYPICAL


def test_numbers_read_as_meant_and_typing_keeps_its_place(phone):
    page = phone.start()
    phone.panel("modifiers")
    field = page.locator("[name=modifier]")
    meanings = {"\u22123": -3, "\u20132": -2, "- 1": -1, " +4 ": 4, "07": 7, "\uff13": 3, "": 0}
    for typed, meant in meanings.items():
        field.fill(typed)
        assert phone.odds() == proba.odds({**TYPICAL, "modifier": meant}), typed
        expect(field).to_have_value(typed)
    field.press_sequentially("-12")
    expect(field).to_be_focused()
    page.get_by_label("Other modifier: one more").tap()
    expect(field).to_have_value("-11")

    phone.touch("#close-panel", "[name=attribute]")
    page.keyboard.type("12")
    phone.roll({**TYPICAL, "attribute": 12, "modifier": -11})


def test_bad_input_gets_a_message_at_its_field_and_changes_nothing(phone):
    page = phone.start()
    page.fill("[name=attribute]", "7")
    page.locator("[name=attribute]").blur()
    stored = phone.stored_data()
    field = page.locator("[name=skill]")
    for typed in ("2,5", "1e9", "abc", "100"):
        field.clear()
        field.press_sequentially(typed)
        page.tap("#roll")
        expect(field).to_have_accessible_description("Skill must be a whole number from 0 to 99.")
        expect(page.get_by_role("alert")).to_be_in_viewport()
        expect(field).to_be_focused()
        expect(field).to_have_value(typed)
    expect(page.locator("#result")).to_have_count(0)
    assert phone.stored_data() == stored
    field.fill("2")
    expect(page.get_by_role("alert")).to_have_count(0)
    phone.roll({**TYPICAL, "attribute": 7, "skill": 2})


def test_links_fill_the_form_and_back_works(phone):
    page = phone.start(
        "#/roll?game=2d6&attribute=4&skill=3&difficulty=14&conditions=no_tools,watched"
    )
    check = {**TYPICAL, "conditions": ["no_tools", "watched"]}
    expect(page.locator("#result")).to_have_count(0)
    assert phone.odds() == proba.odds(check)

    phone.open_link("game=2d6&luck=1e9")
    expect(page.get_by_role("alert")).to_contain_text("“luck” must be a whole number from 0 to 99")
    page.fill("[name=luck]", "2")
    for screen in ("History", "Characters", "Rules"):
        phone.go(screen)
    for title in ("Characters", "History", "Roll"):
        page.go_back()
        expect(page).to_have_title(f"{title} · Próba")
    phone.roll({**check, "luck": 2})


def test_a_browser_language_that_is_no_language_tag_gets_english(phone):
    for name, value in (("language", "'C'"), ("languages", "['C']")):
        phone.context.add_init_script(
            f"Object.defineProperty(navigator, '{name}', {{ value: {value} }})"
        )
    expect(phone.start().locator("#roll")).to_have_text("Roll 58%")


def test_the_language_changes_at_once_and_dates_follow_it(phone):
    page = phone.start("#/history", stored=evening().data)
    page.get_by_label("Settings").tap()
    page.select_option("#language", "hu")
    expect(page.locator("html")).to_have_attribute("lang", "hu")
    page.tap("#tab-history")
    expect(page.locator(".day").first).to_contain_text("2026. január")
    page.tap("#tab-roll")
    expect(page.locator("h1")).to_have_text("Csoportos dobás")
    phone.reload()
    expect(page.locator("html")).to_have_attribute("lang", "hu")


def test_text_sent_with_enter_is_gone_next_time_and_typing_replaces_a_made_up_name(phone):
    page = phone.start()

    def send(field, text):
        expect(page.locator(field)).to_have_value("")
        page.tap(field)
        page.keyboard.type(f"{text}\n")
        expect(page.locator(field)).to_have_count(0)

    phone.touch("#real-dice")
    for name in ("Lock", "Climb"):
        phone.panel("tools")
        send("#save-name", name)
    for total in ("3", "4"):
        if page.locator("[data-action$=skip_follow_up]").count():
            phone.touch("[data-action$=skip_follow_up]")
        phone.touch("#key-1", "#key-1", "[data-offer='own.athletics']")
        phone.touch("main .offer")
        send("#pad-total", total)
    phone.go("Characters")
    for name in ("Guard", "Wolf"):
        phone.touch("a[href$='opponent/2d6']")
        send("#opponent-2d6-name", name)

    name = page.locator("#sheet-name")
    for reach in (lambda: None, name.tap, name.click):
        phone.touch("#tab-characters", "[data-action='characters.create']")
        reach()
        page.keyboard.type("Réka\n")
        expect(page.locator("h1")).to_have_text("Réka")
    name.tap()
    page.keyboard.type(" II")
    expect(name).to_have_value("Réka II")
    phone.touch("#add-attributes", "h1", ".editor [id$=-name]")
    page.keyboard.type("Might")
    expect(page.locator(".editor [id$=-name]")).to_have_value("Might")
