"""Preferences, exports, and making room."""

from proba.storage.backup import write_backup
from proba.storage.phone import PREFERENCES
from proba.table import commands
from proba.ui.action import Action, Context, PageEffects
from proba.ui.settings.spreadsheet import write_csv
from proba.ui.settings.state import SpaceState
from proba.ui.shared.files import send_file
from proba.ui.shared.inputs import entered_value
from proba.ui.shared.notices import clear_messages, inform

ROLLS_KEPT = 200


@Action
def set_preference(ctx: Context, name: str) -> None:
    value = entered_value(ctx, PREFERENCES[name])
    ctx.store.update(lambda phone: phone.preferring(**{name: value}))
    clear_messages(ctx)


@Action
def export(ctx: Context, share: bool = False) -> PageEffects:
    """Everything, with whatever could not be saved."""
    ctx.store.sync()
    backup = write_backup(ctx.store.phone.to_file())
    return {**send_file(ctx, "", ".json", backup, share), "afterwards": exported.name}


@Action
def exported(ctx: Context) -> None:
    now = ctx.env.now()
    ctx.put(ctx.get(SpaceState)._replace(has_exported=True))
    ctx.store.update(lambda phone: phone._replace(backed_up=now))


@Action
def remind_later(ctx: Context) -> None:
    now = ctx.env.now()
    ctx.store.update(lambda phone: phone._replace(reminded=now))


@Action
def export_csv(ctx: Context, separator: str) -> PageEffects:
    return send_file(ctx, "history", ".csv", write_csv(ctx.text, ctx.table.journal, separator))


@Action
def export_damaged(ctx: Context) -> PageEffects:
    damaged = ctx.store.damaged
    return send_file(ctx, "damaged", ".txt", "\n\n".join(map(damaged.original, damaged.names)))


@Action
def acknowledge_damage(ctx: Context) -> None:
    names = ctx.store.damaged.names
    ctx.store.update(lambda phone: phone._replace(known_damage=names))


@Action
def delete_damaged(ctx: Context) -> None:
    ctx.store.damaged.delete_all()
    ctx.store.sync()


@Action
def delete_old_rolls(ctx: Context) -> None:
    ctx.store.apply(lambda table: commands.delete_old_rolls(table, ROLLS_KEPT), frees=True)
    ignore_space.run(ctx)
    inform(ctx, ctx.text("space.freed", count=ROLLS_KEPT))


@Action
def ignore_space(ctx: Context) -> None:
    ctx.put(ctx.get(SpaceState)._replace(is_dismissed=True))
