"""What an attack has left for the GM to do, shown where it will not be overlooked."""

from collections.abc import Iterator
from dataclasses import replace

import htpy as h

from proba.core.character import DAMAGE, OWN, RIVAL, TARGET, Character
from proba.core.offers import GIVE, HIT_DAMAGE, Offer
from proba.markup import Translator, button, dotted, icon
from proba.markup.inputs import text_input
from proba.table import Roll, Table, Thread, last_steps, turns
from proba.table.follow_ups import open_offers
from proba.table.ledger import damage_pool
from proba.ui.context import Page
from proba.ui.roll.actions.dice import take_offer
from proba.ui.shared.inputs import Inputs
from proba.ui.table import actions


def waiting_damage(page: Page, game: str, shown: list[Thread[Roll]]) -> dict[str, list[h.Element]]:
    """By target, a button for each recent hit that is off the screen and still owes damage."""
    found: dict[str, list[h.Element]] = {}
    on_card = {thread.entry.id for thread in shown}
    for thread in last_steps.recent_rolls(page.table, game):
        attacker, target = (thread.entry.at(seat) for seat in thread.entry.sides)
        is_given = any(TARGET in step.cast for step in thread.follow_ups)
        if thread.entry.id in on_card or is_given or not target.individual:
            continue
        for offer in _damage_offers(page.table, thread):
            call = take_offer(thread.entry.id, thread.version, offer.name)
            words = page.text("fight.hit_by", name=attacker.name)
            found.setdefault(target.individual, []).append(
                button(call, "tool", data_waiting=offer.kind)[
                    icon("heart"), dotted(words, _next_step(page.text, offer))
                ]
            )
    return found


def _damage_offers(table: Table, thread: Thread[Roll]) -> Iterator[Offer]:
    """A fumble's are for no target."""
    offers = (
        () if thread.final().result.outcome == "fumble" else open_offers(table, thread).values()
    )
    attacker = thread.entry.sides[0]
    return (one for one in offers if one.name in (f"{attacker}.{HIT_DAMAGE}", f"{attacker}.{GIVE}"))


def _next_step(text: Translator, offer: Offer) -> str:
    if offer.kind == HIT_DAMAGE:
        return text("damage.offer.hit_damage")
    step = offer.answered({}).judge(())
    assert step.taker
    return text("damage.give", name=step.taker.name, amount=step.result.total or 0)


def under_result(page: Page, rolls: list[Thread[Roll]]) -> h.Element:
    hurt = (step.at(TARGET).individual for thread in rolls for step in thread.follow_ups)
    takers = filter(None, map(page.table.find, dict.fromkeys(hurt)))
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
    who, sheet = roll.at(seat), table.find(roll.at(seat).individual)
    skill = sheet and sheet.skill(who.pick)
    if not (sheet and skill and {OWN, RIVAL} <= roll.cast.keys()) or who.damage or skill.damage:
        return None
    armed = replace(roll, cast={**roll.cast, seat: who._replace(damage="1d6")})
    if sheet not in turns.combatants(table, roll.game) or not any(
        _damage_offers(table, thread._replace(entry=armed))
    ):
        return None
    label = page.text("fight.damage_of", skill=skill.name)
    call = actions.set_damage(sheet.sheet_id, skill.id)
    given = page.get(Inputs).input(page.text, "skill-damage", label, DAMAGE, call=call)
    return text_input(given)
