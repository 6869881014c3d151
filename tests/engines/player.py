"""Playing the built site through any of the drivers."""

import json
from fractions import Fraction

from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_S = 90


class Player:
    def __init__(self, driver, site):
        self.driver = driver
        self.site = site

    def start(self, address=""):
        self.driver.goto(self.site + address)
        return self._wait_until_ready()

    def reload(self):
        self.driver.reload()
        return self._wait_until_ready()

    def _wait_until_ready(self):
        self.wait_for("html[data-ready], #failure")
        assert self.read("#failure", "data-cause") == []
        return self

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
        self.go("characters").tap(f"[data-action='characters.add_example'][data-args*='{game}']")
        return self.wait_for("#screen-roll")

    def read(self, selector, attribute=None):
        """The text, or an attribute, of everything that matches."""
        part = f"getAttribute({json.dumps(attribute)})" if attribute else "textContent.trim()"
        return self.driver.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map(found => found.{part})"
        )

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
