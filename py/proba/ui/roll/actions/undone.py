"""The form follows Undo and Redo: a roll that is undone is on it again, ready for other dice."""

from collections.abc import Sequence

from proba.table import Entry, Roll, Thread, scene
from proba.table.entries import NewSession, Undo
from proba.table.lookup import find_thread
from proba.table.thread import is_roll
from proba.ui.context import Context
from proba.ui.roll.actions import read_form, set_draft
from proba.ui.roll.actions.dice import end_roll
from proba.ui.roll.form import opening
from proba.ui.roll.form.reading import read
from proba.ui.roll.state import Attack, Before, RollState


def follow_undo(ctx: Context, undos: Sequence[Entry]) -> None:
    threads = [find_thread(ctx.table.journal, one.root) for one in undos]
    rolls, first = list(filter(is_roll, threads)), threads[0]
    if isinstance(first.entry, NewSession):
        _follow_session(ctx, first.entry, is_undone=bool(first.undone))
    elif gone := next((one for one in rolls[:2] if one.has_given_way), None):
        for standing in (one for one in rolls if not one.undone):
            _follow_correction(ctx, gone.entry, standing.entry)
    elif rolls and not rolls[-1].entry.asks:
        roll = rolls[-1].entry
        if rolls[-1].undone:
            _put_back(ctx, roll)
        elif any(_is_redo_of(one, rolls[-1]) for one in undos) and _is_on_form(ctx, roll):
            end_roll(ctx, roll.id)


def _is_redo_of(entry: Entry, thread: Thread[Roll]) -> bool:
    undos = (one for one in thread.later if isinstance(one, Undo) and thread.entry.id in one.about)
    return isinstance(entry, Undo) and any(one.id in entry.about for one in undos)


def _is_on_form(ctx: Context, roll: Roll) -> bool:
    state = ctx.get(RollState)
    is_same_game = state.game == roll.game and not state.correction
    return is_same_game and any(one.check == roll.check for one in read_form(ctx).attempts)


def _put_back(ctx: Context, roll: Roll) -> None:
    """As it was, if this tab made the roll. Otherwise from the entry, in today's scene."""
    state, table, (entry, before) = ctx.get(RollState), ctx.table, ctx.get(Before)
    if state.attack and roll.game != state.game:
        return
    checks = (
        [one.check for one in read(roll.game, table.with_remote_sheets(), before.draft).attempts]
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
        draft = opening.set_up_again(table, state.draft, roll, roll.check)
        if not state.attack:
            ctx.put(state.edited(draft))
        elif not draft.defending:
            ctx.put(state._replace(attack=Attack(draft.character, state.attack.turn, draft=draft)))


def _follow_correction(ctx: Context, gone: Roll, standing: Roll) -> None:
    state, table = ctx.get(RollState), ctx.table
    if state.game == gone.game and not (state.correction or state.attack or gone.group):
        as_it_stands = read(gone.game, table, opening.correction_of(table, standing))
        set_draft(ctx, opening.after_correction(read_form(ctx), gone, as_it_stands))


def _follow_session(ctx: Context, session: NewSession, *, is_undone: bool) -> None:
    """A form that has been touched since stays as it is."""
    state, (entry, before) = ctx.get(RollState), ctx.get(Before)
    if not is_undone:
        ctx.put(state._replace(drafts={g: scene.ended(g, one) for g, one in state.drafts.items()}))
    elif entry == session.id:
        ended = {game: scene.ended(game, draft) for game, draft in before.drafts.items()}
        back = {
            game: before.drafts[game] for game in ended if state.drafts.get(game) == ended[game]
        }
        is_untouched = state == RollState(before.game, ended)
        ctx.put(before if is_untouched else state._replace(drafts={**state.drafts, **back}))
