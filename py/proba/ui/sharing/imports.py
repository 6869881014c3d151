"""The actions that preview a file, pasted text or a link, and then import it."""

from binascii import a2b_base64

from proba.storage import backup
from proba.table import Refusal, merging
from proba.ui.action import Action, PageEffects
from proba.ui.context import Context, Route
from proba.ui.shared.links import find_link, read_link
from proba.ui.shared.notices import clear_messages, explaining, inform, warn
from proba.ui.sharing.share_links import unpack
from proba.ui.sharing.state import PendingImport


@Action
def open_file(ctx: Context) -> PageEffects:
    """The page sends a file's content only if its size is within the limit."""
    return _preview(ctx, a2b_base64(ctx.event.value), ctx.event.size)


@Action
def open_pasted(ctx: Context) -> PageEffects:
    pasted = ctx.event.value
    link = None if '"app"' in pasted else find_link(pasted[: backup.MEGABYTE])
    if not link:
        if "{" not in pasted:
            raise Refusal("nothing_pasted")
        return _preview(ctx, pasted, len(pasted))
    route, _, query = link.removeprefix("#/").partition("?")
    with explaining(ctx, "link"):
        if route == "receive":
            receive(ctx, query)
            return {"top": True}
        read_link(query, is_call=route == "call")  # a bad one is refused here, beside its text
        return {"go": link}
    return {}


def _preview(ctx: Context, file: bytes | str, size: int) -> PageEffects:
    ctx.put(PendingImport())
    clear_messages(ctx)
    with explaining(ctx, "import"):
        backup.refuse_size(size)
        ctx.put(PendingImport(backup.read_backup(file)))
    return {"top": True}


def receive(ctx: Context, query: str) -> None:
    """Preview a link. Rules are sent in order to be taken over, so that answer is preselected."""
    ctx.put(PendingImport(unpack(query), {merging.SETTINGS: merging.THEIRS}))
    ctx.put(Route("arrivals"))
    clear_messages(ctx)


@Action
def answer(ctx: Context, question: str) -> None:
    table, answers = ctx.get(PendingImport)
    ctx.put(PendingImport(table, {**answers, question: ctx.event.value}))


@Action
def confirm_import(ctx: Context) -> PageEffects | None:
    (incoming, answers), batch = ctx.get(PendingImport), ctx.env.new_id()
    if incoming is None:
        return None
    ctx.store.update_whole(
        lambda phone: phone.from_file(
            merging.import_table(phone.to_file(), batch, incoming, answers)
        )
    )
    ctx.put(PendingImport())
    warn(ctx, None)
    return {"top": True}


@Action
def cancel_import(ctx: Context) -> None:
    ctx.put(PendingImport())


@Action
def undo_import(ctx: Context) -> None:
    ctx.store.update(lambda phone: phone.from_file(merging.undo_import(phone.to_file())))
    inform(ctx, ctx.text("import.undone"))


@Action
def keep_import(ctx: Context) -> None:
    ctx.store.apply(merging.keep_import)
