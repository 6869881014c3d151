"""Each press of the browser's Back does one thing, and never reopens what the player has closed."""

from playwright.sync_api import expect

from tests.fakes import TYPICAL
from tools.headless import stored_rolls

POSITION = "navigation.currentEntry.index"
SCROLLED = "document.querySelector('.scroller').scrollTop"


def expect_screen(page, name, position=None):
    """`position` is in the browser's history, so a step too many fails even if it looks right."""
    expect(page.locator(f"#screen-{name}")).to_be_visible()
    if position is not None:
        page.wait_for_function(f"{POSITION} === {position}")
    assert page.url.partition("#/")[2].partition("/")[0] == name


def test_back_closes_a_panel_and_a_panel_closed_otherwise_leaves_no_step(phone):
    page = phone.start()
    phone.party()
    start, panel = page.evaluate(POSITION), page.locator(".panel.opened")

    for taps in (("#open-add", "#tab-panel-support", "#open-against"), ("#open-pools",)):
        phone.touch(*taps)
        expect(panel).to_be_visible()
        page.go_back()
        expect(panel).to_have_count(0)
        expect_screen(page, "roll", start)

    for closer in ("#close-panel", "#roll", "#open-add"):
        phone.touch("#open-add")
        expect_screen(page, "roll", start + 1)
        phone.touch(closer)
        expect_screen(page, "roll", start)

    phone.touch(
        "#open-add", "#tab-panel-tools", ".panel a[href$=odds]", "#back", "#tab-panel-modifiers"
    )
    expect_screen(page, "roll", start + 1)
    phone.touch(".panel a[href*=rules]")
    page.go_back()
    expect(panel).to_be_visible()
    page.go_back()
    expect(panel).to_have_count(0)
    page.go_forward()
    expect_screen(page, "rules", start + 2)
    page.go_back()
    expect_screen(page, "roll", start)

    # The tab is tapped before the browser has taken the panel's step away.
    phone.touch("#open-add")
    page.evaluate("""async () => {
      for (const id of ["close-panel", "tab-history"]) await document.getElementById(id).click();
    }""")
    expect_screen(page, "history", start + 1)
    page.go_back()

    phone.touch("#open-add")
    phone.reload()
    expect_screen(page, "roll", start)

    phone.touch("#open-add")
    phone.open_link("game=2d6&attribute=4&skill=3&difficulty=18")
    phone.roll({**TYPICAL, "difficulty": 18})
    page.go_back()
    expect_screen(page, "roll", start)
    page.go_back()
    expect_screen(page, "characters", start - 1)


def test_back_returns_to_no_screen_that_was_closed_and_to_the_same_place_in_the_history(phone):
    page = phone.start(stored=stored_rolls(TYPICAL, 60))
    phone.party()
    phone.go("History")
    start = page.evaluate(POSITION)

    phone.touch("#more", "[data-entry] > * > button >> nth=55")
    for away, by_arrow in (("a[href*='rules/']", False), ("a[href$=statistics]", True)):
        page.locator(away).scroll_into_view_if_needed()
        place = page.evaluate(SCROLLED)
        assert place > 2000
        phone.touch(away)
        expect(page.locator("#screen-history")).to_have_count(0)
        phone.touch("#back") if by_arrow else page.go_back()
        expect_screen(page, "history", start)
        expect(page.locator("[data-entry]")).to_have_count(60)
        assert page.evaluate(SCROLLED) == place

    phone.go("Characters")
    sheet, delete = ".character a", "[data-action='characters.delete']"
    for taps in (
        (sheet, "#back"),
        (sheet, "[data-action$=share_character]", "#back", "#back"),
        (sheet, "[data-action$=duplicate]", "#back"),
        (sheet, delete),
    ):
        phone.touch(*taps)
        expect_screen(page, "characters", start + 1)
    phone.touch("a[href$='opponent/2d6']")
    page.fill("#opponent-2d6-name", "Guard")
    phone.touch("#add-opponent")
    expect_screen(page, "characters", start + 1)

    phone.touch(sheet, "#tab-rules", "#tab-characters", sheet)
    phone.reload()
    phone.touch(delete)
    expect_screen(page, "characters", start + 4)
    for screen, position in (("rules", 3), ("characters", 1), ("history", 0)):
        page.go_back()
        expect_screen(page, screen, start + position)


def test_the_arrow_leads_to_where_the_player_came_from_and_back_closes_an_editor_first(phone):
    page = phone.start()
    phone.party()
    for origin, ways in (
        ("roll", ("#open-pools", "#panel-pools a[href*=sheet]")),
        ("characters", ("a[href$=rest]",)),
        ("characters", ("a[href$=arrivals]",)),
        ("history", ("a[href$=settings]", "a[href$=arrivals]", "#back")),
    ):
        phone.touch(f"#tab-{origin}", *ways)
        expect(page.locator(f"#screen-{origin}")).to_have_count(0)
        phone.touch("#back")
        expect_screen(page, origin)

    phone.touch("#tab-characters", ".character a", "#skills .skill-line")
    expect(page.locator(".editor")).to_be_visible()
    page.wait_for_function("history.state.panel")
    page.go_back()
    expect(page.locator(".editor")).to_have_count(0)
    expect_screen(page, "sheet")
