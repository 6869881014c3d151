"""Under a result: damage and the GM's own table, as offered and as taken."""

from collections.abc import Mapping
from typing import Any

from proba.campaign.journal.entries import DiceRoll, FollowUp, Roll
from proba.campaign.journal.thread import Thread
from proba.campaign.state import Campaign
from proba.core.character import OWN, RIVAL, TARGET
from proba.core.damage import AMOUNT, TO
from proba.core.fields import Choice
from proba.core.offers import GIVE, HIT_DAMAGE, OWN_TABLE, SPREAD, Offer, shared_kind
from proba.core.result import Result
from proba.markup import Translator, button, dotted, number
from proba.markup import html as h
from proba.markup.formula import formula_dice, formula_sum
from proba.markup.game_view import rank_of
from proba.markup.inputs import number_input, select_input
from proba.ui.play.actions.dice import take_offer
from proba.ui.play.actions.hits import amend_damage
from proba.ui.shared import words
from proba.ui.shared.inputs import Inputs, InvalidInput
from proba.ui.shared.parts import link


def taken(text: Translator, entry: FollowUp | DiceRoll, changes: h.Node) -> h.Node:
    """The inside of a step, or of its row."""
    result, title = entry.result, words.title_words(text, entry)
    own_dice = words.own_dice_words(text, entry)
    if TARGET in entry.cast:
        return h.div(".step-head")[h.strong[title], h.small[_amount_words(text, result)], changes]
    doubled = text("damage.doubled") if result.reasons else None
    detail = dotted(doubled, _sum_words(text, result), own_dice)
    return [
        h.div(".step-head.rolled")[
            h.b(".amount")[number(result.total or 0)],
            h.span[h.strong[title], detail and h.small[" · ", detail]],
            formula_dice(text, result),
        ],
        entry.words and h.p(".table-row", dir="auto")[entry.words],
    ]


def amount_input(text: Translator, inputs: Inputs, step: FollowUp) -> h.Element:
    """For damage that has landed."""
    amount, call = min(step.result.total or 0, 999), amend_damage(step.id)
    given = inputs.input(text, f"amount-{step.root}", text("damage.amount"), AMOUNT, amount, call)
    return number_input(given, inline=True)


def _sum_words(text: Translator, result: Result) -> str:
    if "floor" not in dict(result.lines):
        return formula_sum(result)
    return text("damage.floor")


def _amount_words(text: Translator, result: Result) -> str:
    lines = dict(result.lines)
    stopped = -lines.get("protection", 0)
    return dotted(
        text("damage.protected", damage=lines["damage"], protection=stopped) if stopped else None,
        text("damage.unprotected") if result.reasons else None,
        text("damage.by_hand") if "by_hand" in lines else None,
    )


def offered(text: Translator, inputs: Inputs, thread: Thread[Roll], offer: Offer) -> h.Node:
    key = f"{thread.entry.id}-{offer.name}"
    call = take_offer(thread.entry.id, thread.version, offer.name)
    control = button(call, "offer damage", id=f"offer-{key}", data_offer=offer.name)
    if offer.kind in (HIT_DAMAGE, OWN_TABLE):
        doubled = text("damage.doubled") if offer.numbers.get("doubled") else None
        stray = text("damage.stray") if offer.kind == HIT_DAMAGE and not offer.due else None
        detail = dotted(offer.answered({}).formula, doubled, stray)
        return control[h.b[text(f"damage.offer.{offer.kind}")], " ", h.small[detail]]
    answers = _answers(inputs, f"ask-{key}", offer)
    step = offer.answered(answers).judge(())
    assert step.taker
    amount, takers = step.result.total or 0, offer.asks[TO].field
    assert isinstance(takers, Choice)
    everyone = (offer.answered({TO: option}).judge(()).taker for option in takers.options)
    names = [(character.id, character.name) for character in everyone if character]
    asked = inputs.input(text, f"ask-{key}-{AMOUNT.name}", text("damage.amount"), AMOUNT, amount)
    who = inputs.input(text, f"ask-{key}-{TO}", text("damage.to"), offer.asks[TO])
    is_own = offer.kind not in (GIVE, SPREAD) and not names[1:]
    giving = "live.send" if step.taker.is_remote else "damage.give"
    title = text("damage.take" if is_own else giving, name=step.taker.name, amount=amount)
    nearby = text("damage.nearby") if offer.kind == SPREAD else None
    detail = dotted(nearby, _amount_words(text, step.result))
    return h.div(".giving")[
        bool(names[1:]) and select_input(who._replace(typed=step.taker.id), names),
        number_input(
            asked._replace(slot=AMOUNT._replace(default=min(amount, 999))), enter=f"offer-{key}"
        ),
        control[h.b[title], " ", detail and h.small[detail]],
    ]


def _answers(inputs: Inputs, prefix: str, offer: Offer) -> Mapping[str, Any]:
    try:
        return inputs.values(prefix, offer.asks)
    except InvalidInput:  # a tap on the button then says what is wrong with the amount
        return {TO: inputs.value(f"{prefix}-{TO}", offer.asks[TO])}


def no_counter(text: Translator, campaign: Campaign, thread: Thread[Roll]) -> h.Node:
    """Why damage that has been rolled cannot be given to the roll's target."""
    for step in thread.follow_ups:
        who = thread.entry.at(RIVAL if step.role == OWN else OWN)
        target = None if who.is_remote else campaign.find(who.individual)
        is_hit = shared_kind(step.name) == HIT_DAMAGE and step.result.outcome != "fumble"
        if is_hit and target and not target.takes_damage:
            words = text("damage.no_counter", name=target.name)
            return link(f"sheet/{target.sheet_id}", "heart", words, "tool quiet")
    return None


def no_formula(text: Translator, campaign: Campaign, thread: Thread[Roll]) -> h.Node:
    """Why a player who has hit someone on the GM's phone cannot roll damage."""
    who, final = thread.entry.at(OWN), thread.final()
    sheet = campaign.find(who.individual)
    skill = sheet.skill(who.pick) if sheet and campaign.remote.is_guest else None
    is_hit = rank_of(words.judgement(text, final)[0].tone) > rank_of("neutral")
    if not (skill and is_hit) or skill.damage or who.damage or thread.entry.check.is_defence:
        return None
    way = text("damage.no_formula", skill=skill.name)
    return link(f"sheet/{who.character}", "swords", way, "tool quiet")
