"""The roll screen while Python starts."""

import json

import pytest
from playwright.sync_api import expect

import proba
from proba.ui.languages import LANGUAGES
from tests.browser.slow_start import KEPT
from tools.headless import catalogue

WORDS = catalogue("en")
FIRST_CHECK = {"game": "2d6", "attribute": 4, "skill": 3, "difficulty": 14}
LINK = "#/roll?game=2d6&attribute=9&skill=8&difficulty=20"
LAYOUT = """[...document.querySelectorAll("#app :is(input, button, a, #odds, #latest)")]
  .map(element => JSON.stringify(element.getBoundingClientRect()))"""


def test_the_first_screen_is_the_real_one_and_nothing_jumps(start):
    page = start.begin()
    assert start.phone.odds() == proba.odds(FIRST_CHECK)
    page.evaluate("document.fonts.ready")
    before = page.evaluate(LAYOUT)
    start.finish()
    assert page.evaluate(LAYOUT) == before
    expect(page.locator("#starting")).to_have_count(0)


def test_taps_on_roll_are_shown_as_waiting_and_roll_once(start):
    page = start.begin()
    place = page.locator("#roll").bounding_box()
    for _ in range(3):
        page.tap("#roll")
    expect(page.locator("#roll[aria-busy=true]")).to_have_text(WORDS["boot.held"])
    assert page.locator("#roll").bounding_box() == place
    start.finish()
    start.expect_roll_of(FIRST_CHECK)
    expect(page.locator("#roll:not([aria-busy])")).to_have_text("Roll 58%")
    start.expect_rolls(1)


def test_edits_are_kept_and_the_tap_rolls_what_was_on_screen_when_it_was_made(start):
    page = start.begin()
    start.field("attribute").tap()
    page.keyboard.type("12")
    for _ in range(2):
        page.tap("[data-key=skill] + button")
    expect(start.field("skill")).to_have_value("5")
    page.tap("#roll")
    start.field("attribute").fill("30")
    start.finish()
    start.expect_roll_of(FIRST_CHECK | {"attribute": 12, "skill": 5})
    assert start.phone.odds() == proba.odds(FIRST_CHECK | {"attribute": 30, "skill": 5})


def test_a_difficulty_tapped_while_waiting_is_shown_and_rolled(start):
    page = start.begin()
    for difficulty in ("30", "6"):
        page.locator("#ladder [aria-pressed]").get_by_text(difficulty, exact=True).tap()
    expect(page.locator("#ladder [aria-pressed=true]:visible")).to_have_text("6")
    expect(page.locator("#odds p")).to_be_hidden()
    page.tap("#roll")
    start.finish()
    start.expect_roll_of(FIRST_CHECK | {"difficulty": 6})
    expect(page.locator("#odds p")).to_be_visible()


def test_a_skill_tapped_while_waiting_is_rolled_unless_it_ends_what_was_in_sight(start):
    start.phone.start()
    start.phone.party()
    for ending, rolled in (((), "Locks"), (("#open-add", "[value=no_tools]"), "Sword")):
        start.phone.touch("[data-skill=Sword]", *ending)
        start.phone.throw(3, 4)
        page = start.begin()
        page.tap("[data-skill=Locks]")
        expect(page.locator("#picks [aria-pressed=true]")).to_have_text("Locks 5")
        page.tap("#roll")
        start.finish()
        expect(page.locator(".about")).to_contain_text(rolled)
        expect(page.get_by_role("alert")).to_have_count(1 if ending else 0)


def test_going_on_to_another_screen_loses_neither_the_typing_nor_the_tap(start):
    page = start.begin()
    start.field("attribute").fill("12")
    page.tap("#roll")
    page.get_by_role("link", name="History").tap()
    start.finish()
    expect(page.locator("[aria-current=page]")).to_have_text("History")
    expect(page.locator("[data-entry]")).to_have_count(1)
    page.go_back()
    start.expect_roll_of(FIRST_CHECK | {"attribute": 12})


def test_typing_goes_on_across_the_start(start):
    page = start.begin()
    start.field("attribute").tap()
    page.keyboard.type("1")
    start.finish()
    page.keyboard.type("2")
    expect(start.field("attribute")).to_have_value("12")
    assert start.phone.odds() == proba.odds(FIRST_CHECK | {"attribute": 12})


