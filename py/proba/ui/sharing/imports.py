"""The actions that preview a file, pasted text or a link, and then import it."""

from binascii import a2b_base64
from collections.abc import Sequence
from functools import partial

from proba.campaign.imports import merge
from proba.campaign.imports.differences import SETTINGS, THEIRS
from proba.campaign.journal.chunks import affects_rows, count_rows
from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign
from proba.core.character import LONGEST_NAME
from proba.storage import backup, campaigns, history_jobs, imports, rescue
from proba.storage.backup import Part
from proba.storage.kept_sheets import KeptSheets
from proba.storage.shelf import Label
from proba.storage.steps import Steps, finish, part
from proba.ui.action import Action, PageEffects
from proba.ui.campaigns.actions import add_campaign, change_to, storing
from proba.ui.context import Context, Route
from proba.ui.shared import jobs
from proba.ui.shared.links import find_link, read_link
from proba.ui.shared.notices import Notice, clear_messages, explaining, inform, offer
from proba.ui.sharing.share_links import unpack
from proba.ui.sharing.state import Imported, PendingImport, Upload


@Action
def open_file(ctx: Context, name: str = "", offset: int = 0, more: bool = False) -> PageEffects:
    """The page sends a file in slices, and none if its size is over the limit."""
    if ctx.get(jobs.Job).work:
        raise Refusal("busy")
    if offset and not ctx.get(jobs.Job).words:
        return {"quiet": True}  # the player has cancelled it
    slices = (*(ctx.get(Upload).slices if offset else ()), a2b_base64(ctx.event.value))
    ctx.put(Upload(slices if more else ()))
    ctx.put(jobs.Job(ctx.text("job.reading") if more else ""))
    if more:
        return {"quiet": bool(offset)}
    return _preview(ctx, b"".join(slices), ctx.event.size, name[:LONGEST_NAME])


@Action
def open_pasted(ctx: Context) -> PageEffects:
    pasted = ctx.event.value
    if rescue.is_copy(pasted):  # from Safari
        parts = rescue.read_copy(pasted).parts
        ctx.put(finish(prepared(ctx, parts, "")))
        return {"top": True}
    link = None if '"app"' in pasted else find_link(pasted[: backup.MEGABYTE])
    if not link:
        if "{" not in pasted and not backup.is_spreadsheet(pasted):
            raise Refusal("nothing_pasted")
        return _preview(ctx, pasted, len(pasted), "")
    route, _, query = link.removeprefix("#/").partition("?")
    with explaining(ctx, "link"):
        if route == "receive":
            receive(ctx, query)
            return {"top": True}
        if route != "join":
            read_link(query, is_call=route == "call")  # a bad one is refused here, beside its text
        return {"go": link}
    return {}


def _preview(ctx: Context, file: bytes | str, size: int, name: str) -> PageEffects:
    def work() -> jobs.Work:
        ctx.put(PendingImport())
        clear_messages(ctx)
        with explaining(ctx, "import"):
            backup.refuse_size(size)
            parts = yield from part(backup.reading(file), 0, 0.95)
            ctx.put((yield from part(prepared(ctx, parts, name), 0.95, 1)))
            if ctx.get(Route).screen != "arrivals":
                inform(ctx, ctx.text("import.ready"))
        return {"top": ctx.get(Route).screen == "arrivals"}

    return jobs.start(ctx, ctx.text("job.reading"), work())


def prepared(ctx: Context, parts: Sequence[Part], name: str) -> Steps[PendingImport]:
    """With the part that belongs to the campaign in play set apart, for a full preview."""
    ctx.sync()
    own = campaigns.part_for(ctx.shelf.in_play, ctx.campaign, parts)
    label, campaign, players = own or Part(Label(), Campaign())
    campaign = yield from part(history_jobs.aligned(ctx.campaign, campaign), 0, 0.5)
    journal = ctx.campaign.journal if affects_rows(campaign.journal) else ()
    new = yield from part(history_jobs.new_history(journal, campaign.journal), 0.5, 1)
    others = tuple(other for other in parts if other is not own)
    return PendingImport(campaign, {}, name, new.chunks, None, label, others, players)


