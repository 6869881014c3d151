"""What the phones at a table are called. They go by their characters."""

from proba.live.connection import RoomState
from proba.markup import Translator


def seat_name(text: Translator, room: RoomState, phone: str) -> str:
    if phone == room.seat.host:
        return text("live.gm")
    seats = room.hosting.seats
    return text("live.player", number=seats.index(phone) + 1 if phone in seats else "?")


def phone_name(text: Translator, room: RoomState, phone: str) -> str:
    peer = room.peers.get(phone)
    names = [character.name for character in peer.snapshot.characters] if peer else []
    return ", ".join(names) or seat_name(text, room, phone)
