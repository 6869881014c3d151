"""A start that waits for the test."""

from playwright.sync_api import expect

import proba
from tests.browser.network import WASM
from tests.browser.phone import STARTUP_MS
from tools.headless import catalogue

WORDS = catalogue("en")
KEPT = "proba:screen"


class SlowStart:
    """Holds Python back until the test has had its turn."""

    def __init__(self, phone, network, earlier_visit):
        self.phone, self.network, self.page = phone, network, phone.page
        self.earlier_visit = earlier_visit
        # With no offline copy, every start has to wait for the network.
        phone.context.add_init_script("delete Navigator.prototype.serviceWorker")
        phone.context.route(f"**/*{WASM}", lambda route: route.continue_())  # nor an HTTP cache
        # However long the test's turn takes, the page's ticker is not to call it a stall.
        phone.context.add_init_script("window.setInterval = () => 0")

    def begin(self, address=""):
        self.page.goto("about:blank")
        self.network.stall(WASM)
        self.page.goto(self.phone.site + address, wait_until="domcontentloaded")
        expect(self.page.locator("#starting [role=status]")).not_to_be_empty()
        return self.page

    def finish(self):
        assert self.page.locator("html[data-ready]").count() == 0
        self.network.mend()
        self.page.wait_for_selector("html[data-ready]", timeout=STARTUP_MS)

    def field(self, name):
        return self.page.locator(f"#check input[name={name}]")

    def expect_rolls(self, count):
        self.phone.go("History")
        expect(self.page.locator("[data-entry]")).to_have_count(count)

    def expect_roll_of(self, check):
        faces = self.page.locator("#result [data-face]")
        expect(faces).to_have_count(2)
        result = proba.resolve(check, [int(die.get_attribute("data-face")) for die in faces.all()])
        expect(self.page.locator("#result")).to_have_attribute("data-total", str(result.total))
        expect(self.page.locator("#result")).to_have_attribute("data-outcome", result.outcome)

    def expect_tap_dropped(self):
        expect(self.page.get_by_role("alert")).to_contain_text(WORDS["boot.tap_dropped"])
        self.expect_rolls(0)

    def store(self, texts):
        self.page.goto(f"{self.phone.site}manifest.webmanifest")
        self.page.evaluate("(texts) => void Object.assign(localStorage, texts)", texts)

    def leave_other_check(self, *, screen_kept):
        """As after an earlier visit, so that the stored form is not the first one."""
        left = self.earlier_visit.items()
        self.store({key: text for key, text in left if screen_kept or key != KEPT})
