"""A real die with too many sides for the pad's keys, whose face is typed."""

from proba.ui.action import Action, Context, PageEffects
from proba.ui.roll.actions import dice
from proba.ui.roll.pending import pending_roll
from proba.ui.roll.state import RollState
from proba.ui.shared.faces import FIRST_CONTROL, PadControls, take_typed_face


@Action
def give_face(ctx: Context) -> PageEffects | None:
    pending = pending_roll(ctx.page())
    if pending is None or not pending.dice:
        return None
    sides = pending.dice[len(ctx.get(RollState).pad.faces_for(pending.dice))]
    face = take_typed_face(ctx, CONTROLS.prefix, sides)
    return (face and dice.tap_face.run(ctx, face)) or {"focus": FIRST_CONTROL}


CONTROLS = PadControls("pad", dice.tap_face, give_face(), dice.give_total(), dice.take_back_face())
