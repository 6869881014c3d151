"""The taps that answer another phone's request, turn it down, or take an answer back."""

from typing import Any

from proba import registry
from proba.campaign.damage import remote
from proba.campaign.fight import turns
from proba.campaign.refusal import Refusal
from proba.campaign.requests import incoming
from proba.campaign.requests.request import Request
from proba.campaign.rolls import corrections
from proba.campaign.rolls.follow_ups import open_offers
from proba.campaign.state import Campaign
from proba.campaign.undo import commands
from proba.core.damage import AMOUNT
from proba.core.offers import shared_kind
from proba.form import edits, sources
from proba.form.draft import Draft
from proba.form.resolved import read
from proba.live.connection import RoomState
from proba.live.inbox import Waiting
from proba.ui.action import Action, Context, PageEffects
from proba.ui.context import Route
from proba.ui.fight.attack import set_up_attack
from proba.ui.live.room import follow
from proba.ui.live.state import Opened, Taken
from proba.ui.play import actions
from proba.ui.play.actions import dice, read_form
from proba.ui.play.actions.entries import undo
from proba.ui.play.pending import shown_rolls
from proba.ui.play.state import Attack, RollState
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.notices import Notice, clear_messages, offer


def _waiting(ctx: Context, request: str) -> Waiting:
    ctx.store.sync()
    follow(ctx, is_idle=True)
    for waiting in ctx.get(RoomState).waiting:
        if waiting.latest.id == request:
            return waiting
    raise Refusal("answered")


def is_in_fight(campaign: Campaign, room: RoomState, request: Request) -> bool:
    """Whether the GM answers it on the table, and not on the Roll screen."""
    return room.seat.is_host and any(
        combatant.id == request.to for combatant in turns.combatants(campaign, request.game)
    )


def other_rules(campaign: Campaign, attack: Request) -> dict[str, Any]:
    """The switches that came with it and are not this phone's, where they bear on the defence."""
    model = registry.game(attack.game).form
    own = {**model.defaults, **campaign.settings.get(attack.game, {})}
    keys = () if model.defends_at_once else model.check_class.settings
    return {key: attack.fields[key] for key in keys if attack.fields.get(key, own[key]) != own[key]}


def draft_for(campaign: Campaign, draft: Draft, request: Request) -> Draft:
    sheet = campaign.find(request.to)
    if sheet and (sheet.id != draft.character or draft.group is not None):
        draft = edits.play(read(request.game, campaign, draft), sheet)
    return sources.open_request(campaign, draft, request)


@Action
def answer(ctx: Context, request: str) -> PageEffects:
    """Put it on the form. A defence that leaves nothing to choose is made at once."""
    asked, state = _waiting(ctx, request).latest, ctx.get(RollState)
    screen, was_on = "roll", ctx.get(Route).screen
    clear_messages(ctx)
    if is_in_fight(ctx.campaign, ctx.get(RoomState), asked):
        screen, attack = "table", state.attack if state.game == asked.game else None
        ctx.put(state.in_game(asked.game)._replace(attack=attack))
        set_up_attack(ctx)
        state = ctx.get(RollState)
        ctx.put(state._replace(attack=(state.attack or Attack())._replace(answering=request)))
        set_up_attack(ctx)
    else:
        state = state.in_game(asked.game)
        ctx.put(state.edited(draft_for(ctx.campaign, state.draft, asked)))
    ctx.put(Route(screen))
    resolved, effects = read_form(ctx), PageEffects(top=True, once=True)
    is_one_tap = resolved.model.defends_at_once and not ctx.store.phone.preferences.real_dice
    is_plain = asked.kind == "attack" and not other_rules(ctx.campaign, asked)
    if is_plain and any(is_one_tap or not attempt.dice for attempt in resolved.attempts):
        effects = dice.roll.run(ctx) or {}
    return effects if screen == was_on else effects | {"go": f"#/{screen}"}


def open_due(ctx: Context) -> bool:
    """Put a new call or attack on the Roll screen's form, so that the gold button answers it."""
    state, room, opened = ctx.get(RollState), ctx.get(RoomState), ctx.get(Opened).requests
    draft = state.draft
    is_busy = state.correction or state.pad.faces or state.pad.waiting or state.panel
    if ctx.get(Route).screen != "roll" or is_busy or draft.setup.request or draft.group is not None:
        return False
    for asked, taken in room.waiting:
        if not asked or taken or asked.kind == "damage" or asked.id in opened:
            continue
        is_mine = asked.to == draft.character or not ctx.campaign.find(asked.to)
        if is_mine and asked.game == state.game and not is_in_fight(ctx.campaign, room, asked):
            if _has_more_to_do(ctx):
                return False
            ctx.put(Opened(opened | {asked.id}))
            ctx.put(state.reset().edited(draft_for(ctx.campaign, draft, asked)))
            return True
    return False


def _has_more_to_do(ctx: Context) -> bool:
    """Whether the result on screen has a roll or damage still to come."""
    rolls = shown_rolls(ctx.page(), read_form(ctx)) if ctx.get(RollState).pad.is_fresh else []
    offers = (choice for thread in rolls for choice in open_offers(ctx.campaign, thread).values())
    return any(
        choice.due or choice.precedes_damage or (choice.likely and shared_kind(choice.name))
        for choice in offers
    )


def amount_id(request: Request) -> str:
    return f"taking-{request.id}"


@Action
def take_damage(ctx: Context, request: str) -> PageEffects:
    """Corrected damage takes the place of what was taken before."""
    waiting, stamp = _waiting(ctx, request), ctx.stamp()
    asked = waiting.latest
    amount = ctx.get(Inputs).value(amount_id(asked), AMOUNT)
    entries = ctx.store.record(
        lambda campaign: remote.take_damage(campaign, stamp, asked, amount, waiting.taken)
    )
    actions.announce(ctx, entries)
    ctx.put(ctx.get(Inputs).without(amount_id(asked)))
    ctx.put(Taken(entries[-1].id))
    return {"once": True}


@Action
def judge_again(ctx: Context, request: str) -> PageEffects:
    """The attack was corrected after the defence, which keeps its dice."""
    waiting, stamp = _waiting(ctx, request), ctx.stamp()
    if not (waiting.request and waiting.taken):
        raise Refusal("answered")
    roll, attempt = incoming.defence_again(ctx.campaign, waiting.taken, waiting.request)
    extra = ctx.env.roll(corrections.missing_dice(ctx.campaign, roll.id, attempt))
    actions.announce(
        ctx,
        ctx.store.record(
            lambda campaign: corrections.correct(campaign, stamp, roll.id, attempt, extra)
        ),
    )
    return {"once": True}


@Action
def reverse(ctx: Context, request: str) -> PageEffects:
    """Undo the answer to a request that has been withdrawn."""
    taken = _waiting(ctx, request).latest
    answer = incoming.answer_to(ctx.campaign, taken)
    stamp = ctx.stamp(answer.last_time)
    actions.announce(
        ctx,
        ctx.store.record(lambda campaign: commands.undo_answer(campaign, stamp, answer.entry.id)),
    )
    return {"once": True}


@Action
def decline(ctx: Context, request: str) -> PageEffects:
    """Of a request that was withdrawn or corrected, this keeps the answer that was given."""
    asked, taken = _waiting(ctx, request)
    stamp = ctx.stamp()
    ctx.store.record(lambda campaign: incoming.decline(campaign, stamp, asked, taken))
    offer(ctx, Notice(ctx.text("live.declined"), undo(stamp.id), ctx.text("undo"), "undo-2"))
    return {"once": True}
