"""Beginning, naming, changing and archiving campaigns, and taking a character to another."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from proba.campaign.characters import sheets
from proba.campaign.imports.differences import THEIRS
from proba.campaign.imports.merge import Import
from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign
from proba.campaign.undo.versions import on_its_own
from proba.core.character import NAME
from proba.storage import campaigns
from proba.storage.backend import StorageError
from proba.storage.backup import writing_all
from proba.storage.imports import take_in
from proba.storage.shelf import Label, read_shelf, write_shelf
from proba.storage.steps import finish
from proba.ui.action import Action, Context, PageEffects
from proba.ui.context import Route
from proba.ui.shared import jobs
from proba.ui.shared.files import file_name, send_file
from proba.ui.shared.inputs import entered_value
from proba.ui.shared.notices import Notice, inform, offer, warn


class Archive(NamedTuple):
    """The campaign in play, as it was written to a file."""

    file: str = ""
    campaign: Campaign | None = None


@contextmanager
def storing() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise Refusal("no_room" if error.trouble == "full" else "unsaved") from None


def add_campaign(ctx: Context, label: Label) -> None:
    with storing():
        campaigns.add(ctx.env.backend, label, Label(ctx.env.new_id(), ctx.text("campaign.first")))
    ctx.sync()


def open_campaign(ctx: Context, campaign: str, screen: str) -> None:
    """What belongs to the phone, such as its language, goes along."""
    ctx.sync()
    if ctx.store.trouble:
        raise Refusal("unsaved")
    if ctx.get(jobs.Job).work:
        raise Refusal("busy")
    if not ctx.shelf.find(campaign):
        raise Refusal("gone")
    shelf, phone = ctx.shelf._replace(current=campaign), ctx.store.phone
    with storing():
        write_shelf(ctx.env.backend, shelf)
    waits = ctx.store.remote.mark and ctx.text("campaign.table_waits", name=ctx.shelf.in_play.name)
    ctx.open_campaign(shelf)
    ctx.store.update(phone.carried_to)
    ctx.put(Route(screen))  # so that the message outlasts the way there
    inform(ctx, waits or None)


@Action
def create(ctx: Context) -> PageEffects:
    if ctx.store.trouble:
        raise Refusal("unsaved")
    add_campaign(ctx, label := Label(ctx.env.new_id(), ctx.text("campaign.new")))
    open_campaign(ctx, label.id, "campaigns")
    return {"go": "#/campaigns", "focus": "#campaign-name", "select": True, "once": True}


@Action
def change_to(ctx: Context, campaign: str) -> PageEffects:
    open_campaign(ctx, campaign, "characters")
    return {"go": "#/characters", "once": True}


@Action
def rename(ctx: Context) -> None:
    label = ctx.shelf.in_play
    with storing():
        campaigns.relabel(ctx.env.backend, label, label._replace(name=entered_value(ctx, NAME)))
    ctx.sync()


@Action
def export(ctx: Context, to_archive: bool = False) -> PageEffects:
    """The one in play, alone."""

    def work() -> jobs.Work:
        label, campaign = ctx.shelf.in_play, ctx.store.campaign
        name = file_name(ctx, label.name, ".json")
        pieces, _, missing = yield from writing_all(
            [campaigns.part_of(ctx.env.backend, ctx.shelf, label, campaign)]
        )
        warn(ctx, ctx.text("backup.lacks_rows", count=missing) if missing else None)
        if to_archive and not missing:
            ctx.put(Archive(name, campaign))
        return (yield from send_file(name, pieces))

    ctx.sync()
    if ctx.store.trouble in ("blocked", "newer"):
        raise Refusal("unsaved")
    if to_archive and ctx.store.remote.mark:
        raise Refusal("still_seated")
    return jobs.start(ctx, ctx.text("job.exporting"), work())


@Action
def keep(ctx: Context) -> None:
    ctx.put(Archive())


@Action
def archive(ctx: Context) -> PageEffects:
    """The player has said that they have the file. An empty campaign needs none."""
    label, written = ctx.shelf.in_play, ctx.get(Archive).campaign
    ctx.put(Archive())
    ctx.sync()
    phone = ctx.store.phone
    if label != ctx.shelf.in_play or not (phone.campaign == written or is_empty(phone.campaign)):
        raise Refusal("changed_since_file")
    if ctx.store.remote.mark:
        raise Refusal("still_seated")
    with storing():
        campaigns.remove(ctx.env.backend, label)
    ctx.open_campaign(read_shelf(ctx.env.backend))
    ctx.store.update(phone.carried_to)
    ctx.put(Route("settings"))  # so that the message outlasts the way there
    inform(ctx, ctx.text("campaign.removed", name=label.name))
    return {"go": "#/settings", "replace": True, "once": True, "rescue": {"forget": True}}


def is_empty(campaign: Campaign) -> bool:
    return campaign.is_blank and not (campaign.settings or campaign.saved)


@Action
def send_character(ctx: Context, character: str, campaign: str, moves: bool) -> PageEffects:
    """An earlier copy there goes to that campaign's bin, and one who moves goes to this one's."""
    ctx.sync()
    sheet, label, stamp = ctx.campaign.character(character), ctx.shelf.find(campaign), ctx.stamp()
    if not label or label == ctx.shelf.in_play:
        raise Refusal("gone")

    # As an import, so that Undo there tells this version of the sheet from an earlier one.
    arriving = Import(on_its_own(ctx.campaign, sheet), answers={sheet.id: THEIRS}, name=sheet.name)
    store = ctx.store_of(label)
    if finish(take_in(store, stamp, arriving, None)) is not None:
        raise Refusal("no_room")
    if store.trouble:
        raise Refusal("unsaved")
    words = ctx.text(
        "campaign.moved" if moves else "campaign.received", name=sheet.name, campaign=label.name
    )
    offer(ctx, Notice(words, change_to(label.id), ctx.text("campaign.go"), "chevron-right", True))
    if not moves:
        return {"once": True}
    ctx.store.apply(lambda own: sheets.delete_character(own, stamp, sheet.id))
    return {"go": "#/characters", "replace": True, "once": True}
