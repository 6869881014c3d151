"""Actions for any screen that rolls. This module has what they share."""

from contextlib import suppress

from proba.campaign.journal.entries import Entry
from proba.campaign.refusal import Refusal
from proba.form.draft import Draft
from proba.form.lasting_values import split_lasting
from proba.form.resolved import ResolvedForm
from proba.ui.context import Context
from proba.ui.languages import OWN_GAMES
from proba.ui.play.state import RollState
from proba.ui.shared.notices import Notices
from proba.ui.shared.words import entry_line, is_told


def read_form(ctx: Context) -> ResolvedForm:
    return ctx.get(RollState).read(ctx.campaign)


def set_draft(ctx: Context, draft: Draft) -> None:
    ctx.put(ctx.get(RollState).edited(draft))


def load_form(ctx: Context) -> None:
    """If this tab has none yet, as at its start or in another campaign."""
    if ctx.get(RollState).game:
        return
    is_new = not (ctx.campaign.characters or ctx.campaign.journal)
    ctx.put(RollState(*ctx.drafts.load(OWN_GAMES.get(ctx.language) if is_new else None)))


def store_lasting(ctx: Context, resolved: ResolvedForm) -> Draft:
    """Store what belongs to the settings, the scene or a sheet, and return the draft without it."""
    draft, settings, edits = split_lasting(resolved)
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
    state, resolved = ctx.get(RollState), read_form(ctx)
    is_kept = ctx.store.trouble == "newer" or ctx.store.is_moving_in
    if resolved.invalid.isdisjoint(resolved.errors) and not is_kept:
        ctx.drafts.save(
            state.game, state.drafts, state.kept_attack if state.attack else ctx.drafts.attack
        )


def announce(ctx: Context, entries: tuple[Entry, ...]) -> None:
    """Make the new rows' dice tumble, and read them out."""
    rows = [entry for entry in entries if is_told(entry)] or entries
    words = ". ".join(entry_line(ctx.text, entry) for entry in rows)
    offer = ctx.get(Notices).offer
    offer = None if offer and offer.stays else offer  # or it would be in the way all evening
    ctx.put(Notices(offer=offer, announcement=(rows[0].id, words), just_rolled=rows[0].id))
