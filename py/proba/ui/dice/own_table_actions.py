"""Pasting, saving and removing the GM's own table."""

from proba.campaign.bin import set_own_table
from proba.core.errors import InvalidCheck
from proba.ui.action import Action, Context, PageEffects
from proba.ui.bin.actions import put_back
from proba.ui.dice.state import TableDraft, TableEditor
from proba.ui.play.tray import own_text, table_or_error
from proba.ui.shared.notices import Notice, clear_messages, inform, offer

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
    _put_draft(ctx, game, TableDraft(draft.typed if draft else own_text(ctx.campaign, game)))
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


def _put_draft(ctx: Context, game: str, draft: TableDraft | None) -> None:
    clear_messages(ctx)
    ctx.put(ctx.get(TableEditor).with_draft(game, draft))


def _replace(ctx: Context, game: str, typed: str | None, words: str) -> None:
    """Offers Undo if a table is lost by it."""
    stamp = ctx.stamp()
    ctx.store.apply(lambda campaign: set_own_table(campaign, stamp, game, typed))
    _put_draft(ctx, game, None)
    if any(item.id == stamp.id for item in ctx.campaign.bin):
        offer(ctx, Notice(words, put_back(stamp.id), ctx.text("undo"), "undo-2", stays=True))
    else:
        inform(ctx, words)
