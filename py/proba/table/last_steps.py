"""A game's latest steps, whatever their kind: what Undo and Redo on the GM's table act on."""

from collections.abc import Iterator, Set
from itertools import islice

from proba.table.entries import Entry, FollowUp, Move, NewSession, Note, Nudge, Undo
from proba.table.journal import newest_first
from proba.table.lookup import find_thread
from proba.table.state import Table
from proba.table.thread import Thread, threads_of

_ENTRIES_SEARCHED = 2000


def _newest(table: Table, game: str) -> Iterator[Thread[Entry]]:
    threads = threads_of(islice(newest_first(table.journal), _ENTRIES_SEARCHED))
    return (one for one in threads if one.entry.game == game and not isinstance(one.entry, Note))


def to_undo(table: Table, game: str) -> Thread[Entry] | None:
    """With no fight on, only the move that ended one."""
    for thread in _newest(table, game):
        entry = thread.entry
        if isinstance(entry, NewSession) and entry.is_part and not thread.undone:
            return find_thread(table.journal, entry.step[0])
        is_judged_again = isinstance(entry, FollowUp) and entry.step[0] == entry.parent
        if not (isinstance(entry, Undo | Nudge) or is_judged_again or thread.undone):
            return thread if table.fight(game).is_on or isinstance(entry, Move) else None
    return None


def to_redo(table: Table, game: str) -> Undo | None:
    """The latest undo that holds, if only undos have come since."""
    for thread in _newest(table, game):
        undo = thread.entry
        if not isinstance(undo, Undo):
            break
        if not (undo.reason in ("redo", "corrected") or thread.undone):
            return undo if table.fight(game).is_on or undo.fight else None
    return None


def has_turn_passed(table: Table, game: str, rolls: Set[str]) -> bool:
    """Since the last that came of these rolls."""
    for thread in _newest(table, game):
        entry = thread.entry
        if entry.root in rolls:
            break
        if (
            isinstance(entry, Move)
            and entry.name in ("join", "turn", "round")
            and not thread.undone
        ):
            return True
    return False
