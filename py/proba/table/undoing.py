"""Undo, which goes back one step and stays in the journal. Undoing an undo is redo."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from proba.table.entries import Change, Entry, NewSession, Reason, Roll, Stamp, Undo
from proba.table.fight import FightChange
from proba.table.journal import Journal, newest_first
from proba.table.ledger import Recorded, applied, record, reversal, with_refunds
from proba.table.lookup import find_entry, find_roll, find_thread, group_of, versions_of
from proba.table.refusal import Refusal
from proba.table.state import Table, fight_key
from proba.table.thread import Thread

_Reversing = tuple[Thread[Entry], Reason]


def undo(table: Table, stamp: Stamp, entry_id: str) -> Recorded:
    """Reverse the step that wrote this entry, with whatever has come of it since."""
    thread = find_thread(table.journal, entry_id)
    entry = thread.entry
    if thread.undone:
        raise Refusal("already_undone")
    if isinstance(entry, Undo):
        reversing = list(_undos_of_step(table.journal, entry))
        if all(reason == "corrected" for _, reason in reversing):
            raise Refusal("gone")  # only with its correction, which has the row
        return _record(table, stamp, reversing)
    if isinstance(entry, Roll) and (correcting := _correcting(table.journal, entry)):
        return _record(table, stamp, [(thread, "reverted"), (correcting, "corrected")])
    if isinstance(entry, Roll) and entry.group:
        return undo_group(table, stamp, entry.group)
    if isinstance(entry, NewSession):
        return _record(table, stamp, [(thread, ""), *_parts_of(table.journal, entry)])
    return _record(table, stamp, [(thread, "")])


def undo_group(table: Table, stamp: Stamp, group: str) -> Recorded:
    members = [one for one in group_of(table.journal, group) if not one.undone]
    if not members:
        raise Refusal("already_undone")
    return _record(table, stamp, [(one, "") for one in reversed(members)])


def undo_of(table: Table, thread: Thread[Entry], stamp: Stamp, reason: Reason) -> Undo:
    entry = thread.entry
    if thread.undone:
        raise Refusal("already_undone")
    if isinstance(entry, Undo) and not thread.is_untouched:
        raise Refusal("moved_on")
    undone = [entry, *thread.follow_ups, *([] if isinstance(entry, Undo) else thread.nudges)]
    if isinstance(entry, Roll) and entry.group:
        # A group's turns are used by its first roll, whatever corrections come and go.
        first = versions_of(table.journal, entry)[0].entry
        undone[0] = replace(entry, fight=None if reason else first.fight)
    if any(one.copies for one in table.characters):
        from proba.table.copies import renumbered

        undone = [renumbered(table, one) for one in undone]
    return Undo(
        *stamp,
        entry.game,
        parent=entry.root,
        about=tuple(one.id for one in undone),
        reason=reason,
        cast={seat: one.names_only for seat, one in entry.cast.items()},
        changes=tuple(_after_undos(table, entry, one) for one in reversal(applied(table, undone))),
        conditions=tuple(
            change.opposite
            for one in reversed(undone)
            for change in one.conditions
            if table.is_applied(change.who.character, one.id)
        ),
        fight=_fight_reversal(table, undone),
        answers=entry.reopens if isinstance(entry, Undo) else "",
        reopens=entry.answers,
        is_minor=entry.is_minor if isinstance(entry, Undo) else not entry.is_row,
    )


def _fight_reversal(table: Table, undone: list[Entry]) -> FightChange | None:
    game = undone[0].game
    now = before = table.fight(game)
    own = (one for one in reversed(undone) if table.is_applied(fight_key(game), one.id))
    for change in (one.fight for one in own if one.fight):
        before = table.with_fight(game, change.opposite.applied(before)).fight(game)
    return FightChange.between(now, before) if before != now else None


def _after_undos(table: Table, entry: Entry, change: Change) -> Change:
    """A part of the entry's reversal, given the older entries that have been undone since."""
    if not change.character or change.left is None:
        return change
    newest = newest_first(table.journal, change.character, skim=True)
    since = list(takewhile(lambda one: one.id != entry.id, newest))
    newer, returned = {entry.root, *(one.id for one in since)}, 0
    for undo in (one for one in since if isinstance(one, Undo) and one.root not in newer):
        for other in applied(table, [undo]):
            if (other.individual, other.pool) == (change.individual, change.pool):
                returned += other.by
                # This gain filled the room that the refund needed, so both would be lost.
                is_in_place = other.is_cut and change.by < 0 and not isinstance(entry, Undo)
                if is_in_place and not find_thread(table.journal, undo.id).undone:
                    raise Refusal("refund_was_cut", name=change.name)
    return change._replace(left=change.left + max(returned, 0))


def _record(table: Table, stamp: Stamp, reversing: list[_Reversing]) -> Recorded:
    undos = (undo_of(table, one, stamp.nth(n), why) for n, (one, why) in enumerate(reversing))
    return with_refunds(record(table, *undos))


def _correcting(journal: Journal, roll: Roll) -> Thread[Entry] | None:
    """The undo that struck out the roll which this one corrects."""
    if not (roll.corrects and find_entry(journal, roll.corrects)):
        return None
    striking = find_roll(journal, roll.corrects).undone
    return find_thread(journal, striking.id) if striking and striking.is_correcting else None


def _parts_of(journal: Journal, session: NewSession) -> Iterator[_Reversing]:
    for entry in takewhile(lambda one: one.id != session.id, newest_first(journal, session.id)):
        if isinstance(entry, NewSession) and entry.step == session.step:
            yield find_thread(journal, entry.id), ""


def _undos_of_step(journal: Journal, one: Undo) -> Iterator[_Reversing]:
    """Newest first, so that the points go back in the order that they came."""
    has_begun = False
    for entry in newest_first(journal, one.step[0]):
        if isinstance(entry, Undo) and entry.step == one.step:
            has_begun = True
            is_redo = entry.reason != "redo"
            reason: Reason = "corrected" if entry.is_correcting else "redo" if is_redo else ""
            yield find_thread(journal, entry.id), reason
        elif has_begun and entry.time < one.time:
            break
