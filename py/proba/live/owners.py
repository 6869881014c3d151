"""A character is played on one phone. Showing one claims it, and the GM's phone decides."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from proba.core.character import Character
from proba.live.peers import Peer, Presence
from proba.live.seat import Seat

Owners = Mapping[str, str]  # by character: the phone that plays it


class Claim(NamedTuple):
    """A phone shows a character that another one plays."""

    character: Character
    phone: str
    owner: str


def decided(owners: Owners, peers: Mapping[str, Peer], presence: Presence) -> Owners:
    """The first to claim one keeps it, until they give it up or are not connected."""
    claims = [
        (sheet.id, phone) for phone, peer in peers.items() for sheet in peer.snapshot.characters
    ]
    found = {
        character: phone for character, phone in owners.items() if (character, phone) in claims
    }
    for character, phone in claims:
        if presence.is_gone(found.setdefault(character, phone)) and presence.is_here(phone):
            found[character] = phone
    return found


def after_moves(seat: Seat, owners: Owners, peers: Mapping[str, Peer]) -> Seat:
    """A phone stops claiming what has moved from it, or it would take it back at any locked screen.

    That lasts for as long as another phone has the character.
    """
    elsewhere = {character for character, phone in owners.items() if phone != seat.phone}
    lost = [character for character in seat.owned if character in elsewhere]
    elsewhere |= {sheet.id for peer in peers.values() for sheet in peer.snapshot.characters}
    released = tuple(key for key in dict.fromkeys((*seat.released, *lost)) if key in elsewhere)
    owned = (key for key, phone in owners.items() if phone == seat.phone and key not in released)
    return seat._replace(owned=tuple(owned), released=released)


def claims_of(owners: Owners, peers: Mapping[str, Peer]) -> Iterator[Claim]:
    for phone, peer in peers.items():
        for sheet in peer.snapshot.characters:
            if owners.get(sheet.id, phone) != phone:
                yield Claim(sheet, phone, owners[sheet.id])


def without_claims(owners: Owners, phone: str, peer: Peer) -> Peer:
    own = tuple(sheet for sheet in peer.snapshot.characters if owners.get(sheet.id, phone) == phone)
    if len(own) == len(peer.snapshot.characters):
        return peer
    return peer._replace(snapshot=replace(peer.snapshot, characters=own))
