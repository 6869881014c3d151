"""What a player has asked for, kept without any of the app's code. It reads only party.json."""

import json

from tests.ui.tab import PARTY

SHEETS = {sheet["name"]: sheet for sheet in json.loads(PARTY.read_bytes())["characters"]}
ONE_ROLL = {"luck", "modifier", "extra_actions", "total", "special", "their luck", "burned"}
TASKS = ("no_tools", "watched", "hidden_object")
STATES = ("impaired", "under_attack")


def skills_of(name):
    return [skill["name"] for skill in SHEETS[name]["skills"]]


def numbers_of(name, skill_name):
    """The attribute's level, and the skill's values."""
    (skill,) = [sheet["values"] for sheet in SHEETS[name]["skills"] if sheet["name"] == skill_name]
    levels = {sheet["id"]: sheet["values"]["level"] for sheet in SHEETS[name]["attributes"]}
    return levels[skill["attribute"]], skill


class Plan:
    """One check: a skill, and whatever has been added to it."""

    def __init__(self, skill):
        self.skill, self.added, self.since_roll = skill, {}, set()

    def add(self, what, value):
        self.added[what] = value
        self.since_roll.add(what)
        if what.startswith("their "):
            self.since_roll.add("rival")

    def remove(self, *what):
        for each in what:
            self.added.pop(each, None)

    def pick(self, skill):
        if skill != self.skill:
            self.remove("skill", *self.added.keys() - self.since_roll)  # its level was that skill's
        self.skill = skill

    def rolled(self):
        self.remove(*ONE_ROLL)
        self.since_roll.clear()


class Wishes:
    def __init__(self, name):
        self.rules = {"defender_rolls": False, "double_roll": True}
        self.scene = {"difficulty": 14, "light": "normal", "in_combat": False}
        self.states = {sheet: set() for sheet in SHEETS}
        self.defends_with = {}
        self.play(name)

    def play(self, name):
        self.name, self.defending = name, False
        self.attack, self.defence = Plan(skills_of(name)[0]), Plan(self.defends_with.get(name))

    @property
    def plan(self):
        return self.defence if self.defending else self.attack

    @property
    def i_roll(self):
        return self.rules["defender_rolls"] or not self.defending

    @property
    def they_roll(self):
        return self.rules["defender_rolls"] or self.defending

    def check(self):
        """None while the player has not said enough."""
        added = self.plan.added
        if SHEETS[self.name]["game"] == "d20":
            level, skill = numbers_of(self.name, self.plan.skill)
            own = {"level": level, "rank": skill["rank"], "in_combat": self.scene["in_combat"]}
            return {"game": "d20", **own, **added}
        if not self.plan.skill or (self.defending and not {"rival", "total"} & added.keys()):
            return None
        check = {"game": "2d6", **self.rules, "role": "defender" if self.defending else "attacker"}
        mine = self._side(self.name, self.plan.skill, added, self.i_roll)
        if "rival" in added:
            their = {key[6:]: value for key, value in added.items() if key.startswith("their ")}
            theirs = self._side(*added["rival"], their, self.they_roll)
            attacker, defender = (theirs, mine) if self.defending else (mine, theirs)
            defender.pop("activity", None)
            return check | attacker | {f"defender_{key}": value for key, value in defender.items()}
        if "total" in added:
            check |= {"opponent_total": added["total"], "passive": not self.rules["defender_rolls"]}
            return (
                check
                | mine
                | {"opponent_special": (self.they_roll and added.get("special")) or None}
            )
        return check | mine | {"difficulty": self.scene["difficulty"]}

    def _side(self, name, skill_name, added, rolls):
        attribute, skill = numbers_of(name, skill_name)
        side = {"skill": added.get("skill", skill["level"]), "modifier": added.get("modifier", 0)}
        if not rolls:
            return side
        side |= {
            "attribute": attribute,
            "activity": skill["activity"],
            "light": self.scene["light"],
            "conditions": [*self.states[name], *(task for task in TASKS if task in added)],
            "luck": added.get("luck", 0),
            "extra_actions": added.get("extra_actions", 0),
        }
        if added.get("helper", skill_name) != skill_name:
            attribute, helper = numbers_of(name, added["helper"])
            side["support_skill"] = helper["level"]
            side["support_attribute"] = attribute if self.rules["double_roll"] else 0
        return side
