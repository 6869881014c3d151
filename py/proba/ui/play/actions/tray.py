"""Rolling what is in the dice tray."""

from proba.campaign.journal.entries import DiceRoll
from proba.campaign.rolls import tray
from proba.core.dice import Faces
from proba.markup import dotted, number
from proba.ui.action import Context, PageEffects
from proba.ui.play.actions import announce
from proba.ui.play.state import Pad, RollState, Tray
from proba.ui.play.tray import localised, read_tray
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.notices import Notices


def record_formula(ctx: Context, thrown: Faces | int, own_dice: bool) -> PageEffects:
    resolved = read_tray(ctx.page())
    stamp, character = ctx.stamp(), ctx.get(RollState).read(ctx.campaign).character
    if ctx.get(Tray).came_from == "table":
        from proba.campaign.fight.turns import lineup

        on_turn = lineup(ctx.campaign, resolved.game).on_turn
        character = None if on_turn and on_turn.is_remote else on_turn
    roller, formula = character.id if character else None, " ".join(resolved.typed.split())
    entries = ctx.store.record(
        lambda campaign: tray.roll(
            campaign, stamp, resolved.game, roller, formula, thrown, own_dice, resolved.roll_table
        )
    )
    ctx.put(ctx.get(Inputs).without("pad"))
    ctx.put(ctx.get(Tray)._replace(is_finished=True, pad=Pad()))
    announce(ctx, entries)
    for entry in (made for made in entries if isinstance(made, DiceRoll)):
        total = number(entry.result.total or 0)
        words = dotted(f"{localised(ctx.text, formula)}: {total}", entry.words)
        ctx.put(ctx.get(Notices)._replace(announcement=(entry.id, words)))
    effects: PageEffects = {"top": True, "once": True}
    if ctx.store.phone.preferences.sound and not own_dice:
        effects["clatter"] = len(resolved.dice)
    if ctx.store.phone.preferences.vibrate:
        effects["vibrate"] = [25]
    return effects


FORMULA_INPUT = "#formula"


def show_error(ctx: Context) -> PageEffects:
    """A formula that is only unfinished has no message until the player tries to use it."""
    ctx.put(ctx.get(Tray)._replace(is_finished=True))
    return {"focus": FORMULA_INPUT} if read_tray(ctx.page()).typed else {}
