"""Commands for mistakes: undo, and judging the same dice again. Both stay in the journal."""

from collections import Counter
from dataclasses import replace
from itertools import chain, islice, repeat, zip_longest
from typing import Any

from proba import registry
from proba.core.dice import Faces, accept_faces
from proba.table.entries import Entry, Participant, Roll, Stamp, Undo
from proba.table.ledger import Recorded, pools_of, record, reversal
from proba.table.refusal import Refusal
from proba.table.rolling import Attempt, take_offer
from proba.table.state import Table
from proba.table.threads import Thread, find_roll, find_thread, is_roll, threads


def undo(table: Table, stamp: Stamp, entry_id: str) -> Recorded:
    """Reverse an entry with the follow-ups after it, or a whole group's rolls with theirs."""
    thread = find_thread(table.journal, entry_id)
    members = [thread]
    if is_roll(thread) and not thread.undone and (group := thread.entry.group):
        members = []
        for other in filter(is_roll, threads(table.journal)):
            if other.entry.group == group and not other.undone:
                members.append(other)
            if other.entry.id == group:
                break
    return record(table, *(_undo_of(one, stamp.nth(number)) for number, one in enumerate(members)))


def _undo_of(thread: Thread[Entry], stamp: Stamp) -> Undo:
    entry, undone = thread.entry, [thread.entry, *thread.follow_ups]
    if thread.undone or isinstance(entry, Undo):
        raise Refusal("already_undone")
    return Undo(
        *stamp,
        entry.game,
        parent=entry.root,
        about=tuple(one.id for one in undone),
        cast={seat: one.names_only for seat, one in entry.cast.items()},
        changes=reversal(change for one in undone for change in one.changes),
    )


def sheets_at(table: Table, roll: Roll) -> Table:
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


def missing_dice(roll: Roll, attempt: Attempt) -> tuple[int, ...]:
    """The dice that the corrected check needs and the roll does not have."""
    wanted = registry.game(roll.game).plan(attempt.check).throws
    kept = zip(wanted, chain(_throws(roll), repeat(())), strict=False)
    return tuple(sides for throw, faces in kept for sides in throw.dice[len(faces) :])


def _throws(roll: Roll) -> tuple[Faces, ...]:
    return roll.throws or tuple(registry.game(roll.game).plan(roll.check).split(roll.result.dice))


def _refuse_added_points(roll: Roll, attempt: Attempt) -> None:
    """Points are declared before the dice are seen, so a correction may only drop them."""
    sheet = registry.game(roll.game).sheet
    added: Counter[tuple[str, str | None, str]] = Counter()
    for sign, (check, cast) in ((+1, attempt), (-1, (roll.check, roll.cast))):
        for cost in sheet.declared(check):
            payer = cast.get(cost.seat, Participant()).character
            added[cost.field, payer, cost.pool] -= sign * cost.by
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
) -> Recorded:
    """Undo a roll and judge its dice by another check. `extra` are the faces that it lacks."""
    thread = find_roll(table.journal, entry_id)
    roll, undoing = thread.entry, replace(_undo_of(thread, stamp.nth(0)), reason="corrected")
    if roll.game != attempt.check.game:
        raise Refusal("gone")
    _refuse_added_points(roll, attempt)
    new_faces = iter(accept_faces(extra, missing_dice(roll, attempt)))
    needs = [len(throw.dice) for throw in registry.game(roll.game).plan(attempt.check).throws]
    faces: Faces = ()
    throws = []
    for need, kept in zip_longest(needs, _throws(roll)):
        # Unused dice are kept, so that correcting twice is no way to get new ones.
        throws.append((*(kept or ()), *islice(new_faces, max((need or 0) - len(kept or ()), 0))))
        faces += throws[-1][: need or 0]
    entry = attempt.entry(stamp, faces, roll.own_dice or (own_dice and bool(extra)))
    correction = replace(entry, corrects=roll.id, throws=tuple(throws), group=roll.group)
    return record(table, undoing, correction)


def amend(table: Table, stamp: Stamp, entry_id: str, **changes: Any) -> Recorded:
    """Correct fields that need no other dice, and take the follow-ups again with their own dice."""
    thread = find_roll(table.journal, entry_id)
    attempt = Attempt(replace(thread.entry.check, **changes), thread.entry.cast)
    table, made = correct(table, stamp, entry_id, attempt, ())
    for number, old in enumerate(thread.follow_ups, 1):
        offer = stamp.id, find_roll(table.journal, stamp.id).version, old.name
        faces = tuple(chain(*old.throws))
        table, more = take_offer(table, stamp.nth(number), *offer, {}, faces, old.own_dice, old.id)
        made += more
    return Recorded(table, made)
