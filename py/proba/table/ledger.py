"""Writes entries into the journal and their changes onto the sheets, as one step."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from proba import registry
from proba.core.character import RIVAL, Character
from proba.core.sheet import TESTED_ATTRIBUTE, Cost, Pool
from proba.table.entries import Change, ConditionChange, Entry, Participant, Roll, Undo
from proba.table.refusal import Refusal
from proba.table.state import Table, find_among


class Recorded(NamedTuple):
    """What a command that writes entries returns."""

    table: Table
    entries: tuple[Entry, ...] = ()


def pools_of(character: Character) -> dict[str, Pool]:
    return registry.game(character.game).sheet.pools(character)


def damage_pool(character: Character) -> Pool | None:
    """The counter that takes damage."""
    return pools_of(character).get(character.damage_counter or "")


def with_condition(character: Character, condition: str, is_on: bool) -> Character:
    """On a quick opponent's sheet, it is set for all the copies."""

    def switched(held: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(sorted({*held, condition} if is_on else {*held} - {condition}))

    changed = character._replace(conditions=switched(character.conditions))
    for copy in (character.copy(int(number)) for number in character.each):
        changed = changed.with_copy(copy._replace(conditions=switched(copy.conditions)))
    return changed


def changes_for(costs: Iterable[Cost], cast: Mapping[str, Participant]) -> tuple[Change, ...]:
    """Charge each cost to whoever has its seat."""
    changes = []
    for seat, pool, by, _ in costs:
        who = cast.get(seat, Participant())
        key = who.attribute if pool == TESTED_ATTRIBUTE else pool
        theirs = seat == RIVAL and not who.name
        change = Change(key or pool, by, who.character, who.name, theirs=theirs, copy=who.copy)
        if who.has_points or by < 0:
            changes.append(change)
    return tuple(changes)


def added_up(changes: Iterable[Change]) -> tuple[Change, ...]:
    """One change for each pool, with what was left after the last."""
    net: dict[object, Change] = {}
    for change in changes:
        key = (_pool_of(change), change.name, change.theirs)
        net[key] = change._replace(by=(net[key].by if key in net else 0) + change.by)
    return tuple(net.values())


def reversal(changes: Iterable[Change]) -> tuple[Change, ...]:
    """The opposite changes. Until they are recorded, `left` is what the pool held before."""
    opposite = added_up(map(_opposite, reversed(list(changes))))
    return tuple(change for change in reversed(opposite) if change.by)


def _opposite(change: Change) -> Change:
    before = None if change.left is None else change.left - change.by - change.borrowed
    return change._replace(by=-change.by, left=before, is_cut=False, borrowed=0)


def applied(table: Table, entries: Iterable[Entry]) -> list[Change]:
    """Their changes, but for those that were made to another version of a sheet."""
    return [
        change
        for entry in entries
        for change in entry.changes
        if table.is_applied(change.character, entry.id)
    ]


def record(table: Table, *entries: Entry, allow_overspend: bool = False) -> Recorded:
    """Refuses if a pool would end below 0; with `allow_overspend`, takes what there is instead.

    A gain stops at the pool's maximum, and the entry keeps what really changed.
    """
    if table.remote.mark or any(map(_bears_on_request, entries)):
        from proba.table.answering import at_live_table

        table, entries = at_live_table(table, entries)
    before, changes = table, applied(table, entries)
    to_come, written = list(changes), []
    excess: Counter[object] = Counter()
    for entry in entries:
        made = []
        for change in entry.changes:
            if table.is_applied(change.character, entry.id):
                del to_come[0]
                # A refund may pass the maximum by as much as a later change here spends again.
                spent_again = -sum(
                    min(later.by, 0) for later in to_come if _pool_of(later) == _pool_of(change)
                )
                table, change, over = _apply(table, change, spent_again, allow_overspend)
                change = change._replace(borrowed=min(excess[_pool_of(change)], max(-change.by, 0)))
                excess[_pool_of(change)] += over - change.borrowed
            made.append(change)
        written.append(replace(entry, changes=tuple(made)))
        for switch in entry.conditions:
            table = _switch(table, entry, switch)
        if entry.fight:
            table = table.with_fight(entry.game, entry.fight.applied(table.fight(entry.game)))
    for change in changes:
        _refuse_debt(before, table, change)
    return Recorded(table._replace(journal=(*table.journal, *written)), tuple(written))


def _bears_on_request(entry: Entry) -> bool:
    return bool(entry.answers or (isinstance(entry, Undo) and entry.reopens))


def with_refunds(recorded: Recorded) -> Recorded:
    """Put on a step's first row what it changed all told, where a part of the step has no row."""
    table, entries = recorded
    at, row = next(((at, one) for at, one in enumerate(entries) if one.is_row), (0, None))
    if isinstance(row, Roll | Undo) and not all(one.is_row for one in entries):
        net = tuple(one for one in added_up(applied(table, entries)) if one.by)
        entries = (*entries[:at], replace(row, refunds=net), *entries[at + 1 :])
    return Recorded(table._replace(journal=table.journal[: -len(entries)] + entries), entries)


def _pool_of(change: Change) -> tuple[str | None, str]:
    return change.individual, change.pool


def _holder(table: Table, who: Change | Participant) -> Character | None:
    """What is in the bin counts, since it may yet be put back. So does a copy past their number."""
    sheet = find_among(table.characters + table.deleted, who.character)
    if not sheet or not who.copy or who.copy == sheet.copies == 1:
        return sheet
    return sheet.copy(who.copy)


def _switch(table: Table, entry: Entry, change: ConditionChange) -> Table:
    character = _holder(table, change.who)
    if not character or not table.is_applied(change.who.character, entry.id):
        return table
    return table.with_character(with_condition(character, change.condition, change.is_on))


def _find_pool(table: Table, change: Change) -> tuple[Character, Pool] | None:
    whole = character = _holder(table, change)
    if not (whole and character):
        return None
    for kind, (part, *_) in ((i.kind, i.characters) for i in table.bin if i.characters):
        if kind in ("attributes", "counters") and part.id == change.character:
            whole = whole.with_traits(kind, part.traits(kind) + whole.traits(kind))
    pool = pools_of(whole).get(change.pool)
    return (character, pool) if pool else None


def _apply(
    table: Table, change: Change, spare_room: int, allow_overspend: bool
) -> tuple[Table, Change, int]:
    """Also returns how much of the spare room it took."""
    holding = _find_pool(table, change)
    if holding is None:
        return table, change._replace(character=None, left=None), 0
    character, pool = holding
    # Points that were over a lowered maximum go back to where they were.
    former = change.left if change.left is not None and pool.attribute is None else 0
    room = max(pool.room, former - pool.amount)
    by = min(
        max(change.by, min(pool.least - pool.amount, 0)) if allow_overspend else change.by,
        room + spare_room,
    )
    points = {**character.points, pool.key: character.points.get(pool.key, 0) + by}
    changed = character._replace(points={key: held for key, held in points.items() if held})
    is_cut = change.left is not None and by < change.by
    made = change._replace(by=by, left=pool.amount + by, is_cut=is_cut)
    made = made._replace(attribute=pool.attribute, counter=pool.counter)
    return table.with_character(changed), made, max(by - room, 0)


def _refuse_debt(before: Table, after: Table, change: Change) -> None:
    was, now = _find_pool(before, change), _find_pool(after, change)
    # A counter may be left below 0 from when it took damage, and Undo may take it back there.
    if was and now and now[1].amount < min(now[1].least, was[1].amount, change.left or 0):
        (character, pool), needed = was, was[1].amount - now[1].amount
        own_name = pool.attribute or pool.counter
        named = {"attribute": own_name} if own_name else {"pool": pool.key}
        named |= {"game": character.game, "name": character.name}
        raise Refusal("not_enough", amount=pool.amount, needed=needed, least=pool.least, **named)
