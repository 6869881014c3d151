"""The actions that preview a file, pasted text or a link, and then import it."""

from binascii import a2b_base64
from functools import partial

from proba.campaign.imports import merge
from proba.campaign.imports.differences import SETTINGS, THEIRS
from proba.campaign.journal.chunks import count_rows
from proba.campaign.refusal import Refusal
from proba.core.character import LONGEST_NAME
from proba.storage import backup, history_jobs, imports
from proba.storage.steps import finish, part
from proba.ui.action import Action, PageEffects
from proba.ui.context import Context, Route
from proba.ui.shared import jobs
from proba.ui.shared.links import find_link, read_link
from proba.ui.shared.notices import clear_messages, explaining, inform
from proba.ui.sharing.share_links import unpack
from proba.ui.sharing.state import PendingImport, Upload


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
    link = None if '"app"' in pasted else find_link(pasted[: backup.MEGABYTE])
    if not link:
        if "{" not in pasted:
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
            campaign = yield from part(backup.reading(file), 0, 0.95)
            ctx.store.sync()
            new = yield from part(
                history_jobs.new_history(ctx.campaign.journal, campaign.journal), 0.95, 1
            )
            ctx.put(PendingImport(campaign, name=name, new_rows=count_rows(new.chunks)))
            if ctx.get(Route).screen != "arrivals":
                inform(ctx, ctx.text("import.ready"))
        return {"top": ctx.get(Route).screen == "arrivals"}

    return jobs.start(ctx, ctx.text("job.reading"), work())


def receive(ctx: Context, query: str) -> None:
    """Preview a link. Rules are sent in order to be taken over, so that answer is preselected."""
    campaign = unpack(query)
    new = finish(
        history_jobs.new_history(ctx.campaign.journal if campaign.journal else (), campaign.journal)
    )
    ctx.put(
        PendingImport(campaign, {SETTINGS: THEIRS}, is_link=True, new_rows=count_rows(new.chunks))
    )
    ctx.put(Route("arrivals"))
    clear_messages(ctx)


@Action
def answer(ctx: Context, question: str) -> None:
    pending = ctx.get(PendingImport)
    answers = {**pending.answers, question: ctx.event.value}
    ctx.put(pending._replace(answers=answers, fitting=None))


@Action
def confirm_import(ctx: Context) -> PageEffects:
    return jobs.start(ctx, ctx.text("job.importing"), _importing(ctx, ctx.get(PendingImport)))


def _importing(ctx: Context, pending: PendingImport) -> jobs.Work:
    if pending.campaign is None:
        return None
    clear_messages(ctx)
    arriving = merge.Import(pending.campaign, answers=pending.answers, name=pending.name)
    fitting = yield from imports.take_in(
        ctx.store, ctx.stamp(), arriving, pending.fitting, is_backup=not pending.is_link
    )
    ctx.put(PendingImport() if fitting is None else pending._replace(fitting=fitting))
    if fitting is None and pending.fitting is not None:
        left_out = pending.new_rows - count_rows(pending.fitting)
        inform(ctx, ctx.text("import.left_out", count=left_out))
    return {"top": True}


@Action
def cancel_import(ctx: Context) -> None:
    ctx.put(PendingImport())


@Action
def bin_import(ctx: Context, import_id: str) -> None:
    imports.move_to_bin(ctx.store, ctx.stamp(), import_id)


@Action
def keep_import(ctx: Context, import_id: str) -> None:
    ctx.store.apply(partial(merge.keep_import, import_id=import_id))
