"""A table in the middle of a fight, with counters, notes and a quick opponent's copies."""

from proba.campaign.fight.state import Combatant, Fight, FightChange
from proba.campaign.journal.entries import Move
from proba.campaign.journal.ledger import record
from proba.campaign.state import Campaign
from proba.core.character import Trait
from tests.fakes import example, stamp


def _with_health(character, **points):
    counters = (Trait("health", "Health", {"most": 12}), *character.counters)
    return character._replace(counters=counters, damage_counter="health", points=points)


REKA = _with_health(
    example("2d6", "reka")._replace(
        counters=(Trait("arrows", "Arrows", {"most": 20}), Trait("gold", "Gold", {"most": None})),
        conditions=("impaired",),
        protection=1,
        notes='Owes Ödön 3 gold.\n{"id": "x", "fights": {}}',
    ),
    luck=2,
    health=7,
    arrows=11,
    gold=30,
)
SIGRID = example("d20", "sigrid")._replace(points={"grit": 5, "strength": -2})
_GUARD = _with_health(example("2d6", "guard")._replace(name="Guard", copies=3), health=12)
_GUARD = _GUARD._replace(values={**_GUARD.values, "most_luck": None})
GUARDS = _GUARD.with_copy(_GUARD.copy(1)._replace(points={"health": -3})).with_copy(
    _GUARD.copy(2)._replace(points={"health": 8}, conditions=("under_attack",))
)
FIGHT = Fight(
    ("reka", "guard.1", "guard.2"),
    round=3,
    turn="guard.2",
    torch=40,
    combatants={"guard.1": Combatant(is_down=True), "guard.2": Combatant(target="reka")},
)
WOUNDED = Campaign(characters=(REKA, SIGRID, GUARDS), fights={"2d6": FIGHT})


def moved(campaign, game="2d6", at=None, **parts):
    """The table after the GM has changed those parts of a fight."""
    fight = campaign.fight(game)
    change = FightChange.between(fight, fight._replace(**parts))
    return record(campaign, Move(*(at or stamp()), game, "round", fight=change)).campaign
