"""Rolling the form or a follow-up, with the app's dice or the player's own."""

from functools import partial

from proba.campaign.journal.entries import Entry, Roll
from proba.campaign.journal.lookup import find_roll, latest_rolls
from proba.campaign.refusal import Refusal
from proba.campaign.rolls import checks, corrections, follow_ups
from proba.core.character import RIVAL
from proba.core.dice import Faces
from proba.form import edits, sources
from proba.form.resolved import is_number_unset
from proba.ui.action import Action, PageEffects
from proba.ui.context import Context, Route
from proba.ui.play.actions import announce, read_form, set_draft, store_lasting
from proba.ui.play.actions.hits import ask_pad, record_settled
from proba.ui.play.actions.paper import steppers_following
from proba.ui.play.pending import PendingRoll, pending_offer, pending_roll
from proba.ui.play.state import Attack, Before, OfferId, Pad, RollState, Tray
from proba.ui.shared.folds import Unfolded
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.notices import inform
from proba.ui.shared.words import judgement

_VIBRATIONS = {"dire": [220], "great": [40, 60, 40, 60, 120]}
FIRST_KEY = "#pad .keys :is(input, button)"


@Action
def roll(ctx: Context) -> PageEffects:
    if pending := next_roll(ctx):
        return finish(ctx, pending, ctx.env.roll(pending.dice), own_dice=False)
    if ctx.get(Route).screen == "dice":
        from proba.ui.play.actions.tray import show_error

        return show_error(ctx)
    resolved, state = read_form(ctx), ctx.get(RollState)
    if resolved.question == "withdrawn":
        ctx.put(state.moved_on(edits.leave_link(resolved)))
        return {"once": True}
    if resolved.question == "target" and not state.attack:
        if not any(target.game == state.game for target in ctx.campaign.remote.targets):
            ctx.put(state.moved_on(edits.remove_opponent(resolved)))
            inform(ctx, ctx.text("live.no_targets"))
            return {"once": True}
        ctx.put(state.with_panel(None).with_clear_pad())
        return {"focus": "#targets :enabled"}
    if resolved.errors:
        return {"reveal": ["#check .problem"], "focus": "[aria-invalid]"}
    return {"reveal": ["#question"], "focus": "#question, [name=opponent_total]"}


@Action
def enter(ctx: Context) -> PageEffects | None:
    """The Enter key rolls, unless the player throws their own dice."""
    pending = next_roll(ctx)
    return {"focus": FIRST_KEY} if pending and pending.dice and _has_pad(ctx) else roll.run(ctx)


@Action
def defend(ctx: Context) -> PageEffects | None:
    state = ctx.get(RollState)
    ctx.put(state.moved_on(sources.open_defence(ctx.campaign, state.draft)))
    resolved = read_form(ctx)
    if not resolved.model.defends_at_once:
        return {"top": True}
    if is_number_unset(resolved):
        return {"top": True, "focus": "#check .stepper input", "select": True}
    return {"top": True, "focus": FIRST_KEY} if _has_pad(ctx) else roll.run(ctx)


@Action
def take_offer(ctx: Context, entry: str, version: str, name: str) -> PageEffects:
    ctx.store.sync()
    thread, offer = follow_ups.find_offer(ctx.campaign, entry, version, name)
    pending = pending_offer(ctx.page(), OfferId(entry, version, name))
    state, game = ctx.get(RollState), thread.entry.game
    is_in_fight = bool(state.attack) and game == state.game
    is_here = is_in_fight or ctx.get(Route).screen == "roll"
    elsewhere: PageEffects = {} if is_here else {"go": "#/roll"}
    state = state.reset(entry) if is_in_fight else state.in_game(game)._replace(shown=entry)
    if pending.dice and _has_pad(ctx):
        ctx.put(state._replace(pad=Pad(pending.offer)))
        return elsewhere or {"focus": FIRST_KEY}
    effects = finish(ctx, pending, ctx.env.roll(pending.dice), own_dice=False)
    if offer.sets_up:
        draft = sources.set_up_follow_up(ctx.campaign, state.draft, thread.entry, offer.sets_up)
        if state.attack:
            state = state._replace(attack=Attack(draft.character, state.attack.turn))
        ctx.put(state.edited(draft))
        return elsewhere or effects
    return effects if _is_latest(ctx, entry) else {"once": True}


@Action
def toggle_pad(ctx: Context) -> None:
    is_on, is_fresh = not _has_pad(ctx), ctx.get(RollState).pad.is_fresh
    ctx.store.update(lambda phone: phone.preferring(real_dice=is_on))
    state = ctx.get(RollState).with_clear_pad()
    ctx.put(state._replace(pad=state.pad._replace(is_fresh=is_fresh)))
    ctx.put(ctx.get(Tray)._replace(pad=Pad()))
    ctx.put(ctx.get(Inputs).without("pad"))


@Action
def clear_pad(ctx: Context) -> None:
    ctx.put(ctx.get(RollState).with_clear_pad())


@Action
def skip_follow_up(ctx: Context, version: str) -> PageEffects:
    """The next faces are for a new roll. The offer stays open on its result."""
    ctx.put(ctx.get(RollState)._replace(pad=Pad(skipped=version)))
    return {"focus": FIRST_KEY}


