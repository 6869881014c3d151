from playwright.sync_api import expect

from tests.browser.phone import STARTUP_MS
from tests.fakes import TYPICAL


def test_history_survives_a_reload_pages_and_clears_with_undo(phone):
    page = phone.start()
    totals = [str(phone.roll(TYPICAL).total) for _ in range(53)][::-1]
    phone.reload()
    expect(page.locator("#result")).to_have_attribute("data-total", totals[0])
    phone.go("History")
    scores = page.locator("[data-entry] .score")
    expect(scores).to_have_text(totals[:50])
    page.get_by_role("button", name="Show more").tap()
    expect(scores).to_have_text(totals)

    oldest = page.locator("[data-entry]").last
    oldest.get_by_role("button").tap()
    expect(oldest).to_contain_text(f"Total {totals[-1]}")

    page.get_by_role("button", name="Clear").tap()
    expect(scores).to_have_count(0)
    phone.reload()
    page.get_by_role("button", name="Undo").tap()
    expect(scores).to_have_text(totals[:50])
    assert all(key.startswith("proba:") for key in phone.stored())


def test_a_second_tab_sees_the_roll(phone):
    phone.start()
    other = phone.context.new_page()
    other.goto(f"{phone.site}#/history")
    other.wait_for_selector("html[data-ready]", timeout=STARTUP_MS)
    total = phone.roll(TYPICAL).total
    expect(other.locator("[data-entry] .score")).to_have_text([str(total)])


def test_full_storage_says_not_saved_and_saves_once_there_is_room(phone):
    page = phone.start()
    page.evaluate(
        """() => {
          for (let size = 1 << 22; size >= 1; size >>= 1)
            try { localStorage.setItem(`filler${size}`, "x".repeat(size)); } catch {}
        }"""
    )
    phone.roll(TYPICAL)
    expect(page.get_by_role("alert")).to_contain_text("not saved: the browser’s storage is full")
    page.evaluate("localStorage.removeItem(`filler${1 << 22}`)")
    phone.roll(TYPICAL)
    expect(page.get_by_role("alert")).to_have_count(0)
    phone.reload()
    phone.go("History")
    expect(page.locator("[data-entry]")).to_have_count(2)


def test_blocked_storage_says_not_saved_and_still_rolls(phone):
    phone.context.add_init_script(
        """Object.defineProperty(window, "localStorage", {
          get() { throw new DOMException("denied", "SecurityError"); },
        })"""
    )
    page = phone.start()
    phone.roll(TYPICAL)
    expect(page.get_by_role("alert")).to_contain_text("not saved: this browser blocks storage")