def test_the_scroll_position_and_a_tapped_panel_survive_the_start(start):
    start.page.set_viewport_size({"width": 390, "height": 420})
    page = start.begin()
    assert page.locator("#playing").evaluate("pane => (pane.scrollTop = 40, pane.scrollTop)") == 40
    start.finish()
    assert page.locator("#playing").evaluate("pane => pane.scrollTop") == 40

    start.begin()
    opener = page.locator("#open-add")
    opener.tap()
    opener.tap()
    start.finish()
    expect(opener).to_have_attribute("aria-expanded", "true")


def test_a_later_visit_shows_the_last_screen_and_rolls_its_check(start):
    start.leave_other_check(screen_kept=True)
    page = start.begin()
    expect(start.field("attribute")).to_have_value("9")
    page.evaluate("document.fonts.ready")
    page.tap("#roll")
    start.finish()
    start.expect_roll_of(FIRST_CHECK | {"attribute": 9})

    page.locator("#open-add").tap()
    start.begin()
    start.expect_roll_of(FIRST_CHECK | {"attribute": 9})
    expect(page.locator(".fresh, .panel, [aria-expanded=true]")).to_have_count(0)


def test_a_tap_is_dropped_if_the_restored_form_differs(start):
    start.leave_other_check(screen_kept=False)
    page = start.begin()
    expect(start.field("attribute")).to_have_value("4")
    page.tap("#roll")
    start.finish()
    expect(start.field("attribute")).to_have_value("9")
    start.expect_tap_dropped()


def test_a_tap_is_dropped_if_an_edit_turns_out_otherwise_than_it_showed(start):
    page = start.begin()
    start.field("attribute").fill("99")
    page.tap("[data-key=attribute] + button")
    page.tap("#roll")
    start.finish()
    expect(start.field("attribute")).to_have_value("99")
    start.expect_tap_dropped()


def test_a_link_says_that_it_is_opening_and_takes_no_tap(start):
    page = start.begin(LINK)
    expect(page.locator("#roll")).to_have_text(WORDS["boot.opening_check"])
    box = page.locator("#roll").bounding_box()
    page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    page.locator("#roll").dispatch_event("click")
    start.finish()
    expect(start.field("attribute")).to_have_value("9")
    start.field("skill").tap()
    expect(start.field("skill")).to_be_focused()
    start.expect_rolls(0)


def test_a_switch_of_game_is_kept_and_the_other_games_form_takes_no_tap(start):
    page = start.begin()
    page.tap("#game-d20")
    expect(page.locator("#roll")).to_have_text(WORDS["boot.opening"])
    page.locator("#roll").dispatch_event("click")
    start.finish()
    expect(page.locator("#check")).to_have_attribute("data-game", "d20")
    start.expect_rolls(0)


def test_a_screen_from_another_build_or_a_damaged_one_is_ignored(start):
    start.leave_other_check(screen_kept=True)
    kept = json.loads(start.earlier_visit[KEPT])
    spoiled = ({"build": "older"}, {"html": kept["html"][:2000]}, {"language": "constructor"})
    for text in (*(json.dumps(kept | change) for change in spoiled), "{broken"):
        start.store({KEPT: text})
        start.begin()
        assert start.phone.odds() == proba.odds(FIRST_CHECK), text[:40]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_language_of_the_last_visit_outlasts_its_build(start, language):
    kept = f'{{"build": "older", "language": "{language}"}}'
    start.phone.context.add_init_script(f"if (location.host) localStorage['{KEPT}'] = '{kept}'")
    page, words = start.begin(), catalogue(language)
    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.locator("#roll .deed")).to_have_text(words["roll"])
    expect(page.locator("#starting [role=status]")).to_have_text(words["boot.loading"])


def test_the_kept_screen_gives_way_when_storage_runs_short(phone):
    page = phone.start()
    page.wait_for_function(f"'{KEPT}' in localStorage")
    page.evaluate("localStorage.setItem('another-site', 'x'.repeat(2_100_000))")
    phone.roll(FIRST_CHECK)
    page.wait_for_function(f"!('{KEPT}' in localStorage)")
