"""What can be done to an entry, on the result or in the history."""

from proba.campaign.journal import notes
from proba.campaign.journal.entries import NOTE, Undo
from proba.campaign.journal.lookup import find_roll, find_thread, group_of
from proba.campaign.refusal import Refusal
from proba.campaign.rolls import corrections
from proba.campaign.undo import commands
from proba.core.character import RIVAL
from proba.form import edits, sources
from proba.markup.panels import MODIFIERS
from proba.ui.action import Action, PageEffects
from proba.ui.context import Context, Route
from proba.ui.play.actions import announce, set_draft
from proba.ui.play.actions.dice import clear_pad
from proba.ui.play.actions.hits import record_settled
from proba.ui.play.actions.paper import steppers_following
from proba.ui.play.state import RollState
from proba.ui.shared.folds import Unfolded
from proba.ui.shared.inputs import entered_value
from proba.ui.shared.notices import withdraw_offer


@Action
def undo(ctx: Context, entry: str, version: str = "", whole_group: bool = False) -> PageEffects:
    """Undoing an undo is redo. A group is named by the id of its first roll.

    `version` is the thread's as the player saw it, so that nothing unseen is undone with it.
    """
    ctx.store.sync()
    journal = ctx.campaign.journal
    threads = group_of(journal, entry) if whole_group else [find_thread(journal, entry)]
    if version and threads[0].version != version and not threads[0].undone:
        raise Refusal("moved_on")
    stamp = ctx.stamp(max((thread.last_time for thread in threads), default=-1))
    command = commands.undo_group if whole_group else commands.undo
    with steppers_following(ctx):
        made = record_settled(ctx, lambda campaign: command(campaign, stamp, entry))
    undos = tuple(entry for entry in made if isinstance(entry, Undo))
    withdraw_offer(ctx)
    announce(ctx, undos)
    from proba.ui.play.actions.undone import follow_undo

    clear_pad.run(ctx)
    follow_undo(ctx, undos)
    return {"once": True}


@Action
def amend(ctx: Context, entry: str, flag: str) -> None:
    """Turn on a flag that was forgotten, for that roll and for the next."""
    stamp = ctx.stamp(find_roll(ctx.campaign.journal, entry).last_time)
    announce(
        ctx, record_settled(ctx, lambda campaign: corrections.amend(campaign, stamp, entry, flag))
    )
    ctx.put(ctx.get(RollState).reset(shown=stamp.id))
    draft = ctx.get(RollState).draft
    set_draft(ctx, draft.with_setup(edits.without(draft.setup, [flag])))  # a link's gives way


@Action
def correct(ctx: Context, entry: str) -> PageEffects:
    roll = find_roll(ctx.campaign.journal, entry).entry
    draft, campaign = sources.correction_of(ctx.campaign, roll), ctx.campaign
    state = ctx.get(RollState).correcting(roll, draft, ctx.get(Route).screen)
    # In a fight, it is the target or a modifier that was wrong, and both are then one tap away.
    is_attack = RIVAL in roll.cast and roll.game in (*campaign.fights, *campaign.remote.turns)
    ctx.put(state.with_panel(MODIFIERS) if is_attack else state)
    ctx.put(Unfolded())
    return _show_form(ctx)


@Action
def cancel_correction(ctx: Context) -> PageEffects | None:
    correction = ctx.get(RollState).correction
    ctx.put(ctx.get(RollState).reset())
    return (
        {"go": "#/table", "replace": True}
        if correction and correction.came_from == "table"
        else None
    )


@Action
def again(ctx: Context, entry: str) -> PageEffects:
    roll = find_roll(ctx.campaign.journal, entry).entry
    state = ctx.get(RollState).in_game(roll.game)
    ctx.put(state.edited(sources.set_up_again(ctx.campaign, state.draft, roll, roll.check)))
    ctx.put(Unfolded(ctx.get(Unfolded).ids - {"result"}))
    return _show_form(ctx)


@Action
def write_note(ctx: Context, entry: str) -> None:
    words = entered_value(ctx, NOTE)
    stamp = ctx.stamp(find_thread(ctx.campaign.journal, entry).last_time)
    ctx.store.record(lambda campaign: notes.write_note(campaign, stamp, entry, words))


def _show_form(ctx: Context) -> PageEffects:
    return {"top": True} if ctx.get(Route).screen == "roll" else {"go": "#/roll"}
