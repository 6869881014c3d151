from playwright.sync_api import expect

from tests.browser.phone import STARTUP_MS
from tools.paths import ROOT


def test_the_source_page_says_how_to_build(browser):
    with browser.new_page() as page:
        page.goto((ROOT / "index.html").as_uri())
        expect(page.get_by_role("main")).to_contain_text("make run")


def test_a_browser_without_webassembly_is_told_so(phone):
    phone.context.add_init_script("delete window.WebAssembly")
    phone.page.goto(phone.site)
    expect(phone.page.get_by_role("alert")).to_contain_text("needs WebAssembly")


def test_a_fault_at_start_shows_words_and_a_retry_but_no_traceback(phone):
    page = phone.page
    page.route("**/py/main.py*", lambda route: route.fulfill(body="1 / 0"), times=1)
    page.goto(phone.site)
    expect(page.get_by_role("alert")).to_contain_text("could not start", timeout=STARTUP_MS)
    expect(page.locator("body")).not_to_contain_text("ZeroDivisionError")
    assert phone.faults
    assert all("ZeroDivisionError" in fault for fault in phone.faults)
    phone.faults.clear()
    page.get_by_role("button", name="Try again").tap()
    expect(page.locator("#roll")).to_be_visible(timeout=STARTUP_MS)
