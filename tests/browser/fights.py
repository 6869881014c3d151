"""Playing a fight with the app's dice, counting the taps and keeping the books on paper."""

from playwright.sync_api import expect

import proba
from tests.ui.fights import backup_file, war_party

GUARDS = [f"Guard {number}" for number in (1, 2, 3, 4)]
PARTIES = {"2d6": ["Réka", "Ödön", "Anna"], "d20": ["Sigrid", "Bjørn", "Liv"]}
RULES = [("2d6", False), ("2d6", True), ("d20", False)]  # with "Defender rolls"
HEALTH = 99  # so that nobody goes down
# The choices that a hit's damage waits for.
_CHOICES = ("decline", "double_duration", "own.hit_damage")


def sturdy_party(game, defender_rolls):
    campaign = war_party()
    sheets = (
        sheet._replace(
            counters=(sheet.counters[0]._replace(values={"most": HEALTH}),),
            points={**sheet.points, "health": HEALTH},
        )
        for sheet in campaign.characters
        if sheet.game == game
    )
    settings = {game: {"defender_rolls": True}} if defender_rolls else {}
    return campaign._replace(characters=tuple(sheets), settings=settings)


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
        for choice in (f"main [data-offer='{name}']" for name in _CHOICES):
            if phone.page.locator(choice).count():
                phone.touch(choice)


def faces(phone):
    return phone.page.locator("#result [data-face]").evaluate_all(
        "dice => dice.map(die => die.dataset.face)"
    )


class Books:
    def __init__(self, campaign):
        self.sheets = {who.name: who for sheet in campaign.characters for who in sheet.individuals}
        self.health = dict.fromkeys(self.sheets, HEALTH)

    def note(self, phone, attacker, taker):
        """From the damage dice of the result on that phone, if it has any."""
        phone.touch("#open-result")
        dice = phone.page.locator("#result .rolled .die")
        labels = dice.evaluate_all("found => found.map(die => die.ariaLabel)")
        phone.touch("#open-result")
        if rolled := [int(label.split()[-1]) for label in labels]:
            damage = proba.roll(self.sheets[attacker].skills[0].damage, rolled).total
            taken = max(damage - (self.sheets[taker].protection or 0), 0)
            self.health[taker] -= taken
            expect(phone.page.locator("#result .said")).to_have_text(
                f"{attacker} hits {taker} for {taken}"
            )

    def expect_on(self, gm):
        for name, health in self.health.items():
            expect(gm.page.locator(f"[data-combatant='{name}'] .counter b")).to_have_text(
                str(health)
            )
