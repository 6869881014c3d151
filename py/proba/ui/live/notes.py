"""What the table has to say of itself: who plays a character, and what a snapshot leaves out."""

from collections.abc import Iterator
from zlib import crc32

from proba.live.connection import RoomState
from proba.live.snapshot import LeftOut
from proba.markup import Call, Translator, dotted
from proba.ui.action import Action, Context, PageEffects
from proba.ui.context import Page
from proba.ui.live.names import phone_name
from proba.ui.live.room import change_seat, connection_of, playing
from proba.ui.live.state import NOTE, Prompt


@Action
def move_character(ctx: Context, character: str, phone: str) -> PageEffects:
    """The tap of the GM, or of the player whose phone has it."""
    seat = connection_of(ctx).member.seat
    if seat.is_host:
        change_seat(ctx, owners={**seat.owners, character: phone})
    else:
        change_seat(ctx, released=(*seat.released, character))
    return {"once": True}


@Action
def play_here(ctx: Context, character: str) -> PageEffects:
    released = connection_of(ctx).member.seat.released
    change_seat(ctx, released=tuple(key for key in released if key != character))
    return {"once": True}


@Action
def pass_note(ctx: Context, mark: str) -> PageEffects:
    change_seat(ctx, passed=(*connection_of(ctx).member.seat.passed, mark))
    return {"once": True}


def notes(page: Page) -> Iterator[tuple[str, Prompt]]:
    """Each with its mark, by which it is known once it has been dismissed."""
    room = page.get(RoomState)
    for about, title, detail, call, label in (*_claims(page), *_left_out(page.text, room)):
        mark = f"{NOTE}-{crc32(ascii(about).encode()):08x}"
        dismiss = None if mark in room.seat.passed else pass_note(mark)
        yield mark, Prompt(NOTE, title, detail, call, label, dismiss)


_Note = tuple[object, str, str, Call | None, str]


def _claims(page: Page) -> Iterator[_Note]:
    text, room = page.text, page.get(RoomState)
    seat = room.seat
    for sheet, phone, owner in room.claims:
        if seat.is_host or (owner == seat.phone and sheet.id not in seat.released):
            title = text("live.claim", name=sheet.name)
            detail = text("live.claim.hint", phone=phone_name(text, room, phone))
            yield (
                (sheet.id, phone),
                title,
                detail,
                move_character(sheet.id, phone),
                text("live.move"),
            )
    for key in dict.fromkeys((playing(page), *room.shown)):
        if (own := page.campaign.find(key)) and not (seat.is_host or room.plays(own.id)):
            title = text("live.elsewhere", name=own.name)
            if own.id in seat.released:
                hint = text("live.elsewhere.moved")
                yield own.id, title, hint, play_here(own.id), text("live.play_here")
            else:
                yield (own.id,), title, text("live.elsewhere.hint"), None, ""


def _left_out(text: Translator, room: RoomState) -> Iterator[_Note]:
    others = {phone: peer.snapshot.summary.left_out for phone, peer in room.peers.items()}
    for phone, left_out in {room.seat.phone: room.left_out, **others}.items():
        if left_out != LeftOut():
            names, requests, has_rolls = left_out
            title = (
                text("live.left_out.own")
                if phone == room.seat.phone
                else text("live.left_out", name=phone_name(text, room, phone))
            )
            detail = dotted(
                ", ".join(names),
                text("live.left_out.requests", count=requests) if requests else None,
                text("live.left_out.rolls") if has_rolls else None,
            )
            yield (phone, names, bool(requests)), title, detail, None, ""
