"""The copy in `history.state`, with the storage erased under an open tab."""

from playwright.sync_api import expect

from tests.browser.phone import Phone
from tools.years import stored_play

ERASE = "localStorage.clear()"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1"


def wait_for_copy(page):
    page.wait_for_function(
        """() => {
          const copy = history.state?.rescue;
          return copy?.heads.every((key) => copy.texts[key] === localStorage[key]);
        }"""
    )


def test_one_tap_brings_back_every_campaign_and_the_offer_outlasts_a_reload(phone):
    page = phone.start()
    phone.party()
    phone.touch("#roll", "#tab-history", "a[href='#/settings']", "#new-campaign")
    phone.example("d20")
    wait_for_copy(page)
    before = {key: text for key, text in phone.stored().items() if key.endswith("head")}
    page.evaluate(ERASE)
    phone.reload()
    expect(page.locator("#alert-rescue")).to_contain_text("Sigrid, Réka, Ödön")
    phone.touch("#tab-history")
    phone.reload()
    phone.touch("#rescue", "#tab-roll")
    expect(page.locator("h1")).to_have_text("Sigrid")
    assert {key: phone.stored()[key] for key in before} == before
    expect(phone.reload().locator("#rescue")).to_have_count(0)


def test_what_is_rolled_before_the_offer_is_taken_stays(phone):
    page = phone.start()
    phone.party()
    phone.touch("#roll")
    wait_for_copy(page)
    page.evaluate(ERASE)
    phone.touch("#roll", "#tab-rules", "#tab-roll", "#roll")  # with no reload in between
    phone.touch("#rescue", "#tab-characters")
    expect(page.locator("[data-play]")).to_have_count(3)
    phone.touch("#tab-history")
    assert page.locator("[data-entry]").count() >= 2


def test_what_is_deleted_for_good_leaves_every_step_of_the_tab(phone):
    page = phone.start()
    phone.party()
    wait_for_copy(page)
    phone.touch("#tab-characters", ".character:has-text('Ödön') a")
    phone.touch("[data-action='characters.delete']", "#binned a", "#empty-bin", "#delete-for-good")
    wait_for_copy(page)
    assert "d\\u00f6n" not in page.evaluate("history.state.rescue.texts['proba:head']")
    page.evaluate("addEventListener('popstate', ({state}) => (window.left = state), true)")
    page.go_back()
    assert not page.evaluate("window.left.rescue")
    wait_for_copy(page)


def test_a_long_history_keeps_its_newest_part_and_the_offer_says_so(phone):
    page = phone.start("#/history", stored_play(300))
    newest = page.locator("[data-entry]").first.get_attribute("data-entry")
    wait_for_copy(page)
    page.evaluate(  # as if the oldest chunk had not fitted
        """() => {
          const state = structuredClone(history.state);
          delete state.rescue.texts[Object.keys(state.rescue.texts).at(-1)];
          history.replaceState(state, "");
        }"""
    )
    page.evaluate(ERASE)
    page.evaluate("Storage.prototype.setItem = () => {}")
    page.context.add_init_script(f"if (!sessionStorage.erased) {ERASE}; sessionStorage.erased = 1")
    phone.reload()
    expect(page.locator("#alert-rescue")).to_contain_text("no room for the rest")
    phone.touch("#rescue")
    expect(page.locator("[data-entry]").first).to_have_attribute("data-entry", newest)
    expect(page.locator("[role=alert]")).to_have_count(0)


def test_an_iphone_moves_everything_to_its_home_screen_app(browser, site):
    safari, app = (
        Phone(browser, site, user_agent=IPHONE, permissions=["clipboard-read", "clipboard-write"])
        for _ in range(2)
    )
    app.context.add_init_script("navigator.standalone = true")
    safari.start()
    safari.party()
    safari.touch("#roll", "#move-out", "#copy-everything")
    expect(safari.page.locator("#alert-status")).to_contain_text("Copied")
    copied = safari.page.evaluate("navigator.clipboard.readText()")
    app.start().evaluate("text => navigator.clipboard.writeText(text)", copied)
    app.touch("#move-in")
    expect(app.page.locator("h1")).to_have_text("Réka")
    assert app.stored()["proba:head"] == safari.stored()["proba:head"]
    for phone in (safari, app):
        phone.context.close()
        assert phone.faults == []
