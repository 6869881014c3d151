"""Playing the built site through any of the drivers."""

import json
from contextlib import contextmanager
from fractions import Fraction

from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_S = 90
# A driver may return before the page has had its click or key, so the page counts them.
COUNT_INPUT = """(window.inputs ??= (() => {
  const counts = { mouseup: 0, keyup: 0 };
  for (const type in counts)
    window.addEventListener(type, () => window.setTimeout(() => counts[type]++), true);
  return counts;
})())"""


class Player:
    def __init__(self, driver, site):
        self.driver = driver
        self.site = site

    def start(self, address=""):
        self.driver.goto(self.site + address)
        return self.wait_until_ready()

    def reload(self):
        self.driver.reload()
        return self.wait_until_ready()

    def wait_until_ready(self):
        self.wait_for("html[data-ready], #failure")
        assert self.read("#failure", "data-cause") == []
        # Until then, an iPhone's tap may be taken for one that was aimed at the waiting screen.
        return self.wait_until("performance.getEntriesByName('proba:settled').length")

    def wait_until(self, condition):
        wait = WebDriverWait(self.driver, PATIENCE_S, poll_frequency=0.05)
        wait.until(lambda driver: driver.evaluate(f"Boolean({condition})"), condition)
        return self

    def wait_for(self, selector):
        return self.wait_until(_first(selector))

    def tap(self, *selectors):
        for selector in selectors:
            self.wait_for(selector).settle()
            # WebDriver would scroll it only to the edge, which may be under the dock.
            self.driver.evaluate(f"{_first(selector)}.scrollIntoView({{block: 'center'}})")
            self.driver.click(selector)
        return self

    def tap_twice(self, selector, gap_ms=200):
        """Both taps land on one spot, whatever comes to be there."""
        self.wait_for(selector).settle()
        self.driver.evaluate(f"{_first(selector)}.scrollIntoView({{block: 'center'}})")
        box = self.driver.evaluate(f"{_first(selector)}.getBoundingClientRect().toJSON()")
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        with self.in_haste(gap_ms):
            for _ in range(2):
                with self._handled("mouseup"):
                    self.driver.click_at(x, y)
        return self

    def type(self, text):
        for key in text:
            with self._handled("keyup"):
                self.driver.type(key)
        return self

    def press_enter(self):
        with self._handled("keyup"):
            self.driver.press_enter()
        return self

    @contextmanager
    def _handled(self, event):
        before = self.driver.evaluate(f"{COUNT_INPUT}.{event}")
        yield
        self.wait_until(f"window.inputs.{event} > {before}")

    @contextmanager
    def in_haste(self, gap_ms=200):
        """By the page's clock, each tap or Enter in here comes `gap_ms` after the last."""
        self.driver.evaluate(f"window.pace.hold({gap_ms})")
        yield
        self.driver.evaluate("window.pace.release()")

    def settle(self):
        """Wait for whatever is sliding or tumbling, so that a tap lands where it was aimed."""
        return self.wait_until(
            "document.getAnimations().every(({playState, effect}) =>"
            " playState !== 'running' || effect.getTiming().iterations === Infinity)"
        )

    def photograph(self, file):
        self.wait_until("document.fonts.status === 'loaded'").settle().driver.photograph(file)

    def go(self, tab):
        return self.tap(f"#tab-{tab}").wait_for(f"#screen-{tab}")

    def add_example(self, game):
        control = f"[data-action='characters.add_example'][data-args*='{game}']"
        if self.go("characters").wait_for(control).read(f"#other-game:not([open]) {control}"):
            self.tap("#other-game summary")
        return self.tap(control).wait_for("#screen-roll")

    def read(self, selector, attribute=None):
        """The text, or an attribute, of everything that matches."""
        part = f"getAttribute({json.dumps(attribute)})" if attribute else "textContent.trim()"
        return self.driver.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map(found => found.{part})"
        )

    def value(self, selector):
        """What a field shows, which before Python runs is not in its attribute."""
        return self.driver.evaluate(f"{_first(selector)}.value")

    def count_rows(self):
        """In the history. Comes back to the Roll screen."""
        count = len(self.go("history").read("[data-entry]"))
        self.go("roll")
        return count

    def odds(self):
        outcomes, chances = (
            self.read("#odds [data-chance]", name) for name in ("data-outcome", "data-chance")
        )
        return dict(zip(outcomes, map(Fraction, chances), strict=True))

    def result(self):
        """The dice, the outcome and the total on the card."""
        self.wait_for("#result [data-face]")
        dice = [int(face) for face in self.read("#result [data-face]", "data-face")]
        (outcome,), (total,) = (self.read("#result", f"data-{key}") for key in ("outcome", "total"))
        return dice, outcome, int(total)


def _first(selector):
    return f"document.querySelector({json.dumps(selector)})"
