"""Random fights: everyone acts once a round, and phones give what one tablet gives."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from proba.campaign.fight import moves
from proba.campaign.fight.turns import lineup
from proba.campaign.refusal import Refusal
from proba.campaign.rolls import checks
from proba.campaign.undo.commands import undo
from tests.campaign.test_undo_order import Evening, attack
from tests.seeding import branch
from tests.soak import times
from tests.ui.fights import GUARDS, PARTIES, RULES, Fighter, sturdy_party, war_party
from tests.ui.live import LiveTab, Relay

EVERYONE = ["reka00000001", "odon00000002", "anna", *(f"guard2d6.{n}" for n in (1, 2, 3, 4))]


@pytest.mark.parametrize("run", range(times(30)))
def test_everyone_acts_once_a_round_under_any_joining_leaving_reordering_and_undoing(run):
    random, evening = Random(branch()), Evening(war_party())
    evening.do(moves.join, "2d6", EVERYONE[:4])
    done = []  # each step that stands, with the round and whoever acted in it
    for _ in range(80):
        now, who, acted = lineup(evening.campaign, "2d6"), random.choice(EVERYONE), None
        number, order, kind = now.fight.round, now.fight.order, random.randrange(8)
        with suppress(Refusal):
            if kind == 0:
                made = evening.do(moves.join, "2d6", [who])
            elif kind == 1 and order[2:]:
                made = evening.do(moves.leave, who)
            elif kind == 2:
                made = evening.do(moves.place, who, random.randrange(7))
            elif kind == 3 and done:
                evening.do(undo, done.pop()[0])
                made = []
            elif kind < 6:
                made, acted = evening.do(moves.next_turn, "2d6"), now.fight.turn
            else:
                acted = now.fight.turn
                made = evening.do(checks.roll, [attack(evening.campaign, acted, who)], (3, 4))
            done += [(entry, number, acted) for entry in made[:1]]
        after = lineup(evening.campaign, "2d6").fight
        turns = Counter((number, acted) for _, number, acted in done if acted)
        assert set(turns.values()) <= {1}
        assert after.round <= number + 1
        if after.round > number and kind != 3:
            assert all((number, stayed) in turns for stayed in {*order} & {*after.order})


class Dice:
    """The faces of one attack, whichever phone throws them and in whatever order."""

    def __init__(self, random):
        self.attack, self.defence = ([random.randint(2, 5), random.randint(1, 6)] for _ in "ad")
        self.d20, self.damage = random.choice([2, 6, 14, 17, 19]), random.randint(1, 4)

    def thrown_by(self, *sides):
        def throw(dice):
            if dice == (6,) * 2 * len(sides) and sides:
                return tuple(face for side in sides for face in getattr(self, side))
            return tuple(self.d20 if sides == 20 else self.damage for sides in dice)

        return throw


def throwing(tab, throw):
    tab.app.ctx.env = tab.app.ctx.env._replace(roll=throw)
    return tab


@pytest.mark.slow
@pytest.mark.parametrize("run", range(times(1)))
@pytest.mark.parametrize(("game", "defender_rolls"), RULES)
def test_the_same_dice_give_the_same_verdicts_and_wounds_over_a_bad_line(game, defender_rolls, run):
    random, relay, heroes = Random(branch()), Relay(), PARTIES[game][:2]
    campaign = sturdy_party(game, defender_rolls)
    campaign = campaign._replace(characters=(*campaign.characters[:2], campaign.characters[3]))
    tablet = Fighter().arm(heroes[0], campaign).visit("#/table").use("#join-all")
    gm = LiveTab(relay).arm(heroes[0], campaign).host()
    phones = {
        name: LiveTab(relay).arm(name, campaign).join(gm.invitation).visit("#/roll")
        for name in heroes
    }
    gm.use("#open-fight").use("#join-all")
    for tab in relay.tabs:
        tab.is_prompt = False

    def pass_messages():
        relay.drops, relay.repeats, relay.delays = 0.3, 0.3, 0.4
        for _ in range(random.randrange(4)):
            relay.deliver()
        relay.drops = relay.repeats = relay.delays = 0
        relay.tick(3)
        relay.drops = 0.3

    for attacker in (heroes + GUARDS) * 2:
        dice, target = Dice(random), random.choice(GUARDS if attacker in heroes else heroes)
        both = ("attack", "defence") if defender_rolls else ("attack",)
        throwing(tablet, dice.thrown_by(*both)).aim(target).roll()
        for tab in relay.tabs:
            throwing(tab, dice.thrown_by("defence"))
        phone = throwing(phones.get(attacker, gm), dice.thrown_by("attack"))
        if not phone.in_sight(f"[data-target='{target}'][aria-pressed=true]"):
            phone.aim(target)
        phone.roll()
        pass_messages()
        if target in phones and phones[target].in_sight("#request"):
            phones[target].roll()
            pass_messages()
        assert phone.text("#result .said") == tablet.text("#result .said")
        assert gm.text(".on-turn strong") == tablet.text(".on-turn strong")
        for name in heroes + GUARDS:
            assert phones.get(name, gm).health(name, game) == tablet.health(name, game)
