"""The way in for the relay's news. It is apart from the actions, so no message can run one."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from proba.campaign.refusal import Refusal
from proba.campaign.requests import outgoing
from proba.live import replies
from proba.live.connection import Cause, Connection, RoomState, Status
from proba.live.member import Heard, Outgoing
from proba.live.snapshot import Snapshot
from proba.ui.context import Context, Page, Route
from proba.ui.events import PageEffects, check_types
from proba.ui.live.answers import open_due
from proba.ui.live.call_view import open_calls
from proba.ui.live.catches import catches
from proba.ui.live.keeping import follow_returns, keep_heard, note_heard
from proba.ui.live.landing import follow_scene, land
from proba.ui.live.notes import notes
from proba.ui.live.offers import offers_of, still_passed
from proba.ui.live.room import Seating, change_seat, follow, leave_seat
from proba.ui.live.state import Offering
from proba.ui.live.turn import follow_turn
from proba.ui.play.actions.hits import ask_pad, record_settled
from proba.ui.play.recap import offer_ending
from proba.ui.shared.notices import inform

_BUZZ = [60, 80, 60]


class News(NamedTuple):
    """What static/js/page/relay.js reports."""

    phone: str  # this one, since news may be late for a table that has been left
    epoch: int
    status: Status
    cause: Cause = ""
    leads: bool = False  # this tab is the one that publishes
    is_new_line: bool = False  # a relay has just been reached
    is_tick: bool = False  # a heartbeat is due
    heard: Sequence[Sequence[str | bool]] = ()


def exchange(ctx: Context, news_json: str) -> tuple[list[Outgoing], PageEffects]:
    given = json.loads(news_json)
    check_types(given, News.__annotations__)
    news, before = News(**given), ctx.get(RoomState)
    follow(ctx)
    connection = ctx.get(Seating).connection
    if not connection or not _is_current(connection, news):
        return [], {"quiet": ctx.get(RoomState) == before}
    member, is_connected = connection.member, news.status == "connected"
    if connection.status == "connected" and not is_connected:
        member.presence.lose_everyone()
    elif is_connected and member.presence.listening_since is None:
        member.presence.listening_since = member.presence.count
    is_new_line = news.is_new_line or (news.leads and not member.leads)
    connection.status, connection.cause, member.leads = news.status, news.cause, news.leads
    member.presence.count += news.is_tick
    member.hear(
        (Heard(str(message[0]), str(message[1]), bool(message[2])) for message in news.heard),
        ctx.now,
    )
    # Any tab writes these, as the seat may be gone before the one that leads has heard them.
    farewells, member.farewells = member.farewells, {}
    is_answered = bool(farewells) and _write_answers(ctx, connection, farewells)
    if member.standing in ("ended", "removed"):
        has_ended = member.standing == "ended"
        keep_heard(ctx)
        leave_seat(ctx, says_farewell=has_ended)
        if has_ended:
            offer_ending(ctx, ctx.text("live.was_ended"))
        else:
            inform(ctx, ctx.text("live.removed"))
        return [], {}
    follow(ctx, is_idle=True)
    if not _is_current(connection, news):  # nothing more may go out under the old secret
        return [], {}
    note_heard(ctx, connection)
    snapshots = {phone: peer.snapshot for phone, peer in ctx.get(RoomState).peers.items()}
    is_answered |= member.leads and _write_answers(ctx, connection, snapshots)
    if member.leads and member.standing == "seated":
        is_answered |= follow_scene(ctx) | land(ctx, connection) | follow_returns(ctx, connection)
    is_shown = ctx.get(Route).screen == "history"
    if news.is_tick or is_shown:
        is_answered |= keep_heard(ctx) and is_shown
    if is_answered:
        follow(ctx, is_idle=True)
    body = connection.snapshot_text(ctx.campaign, ctx.store.saved if ctx.store.trouble else None)
    outgoing = (
        member.send(body, is_new_line=is_new_line, is_tick=news.is_tick) if is_connected else []
    )
    if connection.outbox.left_out != before.left_out:
        follow(ctx)
    if member.seat.passed and ctx.get(RoomState) != before and member.leads:
        change_seat(ctx, passed=still_passed(ctx.get(RoomState), _marks(ctx.page())))
        follow(ctx)
    room = ctx.get(RoomState)
    hosting, earlier = room.hosting, before.hosting
    if (hosting.scene, hosting.rules) != (earlier.scene, earlier.rules):
        ctx.put(Offering(ctx.now))
    # An offer that has given way to a roll comes back.
    is_due = news.is_tick and any(not offered.is_passed for offered in offers_of(ctx.page()))
    of_turn = follow_turn(ctx, before)
    is_opened = open_due(ctx)
    is_same = room == before and not (is_due or is_answered or is_opened)
    effects: PageEffects = {"quiet": is_same, "guard": is_opened}
    effects |= of_turn
    is_asked = any(waiting not in before.waiting for waiting in room.waiting)
    if is_asked and ctx.store.phone.preferences.vibrate:
        effects["vibrate"] = _BUZZ
    return outgoing, effects


def _marks(page: Page) -> set[str]:
    """Of all that the player can dismiss."""
    return {*dict(notes(page)), *dict(catches(page)), *open_calls(page)}


def _is_current(connection: Connection, news: News) -> bool:
    return (connection.member.seat.phone, connection.member.seat.epoch) == (news.phone, news.epoch)


def _write_answers(ctx: Context, connection: Connection, snapshots: dict[str, Snapshot]) -> bool:
    """Whether the other phones have said anything new of this one's requests."""
    connection.read(ctx.store.campaign)
    heard = list(replies.news(connection.books, snapshots, connection.member.speakers))
    for entry_id, reply in heard:
        with suppress(Refusal):  # another tab has just deleted its entry
            hear = partial(outgoing.hear, time=ctx.now, entry_id=entry_id, reply=reply)
            ask_pad(ctx, record_settled(ctx, hear))
    if heard:
        follow(ctx, is_idle=True)
    return bool(heard)
