"""A phone at a live table."""

from playwright.sync_api import expect

from tests.browser.phone import Phone
from tests.ui.fights import backup_file, war_party


def row(name, control=""):
    return f"[data-combatant='{name}'] {control}"


class Seat(Phone):
    def arm(self, name):
        self.start("#/arrivals").set_input_files("#file", backup_file(war_party()))
        self.touch("#take-in", "#tab-characters", f"[data-play='{name}']")
        return self

    def host(self):
        """Returns the invitation."""
        self.touch("#tab-characters", "main a[href='#/table']", "#host")
        self.expect_state("connected")
        return self.page.get_attribute("a#invitation", "href")

    def join(self, invitation):
        self.page.goto(invitation)
        self.wait_until_ready()
        self.touch("#join")
        self.see("[data-seat=GM][data-connected=true]").to_be_visible()
        self.touch("#tab-roll")
        return self

    def see(self, selector):
        return expect(self.page.locator(selector))

    def expect_state(self, state):
        self.see("#live-status").to_have_attribute("data-state", state)

    def expect_outcome(self, outcome):
        self.see("#result").to_have_attribute("data-outcome", outcome)

    def answer(self, words):
        self.see("#live-notice").to_contain_text(words)
        self.touch("#live-answer")

    def expect_request(self, words):
        """A call or an attack goes on the form by itself."""
        self.see("#request").to_be_visible()
        self.see("#app").to_contain_text(words)

    def strike(self, *faces):
        """Roll the damage with real dice, and send it."""
        self.touch("#real-dice", "main [data-offer$=hit_damage]")
        self.touch(*(f"#key-{face}" for face in faces), "#real-dice", "main [data-offer$=give]")
