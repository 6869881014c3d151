"""The Roll screen's actions. This module has what they share: reading and storing the form."""

from contextlib import suppress

from proba.table import Refusal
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
    """Store what belongs to the settings, the scene or a sheet, and return the draft without it."""
    draft, settings, edits = split_lasting(reading)
    for command in settings:
        ctx.store.apply(command)
    for command in edits:
        with suppress(Refusal):  # another tab has just deleted that character
            ctx.edit(command)
    return draft


def save_form(ctx: Context) -> None:
    """A form with text that is not valid is not stored until that is mended."""
    if (draft := store_lasting(ctx, read_form(ctx))) != ctx.get(RollState).draft:
        set_draft(ctx, draft)
    state, reading = ctx.get(RollState), read_form(ctx)
    is_kept = ctx.store.trouble == "newer" or ctx.store.is_moving_in
    if reading.invalid.isdisjoint(reading.errors) and not is_kept:
        ctx.drafts.save(state.game, state.drafts)
