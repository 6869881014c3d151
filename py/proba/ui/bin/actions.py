"""Putting things back from the bin, and emptying it."""

from functools import partial

from proba.campaign import bin
from proba.campaign.imports import merge
from proba.campaign.state import Binned
from proba.storage.history_jobs import new_history
from proba.ui.action import Action, Context, PageEffects
from proba.ui.bin.state import Emptying
from proba.ui.bin.words import title
from proba.ui.shared import jobs
from proba.ui.shared.notices import clear_messages, inform, withdraw_offer


@Action
def put_back(ctx: Context, item: str) -> PageEffects | None:
    ctx.store.sync()
    ctx.put(Emptying())
    clear_messages(ctx)
    withdraw_offer(ctx)
    found = bin.find_binned(ctx.campaign, item)
    if found.kind in ("rolls", "import"):
        return jobs.start(ctx, ctx.text("job.restoring"), _putting_back(ctx, found))
    stamp = ctx.stamp()
    command = partial(bin.put_back, stamp=stamp, item_id=item)
    if found.kind in ("character", "replaced"):  # a whole sheet comes with its own history
        ctx.store.apply(command)
    else:
        ctx.edit(command)
    if any(binned.id == stamp.id for binned in ctx.campaign.bin):
        inform(ctx, ctx.text("bin.swapped", name=title(ctx.text, found)))
    return None


def _putting_back(ctx: Context, item: Binned) -> jobs.Work:
    missing = yield from new_history(ctx.campaign.journal, item.journal)
    stamp = ctx.stamp()
    command = merge.put_import_back if item.kind == "import" else bin.put_rolls_back
    ctx.store.update(lambda phone: phone.from_file(command(phone.to_file(), stamp, item, missing)))
    return None


@Action
def ask_to_empty(ctx: Context) -> PageEffects:
    ctx.put(Emptying(tuple(item.id for item in ctx.campaign.bin)))
    return {"top": True, "focus": "#emptying"}


@Action
def keep(ctx: Context) -> None:
    ctx.put(Emptying())


@Action
def empty(ctx: Context) -> None:
    """Only what the question named goes."""
    (ids,) = ctx.get(Emptying)
    ctx.put(Emptying())
    withdraw_offer(ctx)
    ctx.store.apply(lambda campaign: bin.delete(campaign, ids), frees=True)
