"""Any control of the Roll screen in any order, with links, groups, corrections and the pad."""

from fractions import Fraction
from random import Random

import pytest

import proba
from proba.markup.cache import REGIONS
from tests.soak import times
from tests.ui.tab import Tab
from tools.headless import translator

LINKS = (
    "roll?game=2d6&skill=2&light=dim&defender_skill=3&defender_rolls=1",
    "roll?game=2d6&attribute=3&untrained=1&defender_skill=0&role=defender&conditions=impaired",
    "roll?game=2d6&role=defender&opponent_total=15&opponent_special=fumble",
    "roll?game=2d6&skill=5&opponent_total=12&passive=0&activity=magic",
    "call?game=2d6&difficulty=18&light=dark&modifier=2",
    "call?game=d20&test=defence",
    "call?game=d20&resisted=1&in_combat=1&factors=0,1,2,3,4",
    "roll?game=d20&test=defence&defence=7",
)
WINS = ("success", "exceptional", "hit", "superb", "triumph", "defended")
CONTROLS = ":is(#header, main) :is([data-action], input, select):not([disabled])"


def unnamed(check):
    """The fields that `#in-force` need not name: the roller's own numbers, and the settings."""
    defends_here = getattr(check, "defending", False) and check.defender_skill is not None
    own = ("defender_attribute", "defender_skill") if defends_here else ("attribute", "skill")
    return {"game", "level", "rank", *own, *check.settings}


def chance_of(check):
    odds = proba.odds(check)
    wins = sum(odds.get(name, 0) for name in WINS)
    is_open = check.game == "2d6" and check.difficulty is None and not check.opposed
    return (
        "" if is_open else translator("en").percent(Fraction(1 - wins if check.defending else wins))
    )


def promise_of(roll):
    """What the gold button has to have said."""
    label = roll.at("own").label
    verb = ("Defend with" if label else "Defend") if roll.check.is_defence else "Roll"
    return f"{verb} {label}".strip(), chance_of(roll.check)


def roll_as_promised(tab):
    odds, shown, before = tab.odds, tab.in_force, tab.campaign.journal[-1:]
    is_group, deed, chance = bool(tab.in_sight("#group")), tab.text(".deed"), tab.text(".chance")
    for entry in tab.roll().campaign.journal[-1:]:
        if entry not in before and entry.kind == "step" and entry.corrects:
            entry = tab.rolled  # the screen showed the corrected roll, and not what follows it
        if entry not in before and entry.kind == "roll" and not is_group:
            check, skipped = entry.check, unnamed(entry.check)
            fields = {
                name: check.slot(name).field.write(value)
                for name, value in check.to_dict().items()
                if name not in skipped
            }
            written = {
                n: t if isinstance(t, str) else ",".join(sorted(t)) for n, t in fields.items()
            }
            assert odds == proba.odds(check)
            if entry.result.dice and not entry.corrects:
                assert (deed, chance) == promise_of(entry)
            assert {name: shown[name] for name in shown.keys() - skipped} == written
        elif entry not in before and entry.kind == "step" and entry.check:
            assert (odds, chance) == (proba.odds(entry.check), chance_of(entry.check))


@pytest.mark.slow
@pytest.mark.parametrize("run", range(times(3)))
def test_no_tap_is_a_fault_and_every_roll_is_the_one_on_screen(seed, run):
    random = Random(f"{seed} {run}")
    tab = Tab(wide=run % 3 == 0).example("d20").party().save("Saved")
    tab.app.ctx.env = tab.app.ctx.env._replace(
        roll=lambda dice: tuple(random.choice([1, n, random.randint(1, n)]) for n in dice)
    )
    for _ in range(100):
        chance, control = random.random(), random.choice(tab.in_sight(CONTROLS))
        if chance < 0.04:
            tab.visit(f"#/{random.choice(LINKS)}")
        elif chance < 0.08 and tab.in_sight("#player"):
            tab.use("#player", value=random.choice(tab.in_sight("#player option"))["value"])
        elif chance < 0.25 or control.get("id") == "roll":
            roll_as_promised(tab)
        elif control.tag == "select":
            tab.use(control, value=random.choice(control.select("option"))["value"])
        elif control.tag == "input" and control.get("type", "text") == "text":
            tab.use(control, value=random.choice(["", "0", "1", "2", "15", "x"]))
        else:
            tab.use(control)
        kept = tab.visit("#/roll").reply if not tab.in_sight("#roll") else tab.reply
        REGIONS.clear()
        assert tab.send("navigation.leave").reply["html"] == kept["html"]
