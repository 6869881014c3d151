"""On the GM's phone: a player's attack on their own phone ends their turn, until it is undone."""

from collections.abc import Iterable
from itertools import islice

from proba.campaign.fight.attacks import TurnEnd
from proba.campaign.fight.moves import turn_ended
from proba.campaign.fight.turns import lineup
from proba.campaign.journal.chunks import newest_first
from proba.campaign.journal.entries import Entry, Move, Stamp
from proba.campaign.journal.ledger import Recorded, record
from proba.campaign.journal.thread import Thread, threads_of
from proba.campaign.state import Campaign
from proba.campaign.undo.commands import undo_of

_ENTRIES_SEARCHED = 200
_MARK = "~turn"


def action_of(entry: Entry) -> str:
    """The id of the player's action that this move counts. Empty for any other entry."""
    action, mark, _ = entry.id.partition(_MARK)
    return action if mark and isinstance(entry, Move) else ""


def _moves(campaign: Campaign) -> dict[str, Thread[Entry]]:
    threads = threads_of(islice(newest_first(campaign.journal), _ENTRIES_SEARCHED))
    return {thread.entry.id: thread for thread in threads if action_of(thread.entry)}


def _move_id(end: TurnEnd) -> str:
    return f"{end.action}{_MARK}{end.redone}"


def follow_turns(campaign: Campaign, stamp: Stamp, ends: Iterable[TurnEnd]) -> Recorded:
    """`ends` are oldest first. One that the GM has undone here is not counted again."""
    moves, written = _moves(campaign), list[Entry]()
    for end in ends:
        own = (thread for thread in moves.values() if action_of(thread.entry) == end.action)
        standing = next((move for move in own if not move.undone), None)
        is_due = _is_waited_for(campaign, end)
        entry: Entry | None = None
        if standing and not end.stands:
            entry = undo_of(standing, stamp.nth(len(written)), "withdrawn")
        elif end.stands and is_due and not (standing or _move_id(end) in moves):
            entry = turn_ended(campaign, stamp._replace(id=_move_id(end)), end.game, end.who)
        if entry:
            campaign, entries = record(campaign, entry)
            written += entries
    return Recorded(campaign, tuple(written))


def overruled(campaign: Campaign, ends: Iterable[TurnEnd]) -> list[str]:
    """The actions among those that stand, although the GM has given the turn back."""
    open_ends = [end for end in ends if end.stands and _is_waited_for(campaign, end)]
    moves = _moves(campaign) if open_ends else {}
    return [end.action for end in open_ends if _move_id(end) in moves]


def is_taken_back(campaign: Campaign, action: str) -> bool:
    """Whether the GM has undone the turn that a player's attack used."""
    moves = (move for move in _moves(campaign).values() if action_of(move.entry) == action)
    return any(move.undone and not move.undone.reason for move in moves)


def _is_waited_for(campaign: Campaign, end: TurnEnd) -> bool:
    now = lineup(campaign, end.game)
    return end.round == now.fight.round_key and end.who in now.waiting
