"""The pad for real dice, on any screen that rolls."""

from proba.core.dice import Faces
from proba.core.errors import InvalidCheck
from proba.core.fields import Slot, Whole
from proba.ui.action import Action, Context, PageEffects
from proba.ui.play.actions.dice import FIRST_KEY, finish, next_roll
from proba.ui.play.pending import PendingRoll, given_faces
from proba.ui.play.state import Pad, RollState, Tray
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.notices import warn

FACE_INPUT, TOTAL_INPUT = "pad-face", "pad-total"


@Action
def tap_face(ctx: Context, face: int) -> PageEffects | None:
    pending = next_roll(ctx)
    if pending is None or not pending.dice:
        return None
    faces = (*given_faces(ctx.page(), pending), face)
    try:
        Whole(1, pending.dice[len(faces) - 1]).accept("dice", face)
    except InvalidCheck as error:
        warn(ctx, ctx.text.problem(error, ctx.text("pad.face")))
        return None
    is_last = len(faces) == len(pending.dice)
    _keep(ctx, pending, () if is_last else faces)
    return finish(ctx, pending, faces, own_dice=True) if is_last else None


@Action
def give_face(ctx: Context) -> PageEffects | None:
    """For a die with too many sides for keys, whose face is typed."""
    pending, inputs = next_roll(ctx), ctx.get(Inputs)
    if pending is None or not pending.dice:
        return None
    sides = pending.dice[len(given_faces(ctx.page(), pending))]
    # Percentile dice show 100 as 00.
    is_hundred = sides == 100 and inputs.typed.get(FACE_INPUT, "").strip() in ("00", "000")
    face = sides if is_hundred else inputs.value(FACE_INPUT, face_slot(sides))
    ctx.put(inputs.without(FACE_INPUT))
    return (face and tap_face.run(ctx, face)) or {"focus": FIRST_KEY}


@Action
def give_total(ctx: Context) -> PageEffects | None:
    pending, inputs = next_roll(ctx), ctx.get(Inputs)
    if pending is None or not pending.takes_total:
        return None
    total = inputs.value(TOTAL_INPUT, pending.total_slot)
    if total is None:
        return {"focus": f"#{TOTAL_INPUT}"}
    ctx.put(inputs.without("pad"))
    return finish(ctx, pending, total, own_dice=True)


@Action
def take_back_face(ctx: Context) -> None:
    if pending := next_roll(ctx):
        _keep(ctx, pending, given_faces(ctx.page(), pending)[:-1])


def face_slot(sides: int) -> Slot:
    return Slot("face", Whole(1, sides), None)


def _keep(ctx: Context, pending: PendingRoll, faces: Faces) -> None:
    """The tray has faces of its own, so that a check's wait while it is used."""
    if pending.is_formula:
        ctx.put(ctx.get(Tray)._replace(pad=Pad(dice=pending.dice, faces=faces)))
    else:
        ctx.put(ctx.get(RollState).with_faces(pending.dice, faces))
