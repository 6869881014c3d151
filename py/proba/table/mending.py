"""Commands for mistakes: undo, and judging the same dice again. Both stay in the journal."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, islice, repeat, zip_longest
from typing import Any

from proba import registry
from proba.core.dice import Faces, accept_faces
from proba.table.journal import Entry, Stamp, Who
from proba.table.ledger import pools_of, record, reversal
from proba.table.refusal import Refusal
from proba.table.rolling import Attempt, take_offer
from proba.table.state import Table
from proba.table.threads import Thread, find_thread, threads

CORRECTED = "corrected"


def undo(table: Table, stamp: Stamp, entry_id: str) -> Table:
    """Reverse an entry with the follow-ups after it, or a whole group's rolls with theirs."""
    thread = _undoable(table, entry_id)
    members = [thread]
    if group := thread.entry.group:
        members = []
        for other in threads(table.journal):
            if other.entry.group == group and not other.undone:
                members.append(other)
            if other.entry.id == group:
                break
    undos = [_undoing(stamp.nth(number), member) for number, member in enumerate(members)]
    return record(table, *undos)


def _undoable(table: Table, entry_id: str) -> Thread:
    thread = find_thread(table.journal, entry_id)
    if thread.undone or thread.entry.kind == "undo":
        raise Refusal("already_undone")
    return thread


def _undoing(stamp: Stamp, thread: Thread) -> Entry:
    reversed_entries = [thread.entry, *thread.steps]
    return Entry(
        *stamp,
        thread.entry.game,
        "undo",
        cast={seat: Who(*who[:3]) for seat, who in thread.entry.cast.items()},
        changes=reversal(change for entry in reversed_entries for change in entry.changes),
        parent=thread.entry.root,
        about=tuple(entry.id for entry in reversed_entries),
    )


def as_at(table: Table, roll: Entry) -> Table:
    """The table with each attribute that the roll tested at the level that it had then."""
    for who in roll.cast.values():
        character = table.find(who.character)
        pool = pools_of(character).get(who.attribute or "") if character else None
        if character and pool and who.level is not None:
            held = character.points.get(pool.key, 0) + who.level - pool.amount
            table = table.with_character(
                character._replace(points={**character.points, pool.key: held})
            )
    return table


def missing_dice(roll: Entry, attempt: Attempt) -> tuple[int, ...]:
    """The dice that the corrected check needs and the roll does not have."""
    wanted = registry.game(roll.game).plan(attempt.check).throws
    kept = zip(wanted, chain(_throws(roll), repeat(())), strict=False)
    return tuple(sides for throw, faces in kept for sides in throw.dice[len(faces) :])


def _throws(roll: Entry) -> tuple[Faces, ...]:
    assert roll.result
    return roll.throws or tuple(registry.game(roll.game).plan(roll.check).split(roll.result.dice))


def refuse_added_points(roll: Entry, attempt: Attempt) -> None:
    """Points are declared before the dice are seen, so a correction may only drop them."""
    sheet = registry.game(roll.game).sheet
    assert roll.check
    added: Counter[tuple[str, str | None, str]] = Counter()
    for sign, (check, cast) in ((+1, attempt), (-1, (roll.check, roll.cast))):
        for cost in sheet.declared(check):
            added[cost.field, cast.get(cost.seat, Who()).character, cost.pool] -= sign * cost.by
    for (_, _, pool), more in added.items():
        if more > 0 and pool in sheet.points:
            raise Refusal("adds_points", game=roll.game, pool=pool)


def correct(
    table: Table,
    stamp: Stamp,
    entry_id: str,
    attempt: Attempt,
    extra: Faces,
    own_dice: bool = False,
) -> Table:
    """Undo a roll and judge its dice by another check. `extra` are the faces that it lacks."""
    thread = _undoable(table, entry_id)
    roll = thread.entry
    if roll.kind != "roll" or roll.game != attempt.check.game:
        raise Refusal("gone")
    refuse_added_points(roll, attempt)
    new_faces = iter(accept_faces(extra, missing_dice(roll, attempt)))
    needs = [len(throw.dice) for throw in registry.game(roll.game).plan(attempt.check).throws]
    faces: Faces = ()
    throws = []
    for need, kept in zip_longest(needs, _throws(roll)):
        # Dice that fall out of use are kept, so that correcting twice cannot fish for new ones.
        throws.append((*(kept or ()), *islice(new_faces, max((need or 0) - len(kept or ()), 0))))
        faces += throws[-1][: need or 0]
    entry = attempt.entry(stamp, faces, roll.own_dice or (own_dice and bool(extra)))
    return record(
        table,
        _undoing(stamp.nth(0), thread)._replace(text=CORRECTED),
        entry._replace(corrects=roll.id, throws=tuple(throws), group=roll.group),
    )


def amend(table: Table, stamp: Stamp, entry_id: str, changes: Mapping[str, Any]) -> Table:
    """Correct fields that need no other dice, and take the follow-ups again with their own dice."""
    thread = _undoable(table, entry_id)
    roll = thread.entry
    assert roll.check
    table = correct(table, stamp, entry_id, Attempt(replace(roll.check, **changes), roll.cast), ())
    for number, step in enumerate(thread.steps, 1):
        state, faces = find_thread(table.journal, stamp.id).state, tuple(chain(*step.throws))
        table = take_offer(
            table, stamp.nth(number), stamp.id, state, step.text, {}, faces, step.own_dice
        )
        *older, again = table.journal
        assert isinstance(again, Entry)
        table = table._replace(journal=(*older, again._replace(corrects=step.id)))
    return table
