"""The built site on a phone-sized screen."""

import json
from contextlib import contextmanager
from fractions import Fraction

from playwright.sync_api import TimeoutError as TimedOut
from playwright.sync_api import expect

import proba
from tests.browser.steady import steady_script
from tests.ui.tab import PARTY

# Only a failing test waits this long, so no wait need depend on the machine's speed.
STARTUP_MS = 90_000
expect.set_options(timeout=STARTUP_MS / 3)

_LATEST = "document.querySelector('#result :is(.headline, ol)[id]')?.id ?? ''"
# What Playwright's own block does, but that would hold for all the tests that share a profile.
_NO_WORKER = "if (navigator.serviceWorker) navigator.serviceWorker.register = async () => {}"


def new_profile(browser, **options):
    return browser.new_context(
        viewport={"width": 390, "height": 780}, is_mobile=True, has_touch=True, **options
    )


class Phone:
    """Its dice are seeded, and its clock moves on before each tap, click, Enter and Space.

    An offline copy is made in the background and announced at no set moment, so it is opt-in.
    """

    def __init__(self, browser, site, *, profile=None, offline_copy=False, **options):
        self.site = site
        self.faults, self.sockets = [], []
        self.context = profile or new_profile(browser, **options)
        self.context.add_init_script(steady_script())
        if not offline_copy:
            self.context.add_init_script(_NO_WORKER)
        self.listeners = {
            "console": self._on_console,
            "weberror": lambda error: self.faults.append(str(error.error)),
            "request": self._on_request,
            "page": lambda page: page.on("websocket", self._on_socket),
        }
        for event, listener in self.listeners.items():
            self.context.on(event, listener)
        self.page = self.context.new_page()

    def _on_socket(self, socket):
        self.sockets.append(socket.url)
        if not socket.url.startswith(("ws://127.0.0.1:", "wss://127.0.0.1:")):
            self.faults.append(f"outside socket: {socket.url}")

    def _on_console(self, message):
        if message.type == "error":
            self.faults.append(message.text)

    def _on_request(self, request):
        """The browser finds no other host, so such a request goes nowhere."""
        if not request.url.startswith((self.site, "blob:", "data:")):
            self.faults.append(f"outside request: {request.url}")

    def start(self, address="", stored=None):
        if stored:
            once = "if (!localStorage.length) Object.assign(localStorage, {})"
            self.context.add_init_script(once.format(json.dumps(stored)))
        self.page.goto(self.site + address)
        return self.wait_until_ready()

    def reload(self):
        self.page.reload()
        return self.wait_until_ready()

    def wait_until_ready(self):
        try:
            self.page.wait_for_selector("html[data-ready]", timeout=STARTUP_MS)
        except TimedOut as error:
            cause = self.page.evaluate("document.querySelector('#failure')?.dataset.cause")
            error.add_note(f"The page's cause: {cause}. Its faults: {self.faults}")
            raise
        return self.page

    def open_link(self, query):
        self.page.goto(f"{self.site}#/roll?{query}")
        expect(self.page).to_have_url(f"{self.site}#/roll")

    def go(self, screen):
        self.page.get_by_role("navigation").get_by_role("link", name=screen).tap()
        expect(self.page.locator("[aria-current=page]")).to_have_text(screen)

    def odds(self):
        pairs = self.page.locator("#odds [data-outcome]").evaluate_all(
            "found => found.map(({dataset}) => [dataset.outcome, dataset.chance])"
        )
        return {outcome: Fraction(chance) for outcome, chance in pairs}

    def roll(self, check):
        """Tap Roll, and hold the odds and the result to what CPython says of `check`."""
        assert self.odds() == proba.odds(check)
        before = self.latest_roll()
        self.page.tap("#roll")
        self.page.wait_for_function(f"before => ({_LATEST}) !== before", arg=before)
        dice = self.page.locator("#result [data-face]").evaluate_all(
            "found => found.map(({dataset}) => Number(dataset.face))"
        )
        expected = proba.resolve(check, dice)
        card = self.page.locator("#result")
        expect(card).to_have_attribute("data-outcome", expected.outcome)
        expect(card).to_have_attribute(
            "data-total", "" if expected.total is None else str(expected.total)
        )
        expect(card.locator(".verdict")).to_be_in_viewport(ratio=1)
        return expected

    def latest_roll(self):
        return self.page.evaluate(_LATEST)

    @contextmanager
    def in_haste(self, gap_ms=200):
        """For double taps: by the page's clock, each tap in here comes `gap_ms` after the last."""
        self.page.evaluate("gap => pace.hold(gap)", gap_ms)
        yield
        self.page.evaluate("pace.release()")

    def double_tap(self, selector):
        with self.in_haste():
            self.page.dblclick(selector)

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).tap()

    def example(self, game):
        self.add_character("add_example", game)
        expect(self.page.locator("#picks")).to_be_visible()

    def add_character(self, way, game):
        """The buttons of a game that is not in use are folded away."""
        self.page.click("#tab-characters")
        control = self.page.locator(f"[data-action='characters.{way}'][data-args*='{game}']")
        control.wait_for(state="attached")
        if not control.is_visible():
            self.page.click("#other-game summary")
        control.click()

    def party(self, name="Réka"):
        """Take in three full-size characters, and roll as one of them."""
        self.page.evaluate("location.hash = '#/arrivals'")
        self.page.set_input_files("#file", PARTY)
        self.touch("#take-in", "#tab-characters", f"[data-play='{name}']")
        expect(self.page.locator("#picks")).to_be_visible()

    def touch(self, *selectors):
        for selector in selectors:
            self.page.locator(selector).first.tap()

    def panel(self, name):
        """Open a panel, by way of the button that opens its group."""
        if not self.page.locator(f"#tab-panel-{name}").count():
            is_against = name in ("rival", "total", "opponent", "difficulty")
            self.touch("#open-against" if is_against else "#open-add")
        self.touch(f"#tab-panel-{name}")

    def resize(self, width, height):
        """The app hears of a new size only with the next frame, and may then draw again."""
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def speak(self, language):
        """The browser's language at the start. `window.speak` changes it later."""
        self.context.add_init_script(
            f"""{{
              let tags = ["{language}"];
              Object.defineProperty(navigator, "languages", {{ get: () => tags }});
              window.speak = (tag) => {{
                if (tag === tags[0]) return;
                tags = [tag];
                dispatchEvent(new Event("languagechange"));
              }};
            }}"""
        )

    def throw(self, *faces):
        """Roll real dice that show these faces."""
        for control in ("#real-dice", *(f"#key-{face}" for face in faces), "#real-dice"):
            self.page.click(control)

    def download(self, button):
        with self.page.expect_download() as started:
            button.tap()
        return started.value.path()

    def stored(self):
        return self.page.evaluate("({...localStorage})")

    def stored_data(self):
        """All but what the page writes by itself, once it has been at rest."""
        unasked = ("proba:screen", "proba:origin")
        return {key: text for key, text in self.stored().items() if key not in unasked}


# The notice that the offline copy is ready would go by itself, perhaps before a test has looked.
KEEP_NOTICE = """{
  const { remove } = Element.prototype;
  Element.prototype.remove = function () {
    if (this.id !== "offline-ready") remove.call(this);
  };
}"""


def expect_to_roll(page):
    page.tap("#roll")
    expect(page.locator("#result [data-face]")).to_have_count(2)
