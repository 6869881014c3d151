"""What an attack has left for the GM to do, shown where it will not be overlooked."""

from dataclasses import replace

from proba import registry
from proba.campaign.fight import turns
from proba.campaign.journal.entries import Decline, Roll
from proba.campaign.journal.thread import Thread, is_roll
from proba.campaign.rolls.follow_ups import open_offers
from proba.campaign.state import Campaign
from proba.campaign.undo import last_steps
from proba.core.character import DAMAGE, OWN, RIVAL, TARGET, Character
from proba.core.offers import GIVE, HIT_DAMAGE
from proba.core.result import OPEN
from proba.markup import button, icon, icon_button
from proba.markup import html as h
from proba.markup.inputs import text_input
from proba.ui.context import Page
from proba.ui.fight import actions
from proba.ui.shared.inputs import Inputs


def waiting_damage(page: Page, game: str, shown: list[Thread[Roll]]) -> dict[str, list[h.Node]]:
    """By target, a button that brings back each hit whose damage has not been given."""
    found: dict[str, list[h.Node]] = {}
    passed = {thread.entry.id for thread in shown}
    for thread in last_steps.in_this_fight(page.campaign, game):
        entry = thread.entry
        if isinstance(entry, Decline) and not thread.undone:
            passed.add(entry.asker)
        if not is_roll(thread) or entry.id in passed or not _may_owe(thread):
            continue
        attacker, target = map(entry.at, thread.entry.sides)
        if target.individual and owes_damage(page.campaign, thread):
            is_open = thread.final().result.outcome == OPEN
            words = page.text("fight.unjudged" if is_open else "fight.waiting", name=attacker.name)
            found.setdefault(target.individual, []).append(
                h.div(".waiting")[
                    button(actions.show_roll(entry.id), "tool", data_waiting=True)[
                        icon("heart"), words
                    ],
                    icon_button(
                        actions.dismiss_damage(entry.id), "x", page.text("fight.no_damage")
                    ),
                ]
            )
    return found


def _may_owe(thread: Thread[Roll]) -> bool:
    """A quick look, since working out the offers of every roll would slow each tap."""
    is_given = thread.later and any(TARGET in step.cast for step in thread.follow_ups)
    hits = (OPEN, *registry.game(thread.entry.game).hits)
    return not is_given and thread.final().result.outcome in hits


def owes_damage(campaign: Campaign, thread: Thread[Roll]) -> bool:
    """To its target. A fumble's damage is someone else's."""
    attacker = thread.entry.sides[0]
    names = (f"{attacker}.{HIT_DAMAGE}", f"{attacker}.{GIVE}")
    return thread.final().result.outcome != "fumble" and any(
        offer.name in names or offer.precedes_damage
        for offer in open_offers(campaign, thread).values()
    )


def under_result(page: Page, rolls: list[Thread[Roll]]) -> h.Element:
    hurt = (step.at(TARGET).individual for thread in rolls for step in thread.follow_ups)
    takers = filter(None, map(page.campaign.find_seated, dict.fromkeys(hurt)))
    return h.div("#loose-ends")[
        next(filter(None, (_ask_for_damage(page, thread) for thread in rolls)), None),
        (
            button(actions.set_down(taker.id, True), "tool")[
                icon("skull"), page.text("fight.mark_named_down", name=taker.name)
            ]
            for taker in takers
            if is_spent(turns.lineup(page.campaign, taker.game), taker)
        ),
    ]


def is_spent(now: turns.Lineup, who: Character) -> bool:
    """Whether they are still up with nothing left."""
    is_up = who.id not in now.down and not now.fight.of(who.id).fights_on
    return turns.is_spent(who) and is_up and who.id in now.fight.order


def _ask_for_damage(page: Page, thread: Thread[Roll]) -> h.Element | None:
    """After a hit with a skill that has no formula."""
    roll, campaign = thread.entry, page.campaign
    role = roll.sides[0]
    who = roll.at(role)
    sheet = None if who.is_remote else campaign.find(who.individual)
    skill = sheet and sheet.skill(who.pick)
    if not (sheet and skill and {OWN, RIVAL} <= roll.cast.keys()) or who.damage or skill.damage:
        return None
    armed = replace(roll, cast={**roll.cast, role: who._replace(damage="1d6")})
    is_hit = owes_damage(campaign, thread._replace(entry=armed))
    if not is_hit or sheet not in turns.combatants(campaign, roll.game):
        return None
    label = page.text("fight.damage_of", skill=skill.name)
    call = actions.set_damage(sheet.sheet_id, skill.id, roll.id)
    given = page.get(Inputs).input(page.text, "skill-damage", label, DAMAGE, call=call)
    return text_input(given)
