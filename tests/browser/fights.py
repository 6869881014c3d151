"""Playing a fight with the app's dice, counting the taps and keeping the books on paper."""

from playwright.sync_api import expect

from tests.ui.fights import CHOICES, HEALTH, backup_file, wound


def take_in(phone, campaign, name):
    phone.start("#/arrivals").set_input_files("#file", backup_file(campaign))
    phone.touch("#take-in", "#tab-characters", f"[data-play='{name}']")
    return phone


def target(name):
    return f"[data-target='{name}']"


def roll(phone):
    """One tap, and one more for each choice that a complication or a Triumph leaves."""
    phone.touch("#roll")
    if phone.page.get_attribute("#result", "data-outcome") in ("complication", "triumph"):
        for choice in (f"main [data-offer='{name}']" for name in CHOICES):
            if phone.page.locator(choice).count():
                phone.touch(choice)


def faces(phone):
    return phone.page.locator("#result [data-face]").evaluate_all(
        "dice => dice.map(die => die.dataset.face)"
    )


class Books:
    def __init__(self, campaign):
        self.campaign = campaign
        self.health = {
            who.name: HEALTH for sheet in campaign.characters for who in sheet.individuals
        }

    def note(self, phone, attacker, taker):
        """From the damage dice of the result on that phone, if it has any."""
        phone.touch("#open-result")
        dice = phone.page.locator("#result .rolled .die")
        labels = dice.evaluate_all("found => found.map(die => die.ariaLabel)")
        phone.touch("#open-result")
        if labels:
            taken = wound(self.campaign, attacker, taker, labels)
            self.health[taker] -= taken
            expect(phone.page.locator("#result .said")).to_have_text(
                f"{attacker} hits {taker} for {taken}"
            )

    def expect_on(self, gm):
        for name, health in self.health.items():
            expect(gm.page.locator(f"[data-combatant='{name}'] .counter b")).to_have_text(
                str(health)
            )
