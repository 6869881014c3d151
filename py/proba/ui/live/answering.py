"""The taps that answer another phone's request, turn it down, or take an answer back."""

from typing import Any

from proba import registry
from proba.core.character import Pick
from proba.core.damage import AMOUNT
from proba.live.connection import Company
from proba.live.inbox import Waiting
from proba.live.seat import alias_key
from proba.table import Refusal, Table, answering, corrections, turns, undoing
from proba.table.draft import Draft
from proba.table.requests import Request
from proba.ui.action import Action, Context, PageEffects
from proba.ui.context import Route
from proba.ui.live.seating import follow
from proba.ui.live.state import Taken
from proba.ui.roll.actions import dice, read_form
from proba.ui.roll.actions.entries import undo
from proba.ui.roll.form import edits, opening
from proba.ui.roll.form.reading import read
from proba.ui.roll.state import Attack, RollState
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.notices import Offer, clear_messages, offer
from proba.ui.table.attack import set_up_attack


def _waiting(ctx: Context, request: str) -> Waiting:
    ctx.store.sync()
    follow(ctx, is_idle=True)
    for waiting in ctx.get(Company).waiting:
        if waiting.latest.id == request:
            return waiting
    raise Refusal("answered")


def is_in_fight(table: Table, company: Company, request: Request) -> bool:
    """Whether the GM answers it on the table, and not on the Roll screen."""
    return company.seat.is_host and any(
        one.id == request.to for one in turns.combatants(table, request.game)
    )


def other_rules(table: Table, attack: Request) -> dict[str, Any]:
    """The switches that came with it and are not this phone's, where they bear on the defence."""
    model = registry.game(attack.game).form
    own = {**model.defaults, **table.settings.get(attack.game, {})}
    keys = () if model.defends_at_once else model.check_class.settings
    return {key: attack.fields[key] for key in keys if attack.fields.get(key, own[key]) != own[key]}


def draft_for(table: Table, draft: Draft, request: Request) -> Draft:
    sheet = table.find(request.to)
    if sheet and (sheet.id != draft.character or draft.group is not None):
        draft = edits.play(read(request.game, table, draft), sheet)
    return opening.open_request(table, draft, request)


@Action
def answer(ctx: Context, request: str) -> PageEffects:
    """Put it on the form. A defence that leaves nothing to choose is made at once."""
    asked, state = _waiting(ctx, request).latest, ctx.get(RollState)
    screen, was_on = "roll", ctx.get(Route).screen
    clear_messages(ctx)
    if is_in_fight(ctx.table, ctx.get(Company), asked):
        screen, fight = "table", ctx.table.fight(asked.game)
        attack = state.attack if state.game == asked.game else None
        attack = attack or Attack(fight.turn, (fight.round, fight.turn))
        ctx.put(state.in_game(asked.game)._replace(attack=attack._replace(answering=request)))
        set_up_attack(ctx)
    else:
        state = state.in_game(asked.game)
        ctx.put(state.edited(draft_for(ctx.table, state.draft, _in_own_words(ctx, asked))))
    ctx.put(Route(screen))
    reading, effects = read_form(ctx), PageEffects(top=True, once=True)
    is_one_tap = reading.model.defends_at_once and not ctx.store.phone.preferences.real_dice
    is_plain = asked.kind == "attack" and not other_rules(ctx.table, asked)
    if is_plain and any(is_one_tap or not one.dice for one in reading.attempts):
        effects = dice.roll.run(ctx) or {}
    return effects if screen == was_on else effects | {"go": f"#/{screen}"}


def _in_own_words(ctx: Context, call: Request) -> Request:
    alias = ctx.get(Company).seat.aliases.get(alias_key(call.to, call.skill))
    sheet = ctx.table.find(call.to)
    skill = sheet and sheet.skill(Pick(skill=alias))
    return call._replace(skill=skill.name) if skill else call


def amount_id(request: Request) -> str:
    return f"taking-{request.id}"


@Action
def take_damage(ctx: Context, request: str) -> PageEffects:
    """Corrected damage takes the place of what was taken before."""
    waiting, stamp = _waiting(ctx, request), ctx.stamp()
    asked = waiting.latest
    amount = ctx.get(Inputs).value(amount_id(asked), AMOUNT)
    entries = ctx.store.record(
        lambda table: answering.take_damage(table, stamp, asked, amount, waiting.taken)
    )
    dice.announce(ctx, entries)
    ctx.put(ctx.get(Inputs).without(amount_id(asked)))
    ctx.put(Taken(entries[-1].id))
    return {"once": True}


@Action
def judge_again(ctx: Context, request: str) -> PageEffects:
    """The attack was corrected after the defence, which keeps its dice."""
    waiting, stamp = _waiting(ctx, request), ctx.stamp()
    if not (waiting.request and waiting.taken):
        raise Refusal("answered")
    roll, attempt = answering.defence_again(ctx.table, waiting.taken, waiting.request)
    extra = ctx.env.roll(corrections.missing_dice(ctx.table, roll.id, attempt))
    dice.announce(
        ctx,
        ctx.store.record(lambda table: corrections.correct(table, stamp, roll.id, attempt, extra)),
    )
    return {"once": True}


@Action
def reverse(ctx: Context, request: str) -> PageEffects:
    """Undo the answer to a request that has been withdrawn."""
    taken = _waiting(ctx, request).latest
    answer = answering.answer_to(ctx.table, taken)
    stamp = ctx.stamp(answer.last_time)
    dice.announce(
        ctx, ctx.store.record(lambda table: undoing.undo_answer(table, stamp, answer.entry.id))
    )
    return {"once": True}


@Action
def decline(ctx: Context, request: str) -> PageEffects:
    """Of a request that was withdrawn or corrected, this keeps the answer that was given."""
    asked, taken = _waiting(ctx, request)
    stamp = ctx.stamp()
    ctx.store.record(lambda table: answering.decline(table, stamp, asked, taken))
    offer(ctx, Offer(ctx.text("live.declined"), undo(stamp.id), ctx.text("undo"), "undo-2"))
    return {"once": True}
