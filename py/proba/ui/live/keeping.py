"""What outlasts a live table: the other phones' entries, and on the GM's the players' sheets."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from proba.campaign.characters.sheets import add_character
from proba.campaign.journal.entries import RemoteEntry
from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign
from proba.live.connection import Connection, RoomState
from proba.live.public import as_kept
from proba.live.snapshot import Sent
from proba.ui.context import Context
from proba.ui.live.names import seat_name
from proba.ui.live.room import Seating
from proba.ui.play.actions.form import play_as
from proba.ui.shared.notices import inform


class _Heard(NamedTuple):
    sent: Sent
    phone: str
    owner: str
    time: int


class Unwritten(NamedTuple):
    """They are written at the next heartbeat, so that no roll waits for it. Oldest first."""

    entries: Mapping[str, _Heard] = {}


def note_heard(ctx: Context, connection: Connection) -> None:
    """At once, since a later snapshot may have no room for them."""
    room, written = ctx.get(RoomState), connection.member.seat.written
    waiting = ctx.get(Unwritten).entries
    for phone, peer in room.peers.items():
        known = {written.get(phone), *waiting}
        new = list(takewhile(lambda sent: sent.id not in known, peer.snapshot.entries))  # noqa: B023
        owner = seat_name(ctx.text, room, phone) if new else ""
        heard = {sent.id: _Heard(sent, phone, owner, peer.seen[sent.id]) for sent in new[::-1]}
        waiting = {**waiting, **heard}
        if connection.kept:
            for sheet in peer.snapshot.characters:
                connection.kept.keep(sheet, ctx.now)
    ctx.put(Unwritten(waiting))


def keep_heard(ctx: Context) -> bool:
    """Whether there was anything to write."""
    connection, waiting, now = ctx.get(Seating).connection, ctx.get(Unwritten).entries, ctx.now
    if not (connection and waiting) or ctx.store.trouble:
        return False
    ctx.put(Unwritten())
    member = connection.member
    if not member.leads:
        return False
    entries = [
        entry
        for sent, _, owner, time in sorted(waiting.values(), key=lambda heard: heard.time)
        if sent.entry and (entry := as_kept(sent.entry, owner, time, now))
    ]
    ctx.store.apply(partial(_with_entries, entries=entries))
    latest = {heard.phone: entry_id for entry_id, heard in waiting.items()}
    written = {key: last for key, last in member.seat.written.items() if key in member.peers}
    member.change(member.seat._replace(written=written | latest))
    return True


def _with_entries(campaign: Campaign, entries: list[RemoteEntry]) -> Campaign:
    return campaign._replace(journal=(*campaign.journal, *entries))


def follow_returns(ctx: Context, connection: Connection) -> bool:
    """Take a sheet that the GM gives back. The GM's phone sends it until it is shown."""
    member, room = connection.member, ctx.get(RoomState)
    waiting = {
        phone: character
        for phone, character in member.seat.returning.items()
        if phone in member.peers
        and all(sheet.id != character for sheet in member.peers[phone].snapshot.characters)
    }
    member.change(member.seat._replace(returning=waiting))
    sheet = room.hosting.returned.get(member.seat.phone)
    if not sheet or sheet.id in member.seat.shown:
        return False
    with suppress(Refusal):  # this phone has as many characters as it can
        ctx.store.apply(partial(add_character, character=sheet._replace(is_remote=False)))
        play_as(ctx, sheet.game, sheet.id)
        member.change(member.seat._replace(shown=(*member.seat.shown, sheet.id)))
        inform(ctx, ctx.text("live.returned", name=sheet.name))
    return True
