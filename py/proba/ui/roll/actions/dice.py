"""Rolling the form or a follow-up, with the app's dice or the player's own."""

from functools import partial

from proba.core.dice import Faces
from proba.core.errors import InvalidCheck
from proba.core.fields import Whole
from proba.table import Entry, Refusal, Roll, corrections, follow_ups, rolling
from proba.table.lookup import find_roll, latest_rolls
from proba.ui.action import Action, PageEffects
from proba.ui.context import Context, Route
from proba.ui.roll.actions import read_form, set_draft, store_lasting
from proba.ui.roll.actions.paper import steppers_following
from proba.ui.roll.form import edits, opening
from proba.ui.roll.pending import PendingRoll, pending_offer, pending_roll
from proba.ui.roll.state import TARGETS, Attack, Before, OfferId, Pad, RollState
from proba.ui.shared.folding import Unfolded
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.notices import Notices, inform, warn
from proba.ui.shared.words import entry_line, is_told, judgement

_VIBRATIONS = {"dire": [220], "great": [40, 60, 40, 60, 120]}
_FIRST_KEY = "#pad .keys :is(input, button)"


@Action
def roll(ctx: Context) -> PageEffects:
    if pending := _pending(ctx):
        return _finish(ctx, pending, ctx.env.roll(pending.dice), own_dice=False)
    reading, state = read_form(ctx), ctx.get(RollState)
    if reading.question == "withdrawn":
        ctx.put(state.moved_on(edits.leave_link(reading)))
        return {"once": True}
    if reading.question == "target" and not state.attack:
        if not any(one.game == state.game for one in ctx.table.remote.targets):
            ctx.put(state.moved_on(edits.remove_opponent(reading)))
            inform(ctx, ctx.text("live.no_targets"))
            return {"once": True}
        ctx.put(state.with_panel(TARGETS))
        return {"top": True, "focus": "#targets .cell"}
    if reading.errors:
        return {"reveal": ["#check .problem"], "focus": "[aria-invalid]"}
    return {"reveal": ["#question"], "focus": "#question, [name=opponent_total]"}


@Action
def enter(ctx: Context) -> PageEffects | None:
    """The Enter key rolls, unless the player throws their own dice."""
    pending = _pending(ctx)
    return {"focus": _FIRST_KEY} if pending and pending.dice and _has_pad(ctx) else roll.run(ctx)


@Action
def defend(ctx: Context) -> PageEffects | None:
    state = ctx.get(RollState)
    ctx.put(state.moved_on(opening.open_defence(ctx.table, state.draft)))
    if not read_form(ctx).model.defends_at_once:
        return {"top": True}
    return {"top": True, "focus": _FIRST_KEY} if _has_pad(ctx) else roll.run(ctx)


@Action
def take_offer(ctx: Context, entry: str, version: str, name: str) -> PageEffects:
    ctx.store.sync()
    thread, offer = follow_ups.find_offer(ctx.table, entry, version, name)
    pending = pending_offer(ctx.page(), OfferId(entry, version, name))
    state, game = ctx.get(RollState), thread.entry.game
    is_in_fight = bool(state.attack) and game == state.game
    is_here = is_in_fight or ctx.get(Route).screen == "roll"
    elsewhere: PageEffects = {} if is_here else {"go": "#/roll"}
    state = state.reset(entry) if is_in_fight else state.in_game(game)._replace(shown=entry)
    if pending.dice and _has_pad(ctx):
        ctx.put(state._replace(pad=Pad(pending.offer)))
        return elsewhere or {"focus": _FIRST_KEY}
    effects = _finish(ctx, pending, ctx.env.roll(pending.dice), own_dice=False)
    if offer.sets_up:
        draft = opening.set_up_again(ctx.table, state.draft, thread.entry, offer.sets_up)
        if state.attack:
            state = state._replace(attack=Attack(draft.character, state.attack.turn))
        ctx.put(state.edited(draft))
        return elsewhere or effects
    return effects if _is_latest(ctx, entry) else {"once": True}


@Action
def toggle_pad(ctx: Context) -> None:
    is_on = not _has_pad(ctx)
    ctx.store.update(lambda phone: phone.preferring(real_dice=is_on))
    clear_pad.run(ctx)


@Action
def tap_face(ctx: Context, face: int) -> PageEffects | None:
    pending, state = _pending(ctx), ctx.get(RollState)
    if pending is None or not pending.dice:
        return None
    faces = (*state.pad.faces_for(pending.dice), face)
    try:
        Whole(1, pending.dice[len(faces) - 1]).accept("dice", face)
    except InvalidCheck as error:
        warn(ctx, ctx.text.problem(error, ctx.text("pad.face")))
        return None
    is_last = len(faces) == len(pending.dice)
    ctx.put(state.with_faces(pending.dice, () if is_last else faces))
    return _finish(ctx, pending, faces, own_dice=True) if is_last else None


@Action
def take_back_face(ctx: Context) -> None:
    state = ctx.get(RollState)
    ctx.put(state.with_faces(state.pad.dice, state.pad.faces[:-1]))


