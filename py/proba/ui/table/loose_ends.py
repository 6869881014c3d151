"""What an attack has left for the GM to do, shown where it will not be overlooked."""

from dataclasses import replace

from proba.core.character import DAMAGE, OWN, RIVAL, TARGET, Character
from proba.core.offers import GIVE, HIT_DAMAGE
from proba.core.result import OPEN
from proba.markup import button, icon
from proba.markup import html as h
from proba.markup.inputs import text_input
from proba.table import Roll, Table, Thread, last_steps, turns
from proba.table.follow_ups import open_offers
from proba.table.ledger import damage_pool
from proba.ui.context import Page
from proba.ui.shared.inputs import Inputs
from proba.ui.table import actions


def waiting_damage(page: Page, game: str, shown: list[Thread[Roll]]) -> dict[str, list[h.Element]]:
    """By target, a button that brings back each recent hit whose damage has not been given."""
    found: dict[str, list[h.Element]] = {}
    on_card = {thread.entry.id for thread in shown}
    for thread in last_steps.recent_rolls(page.table, game):
        attacker, target = map(thread.entry.at, thread.entry.sides)
        if target.individual and thread.entry.id not in on_card and owes_damage(page.table, thread):
            show = button(actions.show_roll(thread.entry.id), "tool", data_waiting=True)
            is_open = thread.final().result.outcome == OPEN
            words = page.text("fight.unjudged" if is_open else "fight.waiting", name=attacker.name)
            found.setdefault(target.individual, []).append(show[icon("heart"), words])
    return found


def owes_damage(table: Table, thread: Thread[Roll]) -> bool:
    """To its target. A fumble's damage is someone else's."""
    attacker = thread.entry.sides[0]
    names = (f"{attacker}.{HIT_DAMAGE}", f"{attacker}.{GIVE}")
    return thread.final().result.outcome != "fumble" and any(
        one.name in names or one.precedes_damage for one in open_offers(table, thread).values()
    )


def under_result(page: Page, rolls: list[Thread[Roll]]) -> h.Element:
    hurt = (step.at(TARGET).individual for thread in rolls for step in thread.follow_ups)
    takers = filter(None, map(page.table.find_seated, dict.fromkeys(hurt)))
    return h.div("#loose-ends")[
        next(filter(None, (_ask_for_damage(page, thread) for thread in rolls)), None),
        (
            button(actions.set_down(one.id, True), "tool")[
                icon("skull"), page.text("fight.mark_named_down", name=one.name)
            ]
            for one in takers
            if is_spent(page.table, one)
        ),
    ]


def is_spent(table: Table, who: Character) -> bool:
    """Whether they are still up with nothing left."""
    fight, counter = table.fight(who.game), damage_pool(who)
    is_up = who.id in fight.order and not fight.of(who.id).is_down
    return is_up and counter is not None and counter.amount <= 0


def _ask_for_damage(page: Page, thread: Thread[Roll]) -> h.Element | None:
    """After a hit with a skill that has no formula."""
    roll, table = thread.entry, page.table
    seat = roll.sides[0]
    who = roll.at(seat)
    sheet = None if who.is_remote else table.find(who.individual)
    skill = sheet and sheet.skill(who.pick)
    if not (sheet and skill and {OWN, RIVAL} <= roll.cast.keys()) or who.damage or skill.damage:
        return None
    armed = replace(roll, cast={**roll.cast, seat: who._replace(damage="1d6")})
    is_hit = owes_damage(table, thread._replace(entry=armed))
    if not is_hit or sheet not in turns.combatants(table, roll.game):
        return None
    label = page.text("fight.damage_of", skill=skill.name)
    call = actions.set_damage(sheet.sheet_id, skill.id)
    given = page.get(Inputs).input(page.text, "skill-damage", label, DAMAGE, call=call)
    return text_input(given)
