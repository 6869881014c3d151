"""Looking through the history, and clearing it."""

from proba.campaign import bin
from proba.campaign.state import Binned
from proba.core.fields import Slot, Text
from proba.storage.history_jobs import clear_character
from proba.ui.action import Action, Context, PageEffects
from proba.ui.history.search import searching
from proba.ui.history.state import HistoryState
from proba.ui.play.state import RollState
from proba.ui.shared import jobs
from proba.ui.shared.inputs import hold

_LONGEST = 100
SOUGHT = Slot("search", Text(_LONGEST), "")


@Action
def more(ctx: Context) -> PageEffects | None:
    ctx.put(ctx.get(HistoryState).one_more_page())
    return _search(ctx)


@Action
def seek(ctx: Context) -> PageEffects | None:
    """At each letter. Leaving the box changes nothing, so a tap on a row lands."""
    hold.run(ctx)
    if (sought := ctx.event.value.strip()[:_LONGEST]) == ctx.get(HistoryState).sought:
        return None
    ctx.put(HistoryState(sought=sought))
    return _search(ctx)


def _search(ctx: Context) -> PageEffects | None:
    words = ctx.text("job.searching")
    if ctx.get(jobs.Job).words == words:
        jobs.stop.run(ctx)
    return jobs.start(ctx, words, searching(ctx)) if ctx.get(HistoryState).sought else None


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
