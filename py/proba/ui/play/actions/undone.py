"""The form follows Undo and Redo: a roll that is undone is on it again, ready for other dice."""

from collections.abc import Sequence

from proba.campaign.journal.entries import Entry, NewSession, Roll, Undo
from proba.campaign.journal.lookup import find_thread
from proba.campaign.journal.thread import Thread, is_roll
from proba.form import sources
from proba.form.resolved import read
from proba.form.session import ended
from proba.ui.context import Context
from proba.ui.play.actions import read_form, set_draft
from proba.ui.play.actions.dice import end_roll
from proba.ui.play.state import Attack, Before, RollState


def follow_undo(ctx: Context, undos: Sequence[Entry]) -> None:
    threads = [find_thread(ctx.campaign.journal, entry.root) for entry in undos]
    rolls, first = list(filter(is_roll, threads)), threads[0]
    if isinstance(first.entry, NewSession):
        _follow_session(ctx, first.entry, is_undone=bool(first.undone))
    elif gone := next((thread for thread in rolls[:2] if thread.has_given_way), None):
        for standing in (thread for thread in rolls if not thread.undone):
            _follow_correction(ctx, gone.entry, standing.entry)
    elif rolls and not rolls[-1].entry.asks:
        roll = rolls[-1].entry
        if rolls[-1].undone:
            _put_back(ctx, roll)
        elif any(_is_redo_of(entry, rolls[-1]) for entry in undos) and _is_on_form(ctx, roll):
            end_roll(ctx, roll.id)


def _is_redo_of(entry: Entry, thread: Thread[Roll]) -> bool:
    undos = (
        later
        for later in thread.later
        if isinstance(later, Undo) and thread.entry.id in later.about
    )
    return isinstance(entry, Undo) and any(undo.id in entry.about for undo in undos)


def _is_on_form(ctx: Context, roll: Roll) -> bool:
    state = ctx.get(RollState)
    is_same_game = state.game == roll.game and not state.correction
    return is_same_game and any(attempt.check == roll.check for attempt in read_form(ctx).attempts)


def _put_back(ctx: Context, roll: Roll) -> None:
    """As it was, if this tab made the roll. Otherwise from the entry, in today's scene."""
    state, campaign, (entry, before) = ctx.get(RollState), ctx.campaign, ctx.get(Before)
    if state.attack and roll.game != state.game:
        return
    checks = (
        [
            attempt.check
            for attempt in read(roll.game, campaign.with_remote_sheets(), before.draft).attempts
        ]
        if before.game == roll.game
        else []
    )
    is_known = entry == (roll.group or roll.id) and bool(before.attack) == bool(state.attack)
    state = (
        state.reset(roll.id) if state.attack else state.in_game(roll.game)._replace(shown=roll.id)
    )
    if is_known and (roll.group or roll.check in checks):
        ctx.put(
            state._replace(attack=before.attack) if state.attack else state.edited(before.draft)
        )
    elif not (roll.group or roll.answers):  # a request is asked again by itself
        draft = sources.set_up_again(campaign, state.draft, roll, roll.check)
        if not state.attack:
            ctx.put(state.edited(draft))
        elif not draft.defending:
            ctx.put(state._replace(attack=Attack(draft.character, state.attack.turn, draft=draft)))


def _follow_correction(ctx: Context, gone: Roll, standing: Roll) -> None:
    state, campaign = ctx.get(RollState), ctx.campaign
    if state.game == gone.game and not (state.correction or state.attack or gone.group):
        as_it_stands = read(gone.game, campaign, sources.correction_of(campaign, standing))
        set_draft(ctx, sources.after_correction(read_form(ctx), gone, as_it_stands))


def _follow_session(ctx: Context, session: NewSession, *, is_undone: bool) -> None:
    """A form that has been touched since stays as it is."""
    state, (entry, before) = ctx.get(RollState), ctx.get(Before)
    if not is_undone:
        ctx.put(state._replace(drafts={g: ended(g, draft) for g, draft in state.drafts.items()}))
    elif entry == session.id:
        after = {game: ended(game, draft) for game, draft in before.drafts.items()}
        back = {
            game: before.drafts[game] for game in after if state.drafts.get(game) == after[game]
        }
        is_untouched = state == RollState(before.game, after)
        ctx.put(before if is_untouched else state._replace(drafts={**state.drafts, **back}))
