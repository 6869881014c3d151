"""What play knows of the other phones at a live table. None of it is stored with the table."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Protocol

from proba.core.character import Character, Trait
from proba.core.check import Check
from proba.core.result import Result
from proba.table.entries import Amount, Entry, Name, Participant

RequestKind = Literal["call", "attack", "damage"]

_COUNTER = Trait("damage", "", {"most": None})


class Request(NamedTuple):
    """What one phone asks of another."""

    id: str  # the same for as long as it asks for the same
    entry: str  # the id of the sender's entry that it comes from
    kind: RequestKind
    game: str
    to: str  # the id of a character, or of a phone that shows none
    attacker: Participant = Participant()
    skill: Name = ""  # a call's
    attribute: Name = ""
    fields: Mapping[str, Any] = {}  # those of the check that the sender decides
    damage: Amount = 0  # before Protection
    is_protected: bool = True
    after: str = ""  # the attack that has to hit first
    is_withdrawn: bool = False
    is_done: bool = False  # some phone has answered it, so no other is asked

    @property
    def series(self) -> str:
        """The same for a request and its corrections."""
        return self.id.partition("~")[0]


class Reply(NamedTuple):
    """What came of an entry's request: for a call or an attack, the roll that answered it."""

    state: Literal["waiting", "answered", "declined", "void"] = "waiting"  # void: its attack missed
    check: Check | None = None
    result: Result | None = None


class Replies(Protocol):
    def get(self, entry_id: str, /) -> Reply | None: ...


class Remote(NamedTuple):
    mark: str = ""  # the audience of public entries; empty away from a live table
    is_secret: bool = False  # the GM rolls in secret
    is_guest: bool = False  # this is a player's phone, whose Table screen runs no fight
    characters: tuple[Character, ...] = ()
    targets: tuple[Character, ...] = ()  # those of them that this phone can attack
    absent: frozenset[str] = frozenset()  # the ids of those whose phone is not connected
    requests: tuple[Request, ...] = ()  # those that wait for this phone
    replies: Mapping[str, Reply] = {}  # by the entry's id
    kept: Replies | None = None  # the earlier ones, which outlast the table

    def reply_to(self, entry: Entry) -> Reply | None:
        if not entry.has_remote:
            return None
        return self.replies.get(entry.id) or (self.kept.get(entry.id) if self.kept else None)

    def find(self, character_id: str | None) -> Character | None:
        return next((one for one in self.characters if one.id == character_id), None)

    def request(self, request_id: str) -> Request | None:
        return next((one for one in self.requests if one.id == request_id), None)


def stand_in(who: Participant, game: str, is_opponent: bool = False) -> Character:
    """Someone on another phone, of whom only the name is known."""
    sheet = Character(who.individual or "", game, who.name, copies=int(is_opponent))
    return as_remote_taker(sheet)


def as_remote_taker(sheet: Character) -> Character:
    """Damage travels whole, since that phone knows their Protection and their counter."""
    sheet = sheet._replace(counters=(_COUNTER,), damage_counter=_COUNTER.id)
    return sheet._replace(protection=None, is_remote=True)
