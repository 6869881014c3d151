"""Looking through the history, and clearing it."""

from proba.table import commands
from proba.ui.action import Action, Context
from proba.ui.history.state import HistoryState
from proba.ui.roll.state import RollState


@Action
def more(ctx: Context) -> None:
    ctx.put(ctx.get(HistoryState).one_more_page())


@Action
def show(ctx: Context, character: str) -> None:
    ctx.put(HistoryState(character))


@Action
def clear(ctx: Context) -> None:
    ctx.store.apply(commands.clear_history)
    ctx.put(ctx.get(RollState).reset())


@Action
def restore(ctx: Context) -> None:
    ctx.store.apply(commands.restore_history)


@Action
def delete_cleared(ctx: Context) -> None:
    ctx.store.apply(commands.delete_cleared, frees=True)