def receive(ctx: Context, query: str) -> None:
    """Preview a link. Rules are sent in order to be taken over, so that answer is preselected."""
    pending = finish(prepared(ctx, [Part(Label(), unpack(query))], ""))
    ctx.put(pending._replace(answers={SETTINGS: THEIRS}))
    ctx.put(Route("arrivals"))
    clear_messages(ctx)


@Action
def answer(ctx: Context, question: str) -> None:
    pending = ctx.get(PendingImport)
    answers = {**pending.answers, question: ctx.event.value}
    ctx.put(pending._replace(answers=answers, fitting=None))


@Action
def confirm_import(ctx: Context) -> PageEffects:
    return jobs.start(ctx, ctx.text("job.importing"), importing(ctx, ctx.get(PendingImport)))


def importing(ctx: Context, pending: PendingImport) -> jobs.Work:
    if pending.campaign is None:
        return None
    clear_messages(ctx)
    arriving = merge.Import(pending.campaign, answers=pending.answers, name=pending.name)
    stamp = ctx.stamp()
    fitting = yield from imports.take_in(ctx.store, stamp, arriving, pending.fitting)
    if fitting is not None:
        ctx.put(pending._replace(fitting=fitting))
        return {"top": True}
    KeptSheets(ctx.backend).fill(pending.players, stamp.time)
    if pending.label.id and not ctx.shelf.in_play.id:
        with storing():
            campaigns.relabel(ctx.env.backend, ctx.shelf.in_play, pending.label)
        ctx.sync()
    left_out = pending.rows_left_out
    for other in pending.others:
        left_out += yield from _importing_other(ctx, other, pending.name)
    ctx.put(PendingImport())
    last = ctx.campaign.last_import
    # Undo would reach only the campaign in play.
    is_undoable = last is not None and last.id == stamp.id and not pending.others
    ctx.put(Imported(ctx.now if is_undoable else None))
    if not (is_undoable or pending.others):
        inform(ctx, ctx.text("import.unchanged"))
    if left_out:
        inform(ctx, ctx.text("import.left_out", count=left_out))
    if pending.others:
        labels = (pending.label, *(other.label for other in pending.others))
        names = ", ".join(label.name for label in labels if label.name)
        go = change_to(pending.others[0].label.id)
        words = ctx.text("campaign.imported", names=names)
        offer(ctx, Notice(words, go, ctx.text("campaign.go"), "chevron-right"))
    return {"top": True}


def _importing_other(ctx: Context, other: Part, name: str) -> Steps[int]:
    """With the usual answers, which lose nothing. Returns how many rows had no room."""
    add_campaign(ctx, other.label)
    store = ctx.store_of(other.label)
    KeptSheets(ctx.shelf.backend_of(ctx.env.backend, other.label)).fill(other.players, ctx.now)
    incoming = yield from history_jobs.aligned(store.campaign, other.campaign)
    arriving, left_out = merge.Import(incoming, name=name), 0
    if (fitting := (yield from imports.take_in(store, ctx.stamp(), arriving, None))) is not None:
        new = yield from history_jobs.new_history(store.campaign.journal, incoming.journal)
        left_out = count_rows(new.chunks) - count_rows(fitting)
        if (yield from imports.take_in(store, ctx.stamp(), arriving, fitting)) is not None:
            raise Refusal("no_room")
    if store.trouble:
        raise Refusal("unsaved")
    return left_out


@Action
def cancel_import(ctx: Context) -> None:
    ctx.put(PendingImport())


@Action
def bin_import(ctx: Context, import_id: str) -> None:
    imports.move_to_bin(ctx.store, ctx.stamp(), import_id)


@Action
def keep_import(ctx: Context, import_id: str) -> None:
    ctx.store.apply(partial(merge.keep_import, import_id=import_id))