@Action
def give_total(ctx: Context) -> PageEffects | None:
    pending, inputs = _pending(ctx), ctx.get(Inputs)
    if pending is None or not pending.takes_total:
        return None
    total = inputs.value("pad-total", pending.total_slot)
    if total is None:
        return {"focus": "#pad-total"}
    ctx.put(inputs.without("pad"))
    return _finish(ctx, pending, total, own_dice=True)


@Action
def clear_pad(ctx: Context) -> None:
    ctx.put(ctx.get(RollState).with_clear_pad())


@Action
def skip_follow_up(ctx: Context, version: str) -> PageEffects:
    """The next faces are for a new roll. The offer stays open on its result."""
    ctx.put(ctx.get(RollState)._replace(pad=Pad(skipped=version)))
    return {"focus": _FIRST_KEY}


def announce(ctx: Context, entries: tuple[Entry, ...]) -> None:
    """Make the new rows' dice tumble, and read them out."""
    rows = [entry for entry in entries if is_told(entry)] or entries
    words = ". ".join(entry_line(ctx.text, entry) for entry in rows)
    offer = ctx.get(Notices).offer
    offer = None if offer and offer.stays else offer  # or it would be in the way all evening
    ctx.put(Notices(offer=offer, announcement=(rows[0].id, words), just_rolled=rows[0].id))


def _has_pad(ctx: Context) -> bool:
    return ctx.store.phone.preferences.real_dice


def _is_latest(ctx: Context, roll_id: str) -> bool:
    return any(thread.entry.id == roll_id for thread in latest_rolls(ctx.table.journal))


def _pending(ctx: Context) -> PendingRoll | None:
    try:
        return pending_roll(ctx.page())
    except Refusal:  # the follow-up was taken in another tab, or its roll was undone
        clear_pad.run(ctx)
        raise


def _finish(ctx: Context, pending: PendingRoll, thrown: Faces | int, own_dice: bool) -> PageEffects:
    """Record the pending roll. `thrown` is its faces, or their sum where it takes that."""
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
    ctx.put(state._replace(pad=state.pad._replace(has_rolled=True)))
    # What comes of a follow-up is at the card's end, and a roll's verdict at its top.
    in_sight = "#result .offers" if pending.offer else "#result .headline"
    effects: PageEffects = {"reveal": ["#result", in_sight], "once": True}
    for thread in latest_rolls(ctx.table.journal) if ctx.store.phone.preferences.vibrate else ():
        verdict, _ = judgement(ctx.text, thread.final())
        effects["vibrate"] = _VIBRATIONS.get(verdict.tone, [25])
    return effects


def _record_roll(ctx: Context, faces: Faces, own_dice: bool) -> tuple[Entry, ...]:
    # What was typed and never left is stored first, as its entry must not come after the roll's.
    set_draft(ctx, store_lasting(ctx, read_form(ctx)))
    reading, stamp, attack = read_form(ctx), ctx.stamp(), ctx.get(RollState).attack
    command = partial(
        rolling.roll,
        stamp=stamp,
        attempts=reading.attempts,
        faces=faces,
        own_dice=own_dice,
        acting=attack.squad if attack else (),
    )
    entries = ctx.store.record(command, replay=partial(command, allow_overspend=True))
    ctx.put(Before(stamp.id, ctx.get(RollState)))
    end_roll(ctx, stamp.id)
    ctx.put(Unfolded(ctx.get(Unfolded).ids - {"result"}))
    return entries


def end_roll(ctx: Context, roll_id: str) -> None:
    """Take off the form what lasts for one roll."""
    reading = read_form(ctx)
    ctx.put(ctx.get(RollState).reset(shown=roll_id).edited(edits.after_roll(reading)))
    if reading.draft.defending:
        set_draft(ctx, edits.close_defence(reading.model, store_lasting(ctx, read_form(ctx))))


def _record_correction(ctx: Context, old: Roll, extra: Faces, own_dice: bool) -> tuple[Entry, ...]:
    corrected, goes_on = read_form(ctx), _is_latest(ctx, old.id) and not old.group
    stamp = ctx.stamp(find_roll(ctx.table.journal, old.id).last_time)
    lasting = list(opening.lasting_of(old, corrected)) if goes_on else []
    entries = ctx.store.record(
        lambda table: corrections.correct(
            table, stamp, old.id, corrected.attempts[0], extra, own_dice, lasting
        )
    )
    ctx.put(ctx.get(RollState).reset(shown=stamp.id))
    if goes_on:
        set_draft(ctx, opening.after_correction(read_form(ctx), old, corrected))
    return entries


def _record_follow_up(
    ctx: Context, offer: OfferId, pending: PendingRoll, thrown: Faces | int, own_dice: bool
) -> tuple[Entry, ...]:
    stamp = ctx.stamp(find_roll(ctx.table.journal, offer.roll).last_time)
    entries = ctx.store.record(
        lambda table: follow_ups.take_offer(table, stamp, *offer, pending.answers, thrown, own_dice)
    )
    ctx.put(ctx.get(Inputs).without(f"ask-{offer.roll}"))
    clear_pad.run(ctx)
    return entries
