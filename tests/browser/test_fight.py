"""Three rounds of each game on a tablet. The test keeps the books too, from the dice on screen."""

import pytest
from playwright.sync_api import expect

import proba
from tests.ui.fights import FUMBLES, backup_file, war_party

GUARDS = [f"Guard {number}" for number in (1, 2, 3, 4)]
PARTIES = {"2d6": ["Réka", "Ödön", "Anna"], "d20": ["Sigrid", "Bjørn", "Liv"]}


class GameMaster:
    def __init__(self, phone, game):
        self.phone, self.page, self.taps = phone, phone.page, 0
        campaign = war_party()._replace(settings={game: {"own_table": FUMBLES}})
        if game == "d20":  # so that some guard is sure to strike
            campaign = campaign.with_character(
                campaign.character("liv")._replace(values={"defence": 1, "most_grit": None})
            )
        sheets = (character for character in campaign.characters if character.game == game)
        self.sheets = {copy.name: copy for sheet in sheets for copy in sheet.individuals}
        self.health = {name: sheet.points["health"] for name, sheet in self.sheets.items()}
        phone.resize(1024, 768)
        phone.start("#/arrivals").set_input_files("#file", backup_file(campaign))
        self.tap("#take-in", "#tab-characters", f"[data-play='{PARTIES[game][0]}']")
        self.tap("#tab-characters", "main a[href='#/table']", "#join-all")

    def tap(self, *selectors):
        self.taps += len(selectors)
        self.phone.touch(*selectors)

    def offered(self, name):
        return self.page.locator(f"main [data-offer$='{name}']").count()

    def aim(self, name):
        self.tap(f"[data-combatant='{name}'] button.aim")

    def deal_damage(self, attacker, target, *, doubled=False):
        self.tap("main [data-offer$=hit_damage]")
        dice = self.page.locator("#result .rolled .die")
        labels = dice.evaluate_all("found => found.map((die) => die.ariaLabel)")
        faces = [int(label.split()[-1]) for label in labels]
        formula = self.sheets[attacker].skills[0].damage
        once = len(faces) // (1 + doubled)
        assert bool(faces[once:]) == doubled
        damage = proba.roll(formula, faces[:once]).total + sum(faces[once:])
        self.health[target] -= max(damage - (self.sheets[target].protection or 0), 0)
        self.tap("main [data-offer$=give]")

    def attack(self, attacker, target):
        """With the app's dice. Returns whether it did damage."""
        expect(self.page.locator(".on-turn strong")).to_have_text(attacker)
        self.tap("#roll")
        if self.offered("double_duration"):
            self.tap("main [data-offer=double_duration]")
        if hits := self.offered("hit_damage"):
            self.deal_damage(attacker, target)
        return bool(hits)

    def expect_the_books_to_agree(self):
        for name, health in self.health.items():
            shown = self.page.locator(f"[data-combatant='{name}'] .counter b")
            expect(shown).to_have_text(str(health).replace("-", "−"))


def first_round(gm, game, targets):
    """It has real dice, for the best roll and the worst."""
    (hero, fumbler, third), page = PARTIES[game], gm.page
    gm.aim(targets[hero])
    gm.phone.throw(*((6, 6) if game == "2d6" else (20,)))
    expect(page.locator("#result h2")).to_have_text("Exceptional" if game == "2d6" else "Triumph")
    if game == "d20":
        gm.tap("main [data-offer=double_damage]")
    gm.deal_damage(hero, targets[hero], doubled=game == "d20")
    gm.tap("#next-turn")
    gm.aim(targets[fumbler])
    gm.phone.throw(*((1, 1) if game == "2d6" else (1,)))
    gm.tap("main [data-offer$=own_table]")
    assert page.locator("#result .table-row").text_content() in FUMBLES
    for name in (third, *GUARDS):
        gm.tap("#next-turn")
        gm.aim(targets[name])
        gm.attack(name, targets[name])


@pytest.mark.parametrize("game", PARTIES)
def test_three_characters_fight_four_guards_for_three_rounds_with_nothing_on_paper(phone, game):
    gm, party, page = GameMaster(phone, game), PARTIES[game], phone.page
    targets = dict(zip(party + GUARDS, GUARDS[:3] + party + party[2:], strict=True))
    first_round(gm, game, targets)
    taps_of_a_hit = []
    for number in (2, 3):
        gm.expect_the_books_to_agree()
        for name in party + GUARDS:
            if (number, name) == (2, "Guard 2"):
                phone.reload()
            gm.taps = 0
            gm.tap("#next-turn")
            if gm.attack(name, targets[name]) and name in GUARDS:
                taps_of_a_hit.append(gm.taps)
        expect(page.locator("h1")).to_have_text(f"Round {number}")
    gm.expect_the_books_to_agree()
    assert max(taps_of_a_hit) == 4
    phone.go("History")
    while page.locator("#more").count():
        phone.touch("#more")
    expect(page.locator("main")).to_contain_text("Into the fight")
    expect(page.locator("main")).not_to_contain_text("paper")