def _has_pad(ctx: Context) -> bool:
    return ctx.store.phone.preferences.real_dice


def _is_latest(ctx: Context, roll_id: str) -> bool:
    return any(thread.entry.id == roll_id for thread in latest_rolls(ctx.campaign.journal))


def next_roll(ctx: Context) -> PendingRoll | None:
    try:
        return pending_roll(ctx.page())
    except Refusal:  # the follow-up was taken in another tab, or its roll was undone
        clear_pad.run(ctx)
        raise


def finish(ctx: Context, pending: PendingRoll, thrown: Faces | int, own_dice: bool) -> PageEffects:
    """Record the pending roll. `thrown` is its faces, or their sum where it takes that."""
    if pending.is_formula:
        from proba.ui.play.actions.tray import record_formula

        return record_formula(ctx, thrown, own_dice)
    state = ctx.get(RollState)
    correction = None if state.attack else state.correction
    if pending.offer:
        with steppers_following(ctx):
            entries = _record_follow_up(ctx, pending.offer, pending, thrown, own_dice)
    else:
        assert not isinstance(thrown, int)
        if correction:
            entries = _record_correction(ctx, correction.roll, thrown, own_dice)
        else:
            entries = _record_roll(ctx, thrown, own_dice)
    announce(ctx, entries)
    state = ctx.get(RollState)
    ctx.put(state._replace(pad=state.pad._replace(is_fresh=True)))
    ask_pad(ctx, entries)
    effects: PageEffects = {"reveal": ["#result"], "once": True}
    if correction and correction.came_from == "table" and not pending.offer:
        effects |= {"go": "#/table", "replace": True}
    if ctx.store.phone.preferences.sound and not own_dice:
        effects["clatter"] = len(pending.dice)
    for thread in latest_rolls(ctx.campaign.journal) if ctx.store.phone.preferences.vibrate else ():
        verdict, _ = judgement(ctx.text, thread.final())
        effects["vibrate"] = _VIBRATIONS.get(verdict.tone, [25])
    return effects


def _record_roll(ctx: Context, faces: Faces, own_dice: bool) -> tuple[Entry, ...]:
    # What was typed and never left is stored first, as its entry must not come after the roll's.
    set_draft(ctx, store_lasting(ctx, read_form(ctx)))
    resolved, stamp, attack = read_form(ctx), ctx.stamp(), ctx.get(RollState).attack
    command = partial(
        checks.roll,
        stamp=stamp,
        attempts=resolved.attempts,
        faces=faces,
        own_dice=own_dice,
        uses_turn=not (resolved.setup.once or (attack and attack.follows)),
    )
    entries = record_settled(ctx, command, partial(command, allow_overspend=True))
    ctx.put(Before(stamp.id, ctx.get(RollState)))
    end_roll(ctx, stamp.id)
    ctx.put(Unfolded(ctx.get(Unfolded).ids - {"result"}))
    return entries


def end_roll(ctx: Context, roll_id: str) -> None:
    """Take off the form what lasts for one roll."""
    resolved = read_form(ctx)
    ctx.put(ctx.get(RollState).reset(shown=roll_id).edited(edits.after_roll(resolved)))
    if resolved.draft.defending:
        set_draft(ctx, edits.close_defence(resolved.model, store_lasting(ctx, read_form(ctx))))


def _record_correction(ctx: Context, old: Roll, extra: Faces, own_dice: bool) -> tuple[Entry, ...]:
    corrected, goes_on = read_form(ctx), _is_latest(ctx, old.id) and not old.group
    stamp = ctx.stamp(find_roll(ctx.campaign.journal, old.id).last_time)
    lasting = list(sources.lasting_of(old, corrected)) if goes_on else []
    entries = record_settled(
        ctx,
        lambda campaign: corrections.correct(
            campaign, stamp, old.id, corrected.attempts[0], extra, own_dice, lasting
        ),
    )
    ctx.put(ctx.get(RollState).reset(shown=stamp.id))
    if goes_on:
        draft = sources.after_correction(read_form(ctx), old, corrected)
        if draft.check.rival and draft.check.rival.individual == old.at(RIVAL).individual:
            draft = draft._replace(check=draft.check._replace(rival=corrected.setup.rival))
        set_draft(ctx, draft)
    return entries


def _record_follow_up(
    ctx: Context, offer: OfferId, pending: PendingRoll, thrown: Faces | int, own_dice: bool
) -> tuple[Entry, ...]:
    stamp = ctx.stamp(find_roll(ctx.campaign.journal, offer.roll).last_time)
    entries = record_settled(
        ctx,
        lambda campaign: follow_ups.take_offer(
            campaign, stamp, *offer, pending.answers, thrown, own_dice
        ),
    )
    ctx.put(ctx.get(Inputs).without(f"ask-{offer.roll}"))
    resolved = read_form(ctx)
    spent = resolved.model.keys(lasts="roll").intersection(pending.from_form)
    if spent:
        set_draft(ctx, resolved.draft.with_setup(edits.without(resolved.setup, spent)))
    clear_pad.run(ctx)
    return entries
