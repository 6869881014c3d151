"""Undo: the entry stays in the journal, and all is as if it had never happened.

Undoing an undo is redo. `replay.py` works out what comes of either.
"""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from proba.campaign.fight.state import FightChange
from proba.campaign.journal.chunks import Journal, newest_first
from proba.campaign.journal.entries import Entry, NewSession, Reason, Roll, Stamp, Undo
from proba.campaign.journal.ledger import Recorded, record, reversal
from proba.campaign.journal.lookup import find_action, find_entry, find_roll, find_thread, group_of
from proba.campaign.journal.thread import Thread
from proba.campaign.refusal import Refusal
from proba.campaign.state import Binned, Campaign

_Reversing = tuple[Thread[Entry], Reason]


def undo(campaign: Campaign, stamp: Stamp, entry_id: str) -> Recorded:
    """Reverse the step that wrote this entry, with whatever has come of it since."""
    thread = find_thread(campaign.journal, entry_id)
    entry = thread.entry
    if thread.undone:
        raise Refusal("already_undone")
    if isinstance(entry, Undo):
        reversing = list(_undos_of_step(campaign.journal, entry))
        if all(reason == "corrected" for _, reason in reversing):
            raise Refusal("gone")  # only with its correction
        return _record(campaign, stamp, reversing)
    if isinstance(entry, Roll) and (correcting := _correcting(campaign.journal, entry)):
        return _record(campaign, stamp, [(thread, "reverted"), (correcting, "corrected")])
    if isinstance(entry, Roll) and entry.group:
        return undo_group(campaign, stamp, entry.group)
    if isinstance(entry, NewSession):
        return _record(campaign, stamp, [(thread, ""), *_parts_of(campaign.journal, entry)])
    if isinstance(entry, Roll) and entry.answers:
        return undo_answer(campaign, stamp, entry.id)
    return _record(campaign, stamp, [(thread, "")])


def undo_group(campaign: Campaign, stamp: Stamp, group: str) -> Recorded:
    members = [thread for thread in group_of(campaign.journal, group) if not thread.undone]
    if not members:
        raise Refusal("already_undone")
    return _record(campaign, stamp, [(thread, "") for thread in reversed(members)])


def undo_answer(campaign: Campaign, stamp: Stamp, entry_id: str, reason: Reason = "") -> Recorded:
    """An answer to another phone, corrected or not. A defence takes its damage with it."""
    action, entry = (
        find_action(campaign.journal, entry_id),
        find_thread(campaign.journal, entry_id).entry,
    )
    threads = [
        thread for thread in action.standing if isinstance(entry, Roll) or thread.entry == entry
    ]
    if not threads:
        raise Refusal("already_undone")
    reversing: list[_Reversing] = [
        (thread, reason if thread is threads[0] else "withdrawn") for thread in threads
    ]
    return _record(campaign, stamp, reversing[::-1])


def undo_all(campaign: Campaign, stamp: Stamp, newest: Iterable[Thread[Entry]]) -> Recorded:
    """Several steps as one, which one Redo brings back."""
    return _record(campaign, stamp, [(thread, "") for thread in newest])


def undo_of(thread: Thread[Entry], stamp: Stamp, reason: Reason) -> Undo:
    """It names the values that it bears on. Recording it works out what becomes of them."""
    entry = thread.entry
    if thread.undone:
        raise Refusal("already_undone")
    if isinstance(entry, Undo) and not thread.is_untouched:
        raise Refusal("moved_on")
    undone = [entry, *thread.follow_ups, *([] if isinstance(entry, Undo) else thread.nudges)]
    changes = reversal(change for part in undone for change in part.changes)
    edits = (edit._replace(after=edit.before) for part in undone for edit in part.edits)
    return Undo(
        *stamp,
        entry.game,
        parent=entry.root,
        about=tuple(part.id for part in undone),
        reason=reason,
        cast={role: who.names_only for role, who in entry.cast.items()},
        changes=tuple(change for change in changes if change.character or change.by),
        edits=tuple(edits),
        fight=FightChange() if any(part.fight for part in undone) else None,
    )


def _record(campaign: Campaign, stamp: Stamp, reversing: list[_Reversing]) -> Recorded:
    undos = (undo_of(thread, stamp.nth(n), why) for n, (thread, why) in enumerate(reversing))
    campaign, entries = record(campaign, *undos)
    for root in (find_entry(campaign.journal, entry.root) for entry in entries):
        if root and root.answers:
            from proba.campaign.requests.answers import refuse_second_answer

            refuse_second_answer(campaign, root)
    back = [edit.after for entry in entries for edit in entry.edits if not edit.field]
    return Recorded(campaign._replace(bin=tuple(_without(campaign.bin, back))), entries)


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
    for entry in takewhile(lambda later: later.id != session.id, newest_first(journal, session.id)):
        if isinstance(entry, NewSession) and entry.step == session.step:
            yield find_thread(journal, entry.id), ""


def _undos_of_step(journal: Journal, undo: Undo) -> Iterator[_Reversing]:
    """Newest first, so that the points go back in the order that they came."""
    has_begun = False
    for entry in newest_first(journal, undo.step[0]):
        if isinstance(entry, Undo) and entry.step == undo.step:
            has_begun = True
            is_redo = entry.reason != "redo"
            reason: Reason = "corrected" if entry.is_correcting else "redo" if is_redo else ""
            yield find_thread(journal, entry.id), reason
            if entry.id == f"{undo.step[0]}-0":  # the first, so no older chunk need be opened
                break
        elif has_begun and entry.time < undo.time:
            break
