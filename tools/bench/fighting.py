"""A fight that can go on for as long as the gold button is tapped."""

from playwright.sync_api import BrowserContext

from proba.campaign.fight.state import Combatant, Fight
from proba.core.character import MOST_COPIES, Character, Pick, Trait
from proba.storage.backend import Memory
from proba.storage.store import Store
from tools.bench.phone import visit
from tools.bench.playing import ROLL, tap
from tools.pages import Pages

FEW_COMBATANTS, MANY_COMBATANTS = 7, 50
_HEALTH = 999


def stored_fight(size: int, party: tuple[Character, ...]) -> dict[str, str]:
    """What localStorage holds while the party's first fights guards, with `size` in all."""
    first, *others = party
    weapon = first.skills[0]._replace(damage="1d4")
    hero = first._replace(
        skills=(weapon, *first.skills[1:]),
        counters=(Trait("health", "Health", {"most": _HEALTH}),),
        points={**first.points, "health": _HEALTH},
        damage_counter="health",
        defends_with=Pick(skill=weapon.id),
    )
    squads = [
        hero._replace(id=f"squad{at}", copies=min(size - at, MOST_COPIES), skills=(weapon,))
        for at in range(1, size, MOST_COPIES)
    ]
    order = (hero.id, *(guard.id for squad in squads for guard in squad.individuals))
    fight = Fight(order, 1, combatants={hero.id: Combatant(target=order[1])})
    memory = Memory()
    Store(memory).apply(
        lambda campaign: campaign._replace(
            characters=(hero, *others, *squads), fights={hero.game: fight}
        )
    )
    return memory.data


def attack_times(phone: BrowserContext, site: Pages, taps: int) -> list[float]:
    with visit(phone, f"{site.address}#/table") as page:
        return [tap(page, ROLL) for _ in range(taps)]
