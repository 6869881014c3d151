"""Offering the tab's rescue copy after an erasure, and moving everything to the home screen."""

from typing import NamedTuple

from proba.campaign.journal.chunks import count_rows
from proba.campaign.refusal import Refusal
from proba.markup import button, icon
from proba.markup import html as h
from proba.storage import rescue
from proba.storage.shelf import read_shelf
from proba.ui.action import Action, Context, PageEffects
from proba.ui.campaigns.actions import is_empty, storing
from proba.ui.context import Page
from proba.ui.shared import jobs
from proba.ui.shared.notices import Banner, alert, inform
from proba.ui.shared.words import names_of
from proba.ui.sharing import imports
from proba.ui.sharing.state import PendingImport


class Rescue(NamedTuple):
    """The copy that waits for the player's answer."""

    copy: rescue.Copy | None = None
    is_asking: bool = False  # whether to delete it


@Action
def found(ctx: Context) -> PageEffects:
    try:
        ctx.put(Rescue(rescue.read_copy(ctx.event.value)))
    except Refusal as refusal:
        # A newer version's waits for that version.
        return {"quiet": True, "rescue": {"forget": refusal.code != "newer_backup"}}
    ctx.put(Banner(_offer))
    return {}


def _offer(page: Page) -> h.Node:
    text, (copy, is_asking) = page.text, page.get(Rescue)
    if not copy:
        return None
    if is_asking:
        keep = button(ask_to_drop(False), "tool")[text("bin.keep")]
        drop_it = button(drop(), "tool", id="drop-rescue")[text("delete_for_good")]
        return alert(text, "rescue", text("rescue.ask"), None, keep, drop_it)
    names = names_of(
        text, (sheet.name for part in copy.parts for sheet in part.campaign.characters)
    )
    rows = text(
        "import.entries", count=sum(count_rows(part.campaign.journal) for part in copy.parts)
    )
    lacks = [*copy.lacks_campaigns]
    lacks += [text("import.entries", count=copy.lacks_rows)] if copy.lacks_rows else []
    words = (
        text("rescue.offer", things=", ".join(filter(None, (names, rows)))),
        text("rescue.lacks", things=", ".join(lacks)) if lacks else text("rescue.whole"),
    )
    take = button(bring_back(), "chip solid", id="rescue")[icon("rotate-ccw"), text("rescue.take")]
    return alert(text, "rescue", " ".join(words), ask_to_drop(True), take)


@Action
def ask_to_drop(ctx: Context, is_asking: bool) -> None:
    ctx.put(ctx.get(Rescue)._replace(is_asking=is_asking))


@Action
def drop(ctx: Context) -> PageEffects:
    ctx.put(Rescue())
    return {"rescue": {"forget": True}}


@Action
def bring_back(ctx: Context) -> PageEffects | None:
    copy = ctx.get(Rescue).copy
    return copy and jobs.start(ctx, ctx.text("job.restoring"), _restoring(ctx, copy))


def _restoring(ctx: Context, copy: rescue.Copy) -> jobs.Work:
    """What has been played since stays, and the copy is then imported beside it."""
    ctx.sync()
    if is_empty(ctx.store.campaign) and not (ctx.shelf.others or ctx.store.remote.mark):
        with storing():
            rescue.put_back(ctx.env.backend, copy)
        ctx.open_campaign(read_shelf(ctx.env.backend))
    else:
        yield from imports.importing(ctx, (yield from imports.prepared(ctx, copy.parts, "")))
        if ctx.get(PendingImport).campaign:  # there is no room for all of it
            return {"go": "#/arrivals"}
    if ctx.store.trouble:
        raise Refusal("unsaved")
    ctx.put(Rescue())
    inform(ctx, ctx.text("rescue.done"))
    return {"once": True, "rescue": {"forget": True}}


@Action
def copy_everything(ctx: Context) -> PageEffects:
    ctx.sync()
    if ctx.store.trouble:
        raise Refusal("unsaved")
    return {"copy_text": rescue.write_copy(ctx.env.backend, ctx.shelf, ctx.store_of)}


@Action
def ask_for_clipboard(ctx: Context) -> PageEffects:
    return {"paste": move_in.name}


@Action
def move_in(ctx: Context) -> PageEffects:
    copy = rescue.read_copy(ctx.event.value)
    return jobs.start(ctx, ctx.text("job.importing"), _restoring(ctx, copy))
