from playwright.sync_api import expect

from tests.fakes import TYPICAL

ROLL = """(times) => Array.from({ length: times }, () => {
  pace.pause();
  document.getElementById("roll").click();
  return document.getElementById("result").dataset.total;
})"""


def test_history_survives_a_reload_pages_and_clears_with_undo(phone):
    page = phone.start()
    totals = [str(phone.roll(TYPICAL).total), *page.evaluate(ROLL, 52)][::-1]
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
