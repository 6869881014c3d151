"""Looking through the history, and clearing it."""

from proba.campaign import bin
from proba.campaign.state import Binned
from proba.storage.history_jobs import clear_character
from proba.ui.action import Action, Context, PageEffects
from proba.ui.history.state import HistoryState
from proba.ui.play.state import RollState
from proba.ui.shared import jobs


@Action
def more(ctx: Context) -> None:
    ctx.put(ctx.get(HistoryState).one_more_page())


@Action
def show(ctx: Context, character: str) -> None:
    ctx.put(HistoryState(character))


@Action
def clear(ctx: Context, character: str = "") -> PageEffects:
    """Put rows in the bin: all, or a character's own."""
    ctx.store.sync()
    ctx.put(ctx.get(RollState).reset())
    stamp = ctx.stamp()
    if not character:
        ctx.store.apply(lambda campaign: bin.clear_history(campaign, stamp))
        return {"top": True}
    into = Binned(stamp.id, "rolls", stamp.time, ctx.campaign.character(character).name)
    work = clear_character(ctx.store, into, character)
    return jobs.start(ctx, ctx.text("job.clearing"), work) | {"top": True}
