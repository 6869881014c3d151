"""Pasting, saving and removing the GM's tables."""

from proba.campaign.bin import set_table
from proba.campaign.state import OWN_TABLE, TABLE_PREFIX
from proba.core.character import LONGEST_NAME
from proba.core.errors import InvalidCheck
from proba.ui.action import Action, Context, PageEffects
from proba.ui.bin.actions import put_back
from proba.ui.dice.state import TableDraft, TableEditor
from proba.ui.play.tray import own_text, table_or_error
from proba.ui.shared.notices import Notice, clear_messages, inform, offer

_TEXTAREA = "#table-text"


@Action
def type_table(ctx: Context, game: str, key: str) -> None:
    """The message stays, so that nothing moves under a finger on its way to the button."""
    editor = ctx.get(TableEditor)
    old = editor.drafts.get((game, key), TableDraft(""))
    ctx.put(editor.with_draft(game, key, old._replace(typed=ctx.event.value)))


@Action
def preview_table(ctx: Context, game: str, key: str) -> PageEffects:
    typed = ctx.event.value
    is_bad = isinstance(table_or_error(typed), InvalidCheck)
    _put_draft(ctx, game, key, TableDraft(typed, not is_bad, typed if is_bad else None))
    return {"reveal": ["#table-fault"]} if is_bad else {"top": True}


@Action
def edit_table(ctx: Context, game: str, key: str) -> PageEffects:
    draft = ctx.get(TableEditor).drafts.get((game, key))
    _put_draft(
        ctx, game, key, TableDraft(draft.typed if draft else own_text(ctx.campaign, game, key))
    )
    return {"top": True, "focus": _TEXTAREA}


@Action
def cancel_table(ctx: Context, game: str, key: str) -> None:
    _put_draft(ctx, game, key, None)


@Action
def save_table(ctx: Context, game: str, key: str) -> PageEffects | None:
    draft = ctx.get(TableEditor).drafts.get((game, key))
    if draft is None or isinstance(table_or_error(draft.typed), InvalidCheck):
        return None
    name = " ".join(draft.name.split())[:LONGEST_NAME]
    named = f"# {name}\n{draft.typed}" if name else draft.typed
    if isinstance(table_or_error(named), InvalidCheck):
        _put_draft(ctx, game, key, TableDraft(named, failed=named))
        return None
    _replace(ctx, game, key, named, ctx.text("own_table.saved"))
    return _afterwards(key)


@Action
def remove_table(ctx: Context, game: str, key: str) -> PageEffects:
    _replace(ctx, game, key, None, ctx.text("own_table.removed"))
    return _afterwards(key)


@Action
def name_table(ctx: Context, game: str, key: str) -> None:
    editor = ctx.get(TableEditor)
    if draft := editor.drafts.get((game, key)):
        ctx.put(editor.with_draft(game, key, draft._replace(name=ctx.event.value)))


def _afterwards(key: str) -> PageEffects:
    return {"top": True} if key == OWN_TABLE.name else {"go": "#/dice", "replace": True}


def _put_draft(ctx: Context, game: str, key: str, draft: TableDraft | None) -> None:
    clear_messages(ctx)
    ctx.put(ctx.get(TableEditor).with_draft(game, key, draft))


def _replace(ctx: Context, game: str, key: str, typed: str | None, words: str) -> None:
    """Offers Undo if a table is lost by it."""
    stamp = ctx.stamp()
    own_key = key + stamp.id * (key == TABLE_PREFIX)  # that alone stands for a new one
    ctx.store.apply(lambda campaign: set_table(campaign, stamp, game, own_key, typed))
    _put_draft(ctx, game, key, None)
    if any(item.id == stamp.id for item in ctx.campaign.bin):
        offer(ctx, Notice(words, put_back(stamp.id), ctx.text("undo"), "undo-2", stays=True))
    else:
        inform(ctx, words)
