"""All that one phone tells the others. It has one author, so a later one replaces it whole."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from proba.campaign.fight.state import LAST_ROUND, TORCH
from proba.campaign.journal.actions import Action, actions_of
from proba.campaign.journal.changes import Name
from proba.campaign.journal.entries import Answer, Entry
from proba.campaign.requests.remote import Health
from proba.campaign.requests.request import Request
from proba.core.character import Character
from proba.core.errors import InvalidCheck
from proba.core.fields import Text, Whole
from proba.storage.entries import decode_entry
from proba.storage.node import Node

MOST_PHONES = 12
MOST_ENTRIES = 50
MOST_REQUESTS = 100  # at a time; the others follow as those are settled
MOST_REPLIES = 200  # at a time too
MOST_RECEIPTS = 1000
MOST_CHARACTERS = 6
MOST_NAMED = 12  # of those that are left out
# The one line that is left of each of the GM's sums.
TOTAL = "total"

Key = Annotated[str, Text(400)]  # as static/js/page/keys.js writes it


class Target(NamedTuple):
    """Someone in the GM's fight whose sheet is on the GM's phone."""

    id: str
    game: str
    name: Name
    is_opponent: bool = True
    standing: Annotated[int, Whole(-999, 999)] | None = None  # their defence, if they do not roll
    state: Health = "unhurt"


class FightStatus(NamedTuple):
    """It names nobody who is hidden."""

    id: str = ""
    round: Annotated[int, Whole(0, LAST_ROUND)] = 0
    waiting: tuple[str, ...] = ()  # those yet to act in this round; it is the first one's turn
    following: tuple[str, ...] = ()  # those who act in the next
    torch: Annotated[int, TORCH.field] | None = None
    overruled: tuple[str, ...] = ()  # players' attacks after which the GM gave the turn back
    skipping: tuple[str, ...] = ()  # those who have lost this round
    skipping_next: tuple[str, ...] = ()


class Hosting(NamedTuple):
    """What the GM's snapshot has besides."""

    seats: tuple[str, ...] = ()  # the players' phones
    owners: Mapping[str, str] = {}  # by character: the phone that plays it
    fights: Mapping[str, FightStatus] = {}  # by game
    targets: tuple[Target, ...] = ()
    fighting: tuple[str, ...] = ()  # the players' characters who are in a fight
    scene: Mapping[str, Mapping[str, Any]] = {}  # by game and field
    rules: Mapping[str, Mapping[str, Any]] = {}
    returned: Mapping[str, Character] = {}  # by phone: a sheet that it had lost


class LeftOut(NamedTuple):
    """What a snapshot has no room for."""

    names: tuple[Name, ...] = ()  # of characters
    requests: Annotated[int, Whole(0, 10**6)] = 0
    has_rolls: bool = False


class PhoneStatus(NamedTuple):
    """A snapshot's first line."""

    has_left: bool = False
    wants_seat: bool = False  # and so it says nothing else yet
    sealing: Key = ""  # with which a new secret can be sent to it alone
    left_out: LeftOut = LeftOut()
    before: str = ""  # the id of the newest public entry that has no room in it
    hosting: Hosting | None = None
    heard: tuple[str, ...] = ()  # the receipts of the other phones' replies that it has saved


@dataclass(frozen=True)
class Sent:
    """An entry as it travels. Decoding one is slow, so that waits until it is shown."""

    id: str
    time: int  # by its author's clock
    text: str = field(repr=False)
    values: Mapping[str, Any] = field(compare=False, repr=False)

    @cached_property
    def entry(self) -> Entry | None:
        """None if it is of an unknown kind, or damaged."""
        try:
            return decode_entry(Node(self.values))
        except InvalidCheck:
            return None


@dataclass(frozen=True)
class Snapshot:
    summary: PhoneStatus = PhoneStatus()  # noqa: RUF009 (it is frozen)
    characters: tuple[Character, ...] = ()  # the one that is being played comes first
    requests: tuple[Request, ...] = ()  # oldest first
    entries: tuple[Sent, ...] = ()  # newest first
    replies: tuple[Answer, ...] = ()

    @cached_property
    def actions(self) -> list[Action]:
        """Those that its entries show, newest first."""
        found = actions_of(filter(None, (sent.entry for sent in self.entries)))
        return [action for action in found if not action.first.is_minor]
