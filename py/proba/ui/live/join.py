"""The taps that lead to a live table. Until one of them, nothing else of it is loaded."""

import json

from proba.campaign.refusal import Refusal
from proba.live.invitation import Invitation, new_secret
from proba.live.seat import Keys
from proba.ui.action import Action, Context, PageEffects
from proba.ui.live.state import Invited, LiveState
from proba.ui.shared.links import find_link, read_query
from proba.ui.shared.notices import clear_messages, explaining

_LONGEST_PASTED = 100_000
_NEEDS_KEYS: PageEffects = {"needs_keys": True, "quiet": True, "once": True}


def open_invitation(ctx: Context, query: str) -> None:
    ctx.put(Invited())
    with explaining(ctx, "link"):
        if query:
            ctx.put(Invited(Invitation.read(read_query(query))))


@Action
def open_pasted(ctx: Context) -> PageEffects | None:
    link = find_link(ctx.event.value[:_LONGEST_PASTED]) or ""
    if not link.startswith("#/join?"):
        raise Refusal("no_invitation")
    with explaining(ctx, "link"):
        invitation = Invitation.read(read_query(link.partition("?")[2]))
        return {"go": invitation.address, "replace": True}
    return None


@Action
def host(ctx: Context) -> PageEffects:
    from proba.ui.live.room import take_seat

    if not (keys := _keys(ctx)):
        return _NEEDS_KEYS
    take_seat(ctx, Invitation(keys.phone, new_secret()), keys)
    ctx.put(LiveState("invite"))
    return {"top": True, "reveal": ["#live-panel"], "once": True}


@Action
def join(ctx: Context, host: str, key: str, epoch: int) -> PageEffects:
    from proba.ui.live.keeping import keep_heard
    from proba.ui.live.room import keep_seat, take_seat

    invitation = Invitation.read({"host": host, "key": key, "n": str(epoch)})
    if not keep_seat(ctx, invitation):
        if not (keys := _keys(ctx)):
            return _NEEDS_KEYS
        keep_heard(ctx)
        take_seat(ctx, invitation, keys)
    clear_messages(ctx)
    ctx.put(LiveState())
    return {"go": "#/table", "replace": True, "once": True}


@Action
def copy_invitation(ctx: Context) -> PageEffects:
    return {"copy": "#invitation-text"}


def _keys(ctx: Context) -> Keys | None:
    return Keys(**json.loads(ctx.event.value)) if ctx.event.value else None
