"""The Roll screen's actions. This module has what they share: reading and storing the form."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache

from proba.table import Refusal, Table
from proba.table.draft import Draft
from proba.ui.context import Context
from proba.ui.roll.form.lasting import split_lasting
from proba.ui.roll.form.reading import Reading
from proba.ui.roll.state import RollState


def read_form(ctx: Context) -> Reading:
    return ctx.get(RollState).read(ctx.table)


def set_draft(ctx: Context, draft: Draft) -> None:
    ctx.put(ctx.get(RollState).edited(draft))


def load_form(ctx: Context) -> None:
    ctx.put(RollState(*ctx.drafts.load()))


def store_lasting(ctx: Context, reading: Reading) -> Draft:
    """Store what belongs to the settings or a sheet, and return the draft without it."""
    if ctx.get(RollState).attack:
        draft, commands = split_lasting(reading, _undoable_conditions(ctx))
    else:
        draft, commands = split_lasting(reading)
    for command in commands:
        with suppress(Refusal):  # another tab has just deleted that character
            ctx.store.apply(command)
    return draft


def _undoable_conditions(ctx: Context) -> Callable[..., Table]:
    """In a fight a condition is a move, like all else there."""
    from proba.table.moves import set_condition

    stamp_for = cache(lambda *what: ctx.stamp())  # the same again if the store repeats the command

    def change(table: Table, character_id: str, condition: str, is_on: bool) -> Table:
        stamp = stamp_for(character_id, condition)
        return set_condition(table, stamp, character_id, condition, is_on).table

    return change


def save_form(ctx: Context) -> None:
    """A form with text that is not valid is not stored until that is mended."""
    if (draft := store_lasting(ctx, read_form(ctx))) != ctx.get(RollState).draft:
        set_draft(ctx, draft)
    state, reading = ctx.get(RollState), read_form(ctx)
    if reading.invalid.isdisjoint(reading.errors) and ctx.store.trouble != "newer":
        ctx.drafts.save(state.game, state.drafts)
