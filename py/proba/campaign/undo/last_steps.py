"""A game's latest steps, whatever their kind: what Undo and Redo on the fight screen act on."""

from collections.abc import Iterator, Set
from contextlib import suppress
from itertools import islice, takewhile

from proba.campaign.journal.chunks import newest_first
from proba.campaign.journal.entries import (
    Adjustment,
    Answer,
    Edit,
    Entry,
    FollowUp,
    Move,
    NewSession,
    Note,
    Nudge,
    Roll,
    Undo,
    Version,
)
from proba.campaign.journal.lookup import find_thread
from proba.campaign.journal.thread import Thread, is_roll, threads_of
from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign
from proba.core.character import RIVAL

_ENTRIES_SEARCHED = 2000
_STEPS_IN_TWO_ROUNDS = 200


def _newest(campaign: Campaign, game: str) -> Iterator[Thread[Entry]]:
    threads = threads_of(islice(newest_first(campaign.journal), _ENTRIES_SEARCHED))
    own = {character.id for character in campaign.characters if character.game == game}

    def belongs(entry: Entry) -> bool:  # a rest may span games
        return entry.game == game or any(change.character in own for change in entry.changes)

    return (
        thread
        for thread in threads
        if belongs(thread.entry) and not isinstance(thread.entry, Note | Answer | Version)
    )


def to_undo(campaign: Campaign, game: str) -> Thread[Entry] | None:
    """With no fight on, only the move that ended one."""
    for thread in (_redone(campaign, thread) for thread in _newest(campaign, game)):
        entry = thread.entry
        if isinstance(entry, NewSession) and entry.is_part and not thread.undone:
            return find_thread(campaign.journal, entry.step[0])
        is_judged_again = isinstance(entry, FollowUp) and entry.step[0] == entry.parent
        if not (isinstance(entry, Undo | Nudge) or is_judged_again or thread.undone):
            return thread if campaign.fight(game).is_on or isinstance(entry, Move) else None
    return None


def _redone(campaign: Campaign, thread: Thread[Entry]) -> Thread[Entry]:
    """A redo counts as making its entry again, so that Undo takes back what Redo just did."""
    redo = thread.entry
    if isinstance(redo, Undo) and redo.reason == "redo" and not thread.undone:
        with suppress(Refusal):  # the entry may have gone to the bin
            while isinstance(thread.entry, Undo):
                thread = find_thread(campaign.journal, thread.entry.about[0])
    return thread


def to_redo(campaign: Campaign, game: str) -> Undo | None:
    """The latest undo that holds, if only undos and edits of something else have come since."""
    edited = set[object]()
    for thread in _newest(campaign, game):
        entry = thread.entry
        if isinstance(entry, Edit):
            edited |= set() if thread.undone else _fields(entry)
        elif not isinstance(entry, Undo):
            break
        elif _redoable(thread):
            is_open = campaign.fight(game).is_on or entry.fight
            return entry if is_open and edited.isdisjoint(_fields(entry)) else None
    return None


def _fields(entry: Entry) -> set[object]:
    return {(edit.part, edit.item, edit.field, edit.who.character) for edit in entry.edits}


def on_sheet(campaign: Campaign, sheet_id: str) -> tuple[Thread[Entry] | None, Undo | None]:
    """What Undo and Redo on that sheet act on, while its latest steps are changes by hand."""
    entries = islice(newest_first(campaign.journal, sheet_id, skim=True), _STEPS_IN_TWO_ROUNDS)
    threads = [thread for thread in threads_of(entries) if thread.entry.involves(sheet_id)]
    by_hand = {thread.entry.id for thread in threads if isinstance(thread.entry, Edit | Adjustment)}
    steps = (_redone(campaign, thread) for thread in threads)
    last = next(
        (thread for thread in steps if not (isinstance(thread.entry, Undo) or thread.undone)), None
    )
    undos = takewhile(lambda thread: isinstance(thread.entry, Undo), threads)
    undo = next(filter(None, map(_redoable, undos)), None)
    return (
        last if last and last.entry.id in by_hand else None,
        undo if undo and undo.root in by_hand else None,
    )


def _redoable(thread: Thread[Entry]) -> Undo | None:
    undo = thread.entry
    if isinstance(undo, Undo) and not (undo.reason in ("redo", "corrected") or thread.undone):
        return undo
    return None


def has_turn_passed(campaign: Campaign, game: str, rolls: Set[str]) -> bool:
    """Since the last that came of these rolls."""
    for thread in _newest(campaign, game):
        if thread.entry.root in rolls:
            break
        if _starts_turn(thread):
            return True
    return False


def has_rolled_this_turn(campaign: Campaign, game: str) -> bool:
    """Whether the one on turn has attacked, which in d20 may be the target's roll."""
    who = campaign.fight(game).turn
    steps = takewhile(lambda thread: not _starts_turn(thread), _newest(campaign, game))
    rolls = (thread.entry for thread in filter(is_roll, steps) if not thread.undone)
    return any(RIVAL in roll.cast and roll.at(roll.sides[0]).individual == who for roll in rolls)


def recent_rolls(campaign: Campaign, game: str) -> Iterator[Thread[Roll]]:
    """Those of this round and the last, newest first."""
    this_round = campaign.fight(game).round
    for thread in islice(_newest(campaign, game), _STEPS_IN_TWO_ROUNDS):
        entry = thread.entry
        if is_roll(thread):
            yield thread
        elif isinstance(entry, Move) and entry.fight and not thread.undone:
            before, after = (fight.round for fight in entry.fight)
            if before != after and (after < this_round or not before):
                return


def _starts_turn(thread: Thread[Entry]) -> bool:
    entry = thread.entry
    return isinstance(entry, Move) and entry.name in ("join", "turn", "round") and not thread.undone
