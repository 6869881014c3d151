"""Preferences, exports, and making room.

A nearly full phone loads this at every start, for its alert. So each job imports its own code.
"""

from functools import partial

from proba.campaign.journal.chunks import count_rows
from proba.markup import button, icon
from proba.storage.chunks import without_chunks
from proba.storage.phone import PREFERENCES
from proba.ui.action import Action, Context, PageEffects
from proba.ui.settings.state import SentBackup, SpaceState
from proba.ui.shared import jobs
from proba.ui.shared.files import file_name, send_file
from proba.ui.shared.inputs import entered_value
from proba.ui.shared.notices import (
    Notice,
    Notices,
    clear_messages,
    inform,
    offer,
    warn,
    withdraw_offer,
)

ROLLS_KEPT = 200


@Action
def set_preference(ctx: Context, name: str) -> None:
    value = entered_value(ctx, PREFERENCES[name])
    ctx.store.update(lambda phone: phone.preferring(**{name: value}))
    clear_messages(ctx)


@Action
def export(ctx: Context, share: bool = False) -> PageEffects:
    """Everything, with whatever could not be saved."""
    return jobs.start(ctx, ctx.text("job.exporting"), _exporting(ctx, share))


def _exporting(ctx: Context, share: bool) -> jobs.Work:
    from proba.storage.backup import writing_all
    from proba.storage.campaigns import part_of

    ctx.sync()
    _withdraw_question(ctx)
    name, time, trouble = file_name(ctx, "", ".json"), ctx.now, ctx.store.trouble
    is_unread = trouble == "newer" or not ctx.store.has_read
    stores = {label: ctx.store_of(label) for label in ctx.shelf.others}
    is_unread |= any(store.trouble in ("newer", "blocked") for store in stores.values())
    others = ((label, store.campaign) for label, store in stores.items())
    every = (ctx.shelf.in_play, ctx.store.phone.to_file()), *others
    parts = [part_of(ctx.env.backend, ctx.shelf, *labelled) for labelled in every]
    pieces, ids, missing = yield from writing_all(parts)
    lack = ctx.text("backup.lacks_rows", count=missing) if missing else ""
    lack = ctx.text("backup.lacks_stored") if is_unread else lack
    counts = not (is_unread or (missing and trouble == "blocked"))
    ctx.put(SentBackup(name, time, ids, lack, counts))
    effects = yield from send_file(name, pieces, share)
    return {**(effects or {}), "afterwards": exported.name}


@Action
def exported(ctx: Context) -> None:
    text, sent = ctx.text, ctx.get(SentBackup)
    warn(ctx, sent.lack or None)
    if sent.counts:
        words = text("backup.check", name=sent.name)
        # The end of an evening offers the recap beside the backup, and that stays on offer.
        former = ctx.get(Notices).offer
        more = former and former.more and button(former.call, "tool")[icon("copy"), former.label]
        offer(ctx, Notice(words, have_file(), text("backup.have"), stays=True, more=more or None))


def _withdraw_question(ctx: Context) -> None:
    if (former := ctx.get(Notices).offer) and former.call == have_file():
        withdraw_offer(ctx)


@Action
def have_file(ctx: Context) -> None:
    sent = ctx.get(SentBackup)
    withdraw_offer(ctx)
    ctx.put(ctx.get(SpaceState)._replace(backed_up=sent.ids, is_dismissed=False))
    ctx.store.update(lambda phone: phone._replace(backed_up=sent.time))


@Action
def remind_later(ctx: Context) -> None:
    now = ctx.now
    ctx.store.update(lambda phone: phone._replace(reminded=now))


@Action
def export_csv(ctx: Context, separator: str) -> PageEffects:
    from proba.ui.settings.spreadsheet import write_csv

    def work() -> jobs.Work:
        pieces = yield from write_csv(ctx.text, ctx.campaign.journal, separator)
        return (yield from send_file(file_name(ctx, "history", ".csv"), pieces))

    ctx.store.sync()
    return jobs.start(ctx, ctx.text("job.exporting"), work())


@Action
def export_damaged(ctx: Context) -> PageEffects:
    damaged, name = ctx.store.damaged, file_name(ctx, "damaged", ".txt")
    originals = "\n\n".join(map(damaged.original, damaged.names))
    return jobs.start(ctx, ctx.text("job.exporting"), send_file(name, [originals]))


@Action
def acknowledge_damage(ctx: Context) -> None:
    names = ctx.store.damaged.names
    ctx.store.update(lambda phone: phone._replace(known_damage=names))


@Action
def ask_about_damaged(ctx: Context, asks: bool) -> None:
    ctx.put(ctx.get(SpaceState)._replace(asks_about_damaged=asks))


@Action
def delete_damaged(ctx: Context) -> None:
    ask_about_damaged.run(ctx, asks=False)
    ctx.store.damaged.delete_all()
    ctx.store.sync()


@Action
def delete_old_rolls(ctx: Context) -> PageEffects:
    from proba.storage.history_jobs import backed_up_chunks

    def work() -> jobs.Work:
        backed_up = ctx.get(SpaceState).backed_up
        chunks = yield from backed_up_chunks(ctx.campaign.journal, backed_up, ROLLS_KEPT)
        ctx.store.apply(partial(without_chunks, ids={chunk.id for chunk in chunks}), frees=True)
        ctx.put(SpaceState(is_dismissed=bool(chunks)))
        inform(ctx, ctx.text("space.freed", count=count_rows(chunks)))
        return None

    ctx.store.sync()
    return jobs.start(ctx, ctx.text("job.clearing"), work())


@Action
def ignore_space(ctx: Context) -> None:
    ctx.put(ctx.get(SpaceState)._replace(is_dismissed=True))
