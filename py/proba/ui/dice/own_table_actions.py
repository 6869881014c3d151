"""Pasting, saving and removing the GM's own table."""

from proba.core.errors import InvalidCheck
from proba.table.commands import change_setting
from proba.table.state import OWN_TABLE
from proba.ui.action import Action, Context, PageEffects
from proba.ui.dice.reading import own_text, table_or_error
from proba.ui.dice.state import TableDraft, TableEditor
from proba.ui.shared.notices import Offer, clear_messages, inform, offer, withdraw_offer

_TEXTAREA = "#table-text"


@Action
def type_table(ctx: Context, game: str) -> None:
    """The message stays, so that nothing moves under a finger on its way to the button."""
    editor = ctx.get(TableEditor)
    old = editor.drafts.get(game, TableDraft(""))
    ctx.put(editor.with_draft(game, old._replace(typed=ctx.event.value)))


@Action
def preview_table(ctx: Context, game: str) -> PageEffects:
    typed = ctx.event.value
    is_bad = isinstance(table_or_error(typed), InvalidCheck)
    _put_draft(ctx, game, TableDraft(typed, not is_bad, typed if is_bad else None))
    return {"reveal": ["#table-fault"]} if is_bad else {"top": True}


@Action
def edit_table(ctx: Context, game: str) -> PageEffects:
    draft = ctx.get(TableEditor).drafts.get(game)
    _put_draft(ctx, game, TableDraft(draft.typed if draft else own_text(ctx.table, game)))
    return {"top": True, "focus": _TEXTAREA}


@Action
def cancel_table(ctx: Context, game: str) -> None:
    _put_draft(ctx, game, None)


@Action
def save_table(ctx: Context, game: str) -> PageEffects | None:
    draft = ctx.get(TableEditor).drafts.get(game)
    if draft is None or isinstance(table_or_error(draft.typed), InvalidCheck):
        return None
    _replace(ctx, game, draft.typed, ctx.text("own_table.saved"))
    return {"top": True}


@Action
def remove_table(ctx: Context, game: str) -> PageEffects:
    _replace(ctx, game, None, ctx.text("own_table.removed"))
    return {"top": True}


@Action
def restore_table(ctx: Context, game: str) -> None:
    withdraw_offer(ctx)
    if former := ctx.get(TableEditor).former.get(game):
        _replace(ctx, game, former, ctx.text("own_table.restored"))


def _put_draft(ctx: Context, game: str, draft: TableDraft | None) -> None:
    clear_messages(ctx)
    ctx.put(ctx.get(TableEditor).with_draft(game, draft))


def _replace(ctx: Context, game: str, typed: str | None, words: str) -> None:
    """Offers Undo if a table is lost by it."""
    ctx.store.sync()
    former = own_text(ctx.table, game)
    ctx.store.apply(lambda table: change_setting(table, game, OWN_TABLE.name, typed))
    _put_draft(ctx, game, None)
    if former in ("", typed):
        inform(ctx, words)
        return
    editor = ctx.get(TableEditor)
    ctx.put(editor._replace(former={**editor.former, game: former}))
    offer(ctx, Offer(words, restore_table(game), ctx.text("undo"), "undo-2", stays=True))
