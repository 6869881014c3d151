"""Parties and guards with weapons and health, and the taps of a fight."""

import json
from functools import cache

import proba
from proba import registry
from proba.campaign.state import Campaign
from proba.core.character import Character, Pick, Trait
from proba.storage.backup import read_backup, write_backup
from tests.ui.tab import PARTY, Tab

FUMBLES = "Fumbles\n1-3 You drop your weapon\n4-5 You trip\n6 You hit a friend"
GUARDS = [f"Guard {number}" for number in (1, 2, 3, 4)]
PARTIES = {"2d6": ["Réka", "Ödön", "Anna"], "d20": ["Sigrid", "Bjørn", "Liv"]}
RULES = [("2d6", False), ("2d6", True), ("d20", False)]  # with "Defender rolls"
HEALTH = 99  # so that nobody goes down
# The choices that a hit's damage waits for.
CHOICES = ("decline", "double_duration", "own.hit_damage")


def armed(character, damage="1d8+1", health=14, **changes):
    """With damage on their first skill, and a counter that takes damage."""
    weapon, *others = character.skills
    return character._replace(
        skills=(weapon._replace(damage=damage), *others),
        counters=(Trait("health", "Health", {"most": health}),),
        points={**character.points, "health": health},
        damage_counter="health",
        **changes,
    )


def guards(game, copies=4) -> Character:
    sheet = registry.game(game).sheet
    blank = sheet.blank(f"guard{game}", game, "Guard")._replace(copies=copies)
    if game == "2d6":
        spear = sheet.trait("skills", "spear", "Spear", attribute="ugy", level=3, activity="combat")
        return armed(blank._replace(skills=(spear,)), "1d6", 8, protection=1)
    base = sheet.trait("attributes", "base", "Guard", level=10)
    spear = sheet.trait("skills", "spear", "Spear", attribute="base")
    return armed(blank._replace(attributes=(base,), skills=(spear,)), "1d6", 8, protection=1)


@cache
def war_party():
    """Three characters and four guards in each game."""
    reka, odon, sigrid = read_backup(PARTY.read_bytes()).characters
    dodging = {"defends_with": Pick(skill="s2")}
    return Campaign(
        characters=(
            armed(reka, protection=2, **dodging),
            armed(odon, "1d6", 12, **dodging),
            armed(reka._replace(id="anna", name="Anna"), "2d4", 15, **dodging),
            guards("2d6"),
            armed(sigrid, protection=2),
            armed(sigrid._replace(id="bjorn", name="Bjørn"), "1d10", 16),
            armed(sigrid._replace(id="liv", name="Liv"), "1d6", 10),
            guards("d20"),
        )
    )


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


def wound(campaign, attacker, taker, labels):
    """What a hit comes to on paper, from the labels of its damage dice."""
    sheets = {who.name: who for sheet in campaign.characters for who in sheet.individuals}
    faces = [int(label.split()[-1]) for label in labels]
    damage = proba.roll(sheets[attacker].skills[0].damage, faces).total
    return max(damage - (sheets[taker].protection or 0), 0)


def backup_file(campaign):
    """For a browser's file input."""
    return {"name": "war.json", "mimeType": "text/plain", "buffer": write_backup(campaign).encode()}


class Fighter(Tab):
    def arm(self, name="Réka", campaign=None):
        """On a new phone, and straight into its store, since an import is slow."""
        assert not self.campaign.characters
        self.app.ctx.store.apply(lambda _: campaign or war_party())
        return self.visit("#/characters").use(f"[data-play='{name}']")

    def fight(self, name="Réka"):
        """With everyone of that character's game."""
        return self.arm(name).visit("#/table").use("#join-all")

    def reloaded(self):
        return Fighter(backend=self.backend, **self.device)

    def of(self, name, selector=""):
        return f"[data-combatant={json.dumps(name, ensure_ascii=False)}] {selector}"

    def attack(self, attacker, target):
        return self.use(self.of(attacker, ".who")).aim(target)

    def aim(self, name):
        return self.use(f"[data-target='{name}']")

    def take(self, offer, *dice):
        self.next_dice = dice or None
        return self.use(f"main [data-offer='{offer}']")

    def give_formula(self, formula, *dice):
        """After a hit with a skill that has none."""
        self.use("#skill-damage", value=formula, typing=True)
        self.next_dice = dice
        return self.use("#skill-damage", value=formula)

    def until_turn_of(self, name):
        for _ in range(len(self.in_sight(".combatant"))):
            if self.text(".on-turn strong") != name:
                self.use("#next-turn")
        assert self.text(".on-turn strong") == name
        return self

    @property
    def offers(self):
        return [element["data-offer"] for element in self.in_sight("main [data-offer]")]

    def health(self, name, game="2d6"):
        everyone = (copy for sheet in self.campaign.characters for copy in sheet.individuals)
        (found,) = (
            character for character in everyone if (character.name, character.game) == (name, game)
        )
        return found.points.get("health", 0)
