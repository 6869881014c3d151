"""Putting something on the Share screen, and sending it from there."""

from proba import registry
from proba.campaign.journal.lookup import find_roll, find_thread
from proba.campaign.journal.thread import is_roll
from proba.campaign.requests.request import request_for
from proba.campaign.state import Campaign
from proba.campaign.undo.versions import on_its_own
from proba.markup import dotted
from proba.storage.backup import writing_one
from proba.ui.action import Action, Context, PageEffects
from proba.ui.shared import jobs
from proba.ui.shared.files import file_name, send_file
from proba.ui.shared.links import write_fields
from proba.ui.shared.notices import warn
from proba.ui.shared.words import entry_line
from proba.ui.sharing.share_links import pack
from proba.ui.sharing.state import Share


def open_share(ctx: Context, share: Share) -> PageEffects:
    ctx.put(share)
    return {"go": "#/share"}


@Action
def share_result(ctx: Context, entry: str) -> PageEffects:
    thread, text = find_thread(ctx.campaign.journal, entry), ctx.text
    line = entry_line(text, thread.final() if is_roll(thread) else thread.entry)
    undone = text("entry.undone") if thread.undone else None
    return open_share(ctx, Share("result", dotted(line, undone)))


@Action
def hand_over(ctx: Context, entry: str) -> PageEffects:
    final = find_roll(ctx.campaign.journal, entry).final()
    link = write_fields("roll", final.game, request_for(final).fields)
    return open_share(ctx, Share("hand_over", entry_line(ctx.text, final), link))


@Action
def share_character(ctx: Context, character: str) -> PageEffects:
    shared = ctx.campaign.character(character)
    link = pack(on_its_own(ctx.campaign, shared))
    return open_share(ctx, Share("character", shared.name, link, shared.id))


@Action
def share_rules(ctx: Context) -> PageEffects:
    """Defaults are spelled out too, or they would not replace what the other phone has set."""
    settings = {
        game: {
            name: ctx.campaign.settings.get(game, {}).get(name, slot.default)
            for name, slot in registry.game(game).check_class.setting_slots().items()
        }
        for game in registry.PACKAGES
    }
    return open_share(ctx, Share("rules", hash=pack(Campaign(settings))))


@Action
def export_character(ctx: Context, character: str, share: bool = False) -> PageEffects:
    def work() -> jobs.Work:
        sheet = ctx.campaign.character(character)
        pieces, _, missing = yield from writing_one(ctx.campaign, sheet)
        warn(ctx, ctx.text("backup.lacks_rows", count=missing) if missing else None)
        return (yield from send_file(file_name(ctx, sheet.name, ".json"), pieces, share))

    ctx.store.sync()
    return jobs.start(ctx, ctx.text("job.exporting"), work())


@Action
def send(ctx: Context) -> PageEffects:
    """A link goes alone: given text too, Copy on the iOS share sheet may take only the text."""
    share = ctx.get(Share)
    if share.hash:
        return {"share": {"url": ctx.event.device.page + share.hash}}
    return {"share": {"text": share.message}}


@Action
def copy(ctx: Context) -> PageEffects:
    return {"copy": "#share-text"}
