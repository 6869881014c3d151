"""All that one phone tells the others. It has one author, so a later one replaces it whole."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Annotated, Any, NamedTuple

from proba import registry
from proba.core.character import Character
from proba.core.check import Check
from proba.core.dice import Faces
from proba.core.errors import InvalidCheck
from proba.core.fields import Whole
from proba.core.result import MAIN, OPEN, Result, Tally
from proba.storage.entries import decode_entry
from proba.storage.node import Node
from proba.table import Entry, Roll, Thread
from proba.table.entries import Name
from proba.table.fight import LAST_ROUND
from proba.table.remote import Reply, Request
from proba.table.thread import is_roll, threads_of

MOST_PHONES = 12
MOST_ENTRIES = 50
MOST_REQUESTS = 100
MOST_CHARACTERS = 6
# The one line that is left of each of the GM's sums.
TOTAL = "total"


class Target(NamedTuple):
    """Someone in the GM's fight whose sheet is on the GM's phone."""

    id: str
    game: str
    name: Name
    is_opponent: bool = True


class Turn(NamedTuple):
    round: Annotated[int, Whole(0, LAST_ROUND)] = 0
    who: str = ""
    name: Name = ""


class Hosting(NamedTuple):
    """What the GM's snapshot has besides."""

    seats: tuple[str, ...] = ()  # the players' phones
    freed: tuple[str, ...] = ()  # the latest of those that have lost their seat
    turns: Mapping[str, Turn] = {}  # by game
    targets: tuple[Target, ...] = ()
    fighting: tuple[str, ...] = ()  # the players' characters who are in a fight
    scene: Mapping[str, Mapping[str, Any]] = {}  # by game and field
    rules: Mapping[str, Mapping[str, Any]] = {}


class Summary(NamedTuple):
    """A snapshot's first line."""

    has_left: bool = False
    before: str = ""  # the id of the newest public entry that has no room in it
    answered: tuple[str, ...] = ()  # as in `Table.answered`, of the requests that are on offer
    hosting: Hosting | None = None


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
    summary: Summary = Summary()  # noqa: RUF009 (it is frozen)
    characters: tuple[Character, ...] = ()  # the one that is being played comes first
    requests: tuple[Request, ...] = ()  # oldest first
    entries: tuple[Sent, ...] = ()  # newest first

    def thread(self, sent: Sent) -> Thread[Entry] | None:
        root = sent.values.get("parent", sent.id)
        related = (one for one in self.entries if one is sent or one.values.get("parent") == root)
        threads = threads_of(filter(None, (one.entry for one in related)))
        return next((thread for thread in threads if thread.entry.id == sent.id), None)

    @cached_property
    def answers(self) -> Mapping[str, Reply]:
        """By request, the roll that answers it."""
        rolls = (one for one in self.entries if "answers" in one.values and "check" in one.values)
        threads = filter(is_roll, filter(None, map(self.thread, rolls)))
        replies = ((one.entry.answers, _reply(one)) for one in threads if not one.undone)
        return {request: reply for request, reply in replies if reply}

    @cached_property
    def reopened(self) -> frozenset[str]:
        """The requests to which an answer has been undone."""
        return frozenset(
            str(one.values["reopens"]) for one in self.entries if "reopens" in one.values
        )


def _reply(thread: Thread[Roll]) -> Reply | None:
    """This phone's screens will word it, so only a result that the rules can give is taken."""
    check, result = thread.final().check, thread.final().result
    if check is None or (check.is_defence and result.outcome == OPEN):
        return None
    if [name for name, _ in result.lines] == [TOTAL]:  # the GM's, which has no sum to judge
        bare = Result(result.outcome, (Tally(MAIN, result.lines),))
        return Reply("answered", check, bare) if check.is_defence else None
    judged = _judged(check, result.dice)
    is_paid_for = judged and thread.final() is not thread.thrown
    if judged and is_paid_for:
        judged = replace(judged, outcome=result.outcome, reasons=(), effects=())
    return Reply("answered", check, judged) if judged else None


@lru_cache(maxsize=200)
def _judged(check: Check, dice: Faces) -> Result | None:
    try:
        return registry.game(check.game).resolve(check, dice)
    except InvalidCheck:
        return None
