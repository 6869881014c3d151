"""What play knows of the other phones at a live table. None of it is stored with the table."""

from typing import NamedTuple

from proba.campaign.requests.request import Request
from proba.core.character import Character


class Remote(NamedTuple):
    mark: str = ""  # the audience of public entries; empty away from a live table
    is_secret: bool = False  # the GM rolls in secret
    is_guest: bool = False  # this is a player's phone, whose Table screen runs no fight
    characters: tuple[Character, ...] = ()
    targets: tuple[Character, ...] = ()  # those of them that this phone can attack
    absent: frozenset[str] = frozenset()  # the ids of those whose phone is not connected
    requests: tuple[Request, ...] = ()  # those that wait for this phone

    def find(self, character_id: str | None) -> Character | None:
        return next(
            (character for character in self.characters if character.id == character_id), None
        )

    def request(self, request_id: str) -> Request | None:
        return next((request for request in self.requests if request.id == request_id), None)
