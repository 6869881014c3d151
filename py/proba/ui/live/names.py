"""What the phones at a table are called. They go by their characters."""

from proba.live.connection import Company
from proba.markup import Translator


def seat_name(text: Translator, company: Company, phone: str) -> str:
    if phone == company.seat.host:
        return text("live.gm")
    seats = company.hosting.seats
    return text("live.player", number=seats.index(phone) + 1 if phone in seats else "?")


def phone_name(text: Translator, company: Company, phone: str) -> str:
    peer = company.peers.get(phone)
    names = [one.name for one in peer.snapshot.characters] if peer else []
    return ", ".join(names) or seat_name(text, company, phone)
