"""The taps that lead to a live table. Until one of them, nothing else of it is loaded."""

import os

from proba.campaign.refusal import Refusal
from proba.live.invitation import KEY_BYTES, Invitation
from proba.ui.action import Action, Context, PageEffects
from proba.ui.live.state import Invited, LiveState
from proba.ui.shared.links import find_link, read_query
from proba.ui.shared.notices import clear_messages, explaining

_LONGEST_PASTED = 100_000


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

    phone = ctx.env.new_id()
    take_seat(ctx, Invitation(phone, os.urandom(KEY_BYTES).hex()), phone)
    ctx.put(LiveState("invite"))
    return {"top": True, "reveal": ["#live-panel"], "once": True}


@Action
def join(ctx: Context, host: str, key: str) -> PageEffects:
    from proba.ui.live.room import take_seat

    clear_messages(ctx)
    take_seat(ctx, Invitation.read({"host": host, "key": key}), ctx.env.new_id())
    ctx.put(LiveState())
    return {"go": "#/table", "replace": True, "once": True}
