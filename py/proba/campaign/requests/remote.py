"""What play knows of the other phones at a live table. None of it is stored with the table."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from proba.campaign.journal.entries import Entry, Roll
from proba.campaign.requests.request import Request
from proba.core.character import Character

Health = Literal["unhurt", "hurt", "down"]


class Turn(NamedTuple):
    """The GM's fight, on a player's phone."""

    key: str  # of the round
    round: int
    waiting: tuple[str, ...]  # those yet to act in it; it is the first one's turn
    following: tuple[str, ...]  # those who act in the next
    torch: int | None
    skipping: tuple[str, ...]  # those who have lost this round


class Remote(NamedTuple):
    mark: str = ""  # the audience of public entries; empty away from a live table
    is_secret: bool = False  # the GM rolls in secret
    is_guest: bool = False  # this is a player's phone, whose Table screen runs no fight
    characters: tuple[Character, ...] = ()
    targets: tuple[Character, ...] = ()  # those of them that this phone can attack
    absent: frozenset[str] = frozenset()  # the ids of those whose phone is not connected
    requests: tuple[Request, ...] = ()  # those that wait for this phone
    turns: Mapping[str, Turn] = {}  # by game
    states: Mapping[str, Health] = {}  # of the GM's opponents
    rules: Mapping[str, Mapping[str, Any]] = {}  # the GM's switches by game, on a player's phone
    session: int = 0  # when the latest one began, which let earlier calls and attacks lapse

    @property
    def is_host(self) -> bool:
        return bool(self.mark) and not self.is_guest

    def mark_for(self, entry: Entry) -> str:
        """Empty if it is a roll whose request has lapsed."""
        return "" if isinstance(entry, Roll) and entry.time < self.session else self.mark

    def find(self, character_id: str | None) -> Character | None:
        return next(
            (character for character in self.characters if character.id == character_id), None
        )

    def request(self, request_id: str) -> Request | None:
        return next((request for request in self.requests if request.id == request_id), None)
