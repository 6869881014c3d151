"""Undo: the entry stays in the journal, and all is as if it had never happened.

Undoing an undo is redo. `replay.py` works out what comes of either.
"""

from collections.abc import Iterator
from itertools import takewhile

from proba.table.entries import Entry, NewSession, Reason, Roll, Stamp, Undo
from proba.table.fight import FightChange
from proba.table.journal import Journal, newest_first
from proba.table.ledger import Recorded, record, reversal
from proba.table.lookup import find_action, find_entry, find_roll, find_thread, group_of
from proba.table.refusal import Refusal
from proba.table.state import Binned, Table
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
            raise Refusal("gone")  # only with its correction
        return _record(table, stamp, reversing)
    if isinstance(entry, Roll) and (correcting := _correcting(table.journal, entry)):
        return _record(table, stamp, [(thread, "reverted"), (correcting, "corrected")])
    if isinstance(entry, Roll) and entry.group:
        return undo_group(table, stamp, entry.group)
    if isinstance(entry, NewSession):
        return _record(table, stamp, [(thread, ""), *_parts_of(table.journal, entry)])
    if isinstance(entry, Roll) and entry.answers:
        return undo_answer(table, stamp, entry.id)
    return _record(table, stamp, [(thread, "")])


def undo_group(table: Table, stamp: Stamp, group: str) -> Recorded:
    members = [one for one in group_of(table.journal, group) if not one.undone]
    if not members:
        raise Refusal("already_undone")
    return _record(table, stamp, [(one, "") for one in reversed(members)])


def undo_answer(table: Table, stamp: Stamp, entry_id: str) -> Recorded:
    """An answer to another phone, corrected or not. A defence takes its damage with it."""
    action, entry = find_action(table.journal, entry_id), find_thread(table.journal, entry_id).entry
    threads = [one for one in action.standing if isinstance(entry, Roll) or one.entry == entry]
    if not threads:
        raise Refusal("already_undone")
    return _record(table, stamp, [(one, "") for one in reversed(threads)])


def undo_of(thread: Thread[Entry], stamp: Stamp, reason: Reason) -> Undo:
    """It names the values that it bears on. Recording it works out what becomes of them."""
    entry = thread.entry
    if thread.undone:
        raise Refusal("already_undone")
    if isinstance(entry, Undo) and not thread.is_untouched:
        raise Refusal("moved_on")
    undone = [entry, *thread.follow_ups, *([] if isinstance(entry, Undo) else thread.nudges)]
    changes = reversal(change for one in undone for change in one.changes)
    edits = (edit._replace(after=edit.before) for one in undone for edit in one.edits)
    return Undo(
        *stamp,
        entry.game,
        parent=entry.root,
        about=tuple(one.id for one in undone),
        reason=reason,
        cast={seat: one.names_only for seat, one in entry.cast.items()},
        changes=tuple(one for one in changes if one.character or one.by),
        edits=tuple(edits),
        fight=FightChange() if any(one.fight for one in undone) else None,
    )


def _record(table: Table, stamp: Stamp, reversing: list[_Reversing]) -> Recorded:
    undos = (undo_of(one, stamp.nth(n), why) for n, (one, why) in enumerate(reversing))
    table, entries = record(table, *undos)
    for root in (find_entry(table.journal, one.root) for one in entries):
        if root and root.answers:
            from proba.table.answers import refuse_second_answer

            refuse_second_answer(table, root)
    back = [edit.after for one in entries for edit in one.edits if not edit.field]
    return Recorded(table._replace(bin=tuple(_without(table.bin, back))), entries)


def _without(items: tuple[Binned, ...], back: list[object]) -> Iterator[Binned]:
    """A trait or saved check that is on its sheet again leaves the bin."""
    for item in items:
        is_part = item.kind in ("attributes", "skills", "counters", "check") and item.characters
        sheet = item.characters[0] if is_part else None
        if not (
            sheet and (*sheet.attributes, *sheet.skills, *sheet.counters, *sheet.saved)[0] in back
        ):
            yield item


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
            if entry.id == f"{one.step[0]}-0":  # the first, so no older chunk need be opened
                break
        elif has_begun and entry.time < one.time:
            break
