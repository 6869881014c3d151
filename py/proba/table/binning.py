"""The bin: whatever is taken away waits here, and only emptying it is final."""

from collections.abc import Collection, Mapping
from itertools import takewhile
from typing import get_args

from proba.core.character import Character
from proba.table import sheets
from proba.table.commands import change_setting
from proba.table.entries import BaseEntry, Stamp
from proba.table.journal import Chunk, Journal, NewHistory, as_runs, newest_first
from proba.table.refusal import Refusal
from proba.table.state import OWN_TABLE, Binned, Table


def find_binned(table: Table, item_id: str) -> Binned:
    for item in table.bin:
        if item.id == item_id:
            return item
    raise Refusal("gone")


def without(table: Table, ids: Collection[str]) -> Table:
    """For good. It takes ids, so that it never takes what another tab has put there since."""
    return table._replace(bin=tuple(item for item in table.bin if item.id not in ids))


def clear_history(table: Table, stamp: Stamp) -> Table:
    if not table.journal:
        return table
    item = Binned(stamp.id, "rolls", stamp.time, journal=table.journal)
    return table.with_binned(item)._replace(journal=())


def move_chunk(table: Table, into: Binned, chunk: Chunk, kept: Journal, moved: Journal) -> Table:
    """Put a part of a chunk in the bin, and leave the rest in its place."""
    if chunk not in table.journal:
        raise Refusal("changed_meanwhile")
    at = table.journal.index(chunk)
    table = table._replace(journal=table.journal[:at] + kept + table.journal[at + 1 :])
    return _adding(table, into, moved)


def move_loose(table: Table, into: Binned, ids: Collection[str]) -> Table:
    """Put those of the entries in the bin that are in no chunk."""
    moved = tuple(one for one in table.journal if isinstance(one, BaseEntry) and one.id in ids)
    kept = tuple(one for one in table.journal if isinstance(one, Chunk) or one.id not in ids)
    return _adding(table._replace(journal=kept), into, moved) if moved else table


def _adding(table: Table, into: Binned, moved: Journal) -> Table:
    item = next((one for one in table.bin if one.id == into.id), into)
    return table.with_binned(item._replace(journal=item.journal + moved))


def put_rolls_back(table: Table, stamp: Stamp, item: Binned, missing: NewHistory) -> Table:
    """`missing` is the part of the item's rolls that the journal lacks."""
    refuse_if_changed(table, item, missing)
    merged = as_runs(missing.chunks, stamp.id, keep_origin=True)
    journal = (*table.journal, *merged) if table.journal else missing.chunks
    return without(table, [item.id])._replace(journal=journal)


def refuse_if_changed(table: Table, item: Binned, missing: NewHistory) -> None:
    if find_binned(table, item.id).journal != item.journal or missing.is_stale(table.journal):
        raise Refusal("changed_meanwhile")


def set_own_table(table: Table, stamp: Stamp, game: str, text: str | None) -> Table:
    """The one that it replaces goes to the bin."""
    former = table.settings.get(game, {}).get(OWN_TABLE.name)
    if former and former != text:
        settings = {game: {OWN_TABLE.name: former}}
        table = table.with_binned(Binned(stamp.id, "table", stamp.time, settings=settings))
    return change_setting(table, game, OWN_TABLE.name, text)


def put_back(table: Table, stamp: Stamp, item_id: str) -> Table:
    """A character, a trait, a saved check or the GM's own table."""
    item, table = find_binned(table, item_id), without(table, [item_id])
    for game, values in item.settings.items():
        table = set_own_table(table, stamp, game, values.get(OWN_TABLE.name))
    for game, checks in item.saved.items():
        table = sheets.add_check(table, game, None, checks[0], item.at)
    for sheet in item.characters:
        if item.kind in ("character", "replaced"):
            table = _put_character_back(table, stamp, item, sheet)
        elif not table.find(sheet.id):
            raise Refusal("owner_deleted", name=sheet.name)
        for saved in sheet.saved if item.kind == "check" else ():
            table = sheets.add_check(table, sheet.game, sheet.id, saved, item.at)
        for trait in sheet.traits(item.kind) if item.kind in get_args(sheets.TraitKind) else ():
            there = table.character(sheet.id).traits(item.kind)
            if trait not in there:
                is_taken = any(one.id == trait.id for one in there)
                again = trait._replace(id=item.id) if is_taken else trait
                table = sheets.add_trait(table, sheet.id, item.kind, again, item.at)
    return table


def _put_character_back(table: Table, stamp: Stamp, item: Binned, sheet: Character) -> Table:
    """It changes places with another version of itself, so that it has its history again."""
    living = table.find(sheet.id)
    if living == sheet:
        return table  # nothing tells the two apart
    if living:
        table = table.with_binned(set_aside(table, stamp, living))
    else:
        table = sheets.add_character(with_others_apart(table, stamp, sheet.id), sheet, item.at)
    return as_it_was(table, item, sheet)


def set_aside(table: Table, stamp: Stamp, sheet: Character) -> Binned:
    """A sheet that gives way to another version."""
    item = Binned(stamp.id, "replaced", stamp.time, characters=(sheet,))
    return set_apart(table, stamp, item, sheet.id)


def set_apart(table: Table, stamp: Stamp, item: Binned, character_id: str) -> Binned:
    """From now on, play goes on with another version of that character than the item's."""
    held = {key: ids for key, ids in table.unapplied.items() if key == character_id}
    since = {**item.apart_since, character_id: stamp.time}
    return item._replace(apart_since=since, unapplied={**item.unapplied, **held})


def with_others_apart(table: Table, stamp: Stamp, character_id: str) -> Table:
    """Before a character is added who may be in the bin too."""
    for item in table.bin:
        if any(one.id == character_id for one in item.reached):
            table = table.with_binned(set_apart(table, stamp, item, character_id))
    return table


def with_missed(table: Table, missed: Mapping[str, Collection[str]]) -> Table:
    """Entries have come from another phone, and no sheet that is apart has had their changes."""
    for item in table.bin:
        marks = Table(unapplied=item.unapplied)
        for character_id in item.apart_since.keys() & missed.keys():
            marks = marks.with_unapplied(character_id, missed[character_id], item.unapplied)
        table = table.with_binned(item._replace(unapplied=marks.unapplied))
    return table


def journals_in(table: Table) -> tuple[Journal, ...]:
    return table.journal, *(item.journal for item in table.bin)


def rolls_in(table: Table) -> Journal:
    return tuple(one for item in table.bin for one in item.journal)


def as_it_was(table: Table, item: Binned, sheet: Character) -> Table:
    """Swap a sheet for its version in the bin."""
    missed = {sheet.id: unapplied_of(table, item, sheet.id)}
    return table.with_character(sheet).with_unapplied(sheet.id, (), missed)


def unapplied_of(table: Table, item: Binned, character_id: str) -> str:
    """The ids of the entries whose changes the item's version of that sheet has not had."""
    since = item.apart_since.get(character_id)
    if since is None:
        return table.unapplied.get(character_id, "")
    missed = [
        entry.id
        for journal in journals_in(table)
        for entry in takewhile(
            lambda one: one.time >= since, newest_first(journal, character_id, skim=True)
        )
        if any(change.character == character_id for change in entry.changes)
        or any(change.who.character == character_id for change in entry.conditions)
    ]
    return " ".join([item.unapplied.get(character_id, ""), *missed])
