"""Rolling what is in the tray, with the app's dice or the player's own."""

from proba.core.dice import Faces
from proba.markup import dotted, number
from proba.table import tray
from proba.table.entries import DiceRoll
from proba.ui.action import Action, Context, PageEffects
from proba.ui.dice.actions import PAD_PREFIX, show_error
from proba.ui.dice.reading import Reading, localised, read_tray
from proba.ui.dice.state import Tray
from proba.ui.roll.actions import dice as form_dice
from proba.ui.roll.state import RollState
from proba.ui.shared.faces import FIRST_CONTROL, take_typed_face, total_slot
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.notices import Notices


@Action
def roll(ctx: Context) -> PageEffects:
    reading = read_tray(ctx.page())
    if reading.formula is None:
        return show_error(ctx)
    return _finish(ctx, reading, ctx.env.roll(reading.dice), own_dice=False)


@Action
def enter(ctx: Context) -> PageEffects | None:
    """The Enter key rolls, unless the player throws their own dice."""
    has_pad = ctx.store.phone.preferences.real_dice and read_tray(ctx.page()).dice
    return {"focus": FIRST_CONTROL} if has_pad else roll.run(ctx)


@Action
def toggle_pad(ctx: Context) -> None:
    form_dice.toggle_pad.run(ctx)
    _clear_pad(ctx)


@Action
def tap_face(ctx: Context, face: int) -> PageEffects | None:
    reading, state = read_tray(ctx.page()), ctx.get(Tray)
    faces = (*state.faces_for(reading.dice), face)
    if not (reading.dice and 1 <= face <= reading.dice[len(faces) - 1]):
        return None  # another tab has changed the table that these keys were for
    if len(faces) == len(reading.dice):
        return _finish(ctx, reading, faces, own_dice=True)
    ctx.put(state._replace(dice=reading.dice, faces=faces))
    return None


@Action
def give_face(ctx: Context) -> PageEffects | None:
    dice = read_tray(ctx.page()).dice
    if not dice:
        return None
    face = take_typed_face(ctx, PAD_PREFIX, dice[len(ctx.get(Tray).faces_for(dice))])
    return (face and tap_face.run(ctx, face)) or {"focus": FIRST_CONTROL}


@Action
def give_total(ctx: Context) -> PageEffects | None:
    reading, input_id = read_tray(ctx.page()), f"{PAD_PREFIX}-total"
    if not (reading.formula and reading.formula.takes_total):
        return None
    total = ctx.get(Inputs).value(input_id, total_slot(reading.dice))
    if total is None:
        return {"focus": f"#{input_id}"}
    return _finish(ctx, reading, total, own_dice=True)


@Action
def take_back_face(ctx: Context) -> None:
    state = ctx.get(Tray)
    ctx.put(state._replace(faces=state.faces[:-1]))


def _clear_pad(ctx: Context) -> None:
    ctx.put(ctx.get(Tray)._replace(faces=()))
    ctx.put(ctx.get(Inputs).without(PAD_PREFIX))


def _finish(ctx: Context, reading: Reading, thrown: Faces | int, own_dice: bool) -> PageEffects:
    stamp, character = ctx.stamp(), ctx.get(RollState).read(ctx.table).character
    roller, formula = character.id if character else None, " ".join(reading.typed.split())
    entries = ctx.store.record(
        lambda table: tray.roll(
            table, stamp, reading.game, roller, formula, thrown, own_dice, reading.table
        )
    )
    _clear_pad(ctx)
    ctx.put(ctx.get(Tray)._replace(is_finished=True))
    form_dice.announce(ctx, entries)
    for entry in (one for one in entries if isinstance(one, DiceRoll)):
        total = number(entry.result.total or 0)
        words = dotted(f"{localised(ctx.text, formula)}: {total}", entry.words)
        ctx.put(ctx.get(Notices)._replace(announcement=(entry.id, words)))
    effects: PageEffects = {"top": True, "once": True}
    if ctx.store.phone.preferences.vibrate:
        effects["vibrate"] = [25]
    return effects
