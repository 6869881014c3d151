"""The bin: whatever is taken away waits here, and only emptying it is final."""

from collections.abc import Collection
from itertools import takewhile

from proba.core.character import Character
from proba.table import sheets
from proba.table.entries import BaseEntry, Stamp
from proba.table.journal import Chunk, Journal, NewHistory, as_runs, newest_first
from proba.table.refusal import Refusal
from proba.table.state import Binned, Table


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


def put_back(table: Table, item_id: str) -> Table:
    """A character, a trait or a saved check. Nothing that is there now gives way to it."""
    item, table = find_binned(table, item_id), without(table, [item_id])
    for game, checks in item.saved.items():
        table = sheets.add_check(table, game, None, checks[0], item.at)
    for sheet in item.characters:
        if item.kind in ("character", "replaced"):
            table = _put_character_back(table, item, sheet)
        elif not table.find(sheet.id):
            raise Refusal("owner_deleted", name=sheet.name)
        for saved in sheet.saved if item.kind == "check" else ():
            table = sheets.add_check(table, sheet.game, sheet.id, saved, item.at)
        for trait in sheet.traits(item.kind) if item.kind in ("attributes", "skills") else ():
            there = table.character(sheet.id).traits(item.kind)
            if trait not in there:
                is_taken = any(one.id == trait.id for one in there)
                again = trait._replace(id=item.id) if is_taken else trait
                table = sheets.add_trait(table, sheet.id, item.kind, again, item.at)
    return table


def _put_character_back(table: Table, item: Binned, sheet: Character) -> Table:
    living = table.find(sheet.id)
    if living == sheet:
        return table
    if living:
        name = sheets.free_name(sheet.name, table.characters)
        return sheets.add_character(table, sheet._replace(id=item.id, name=name), item.at)
    table = sheets.add_character(table, sheet, item.at)
    return as_it_was(table, item, sheet) if item.kind == "replaced" else table


def as_it_was(table: Table, item: Binned, sheet: Character) -> Table:
    """Swap a sheet for its version in the bin, which has missed what was played since."""
    missed = changes_since(table, item, sheet.id)
    return table.with_character(sheet).with_unapplied(sheet.id, missed, item.unapplied)


def changes_since(table: Table, item: Binned, character_id: str) -> set[str]:
    """The ids of the entries that have changed that sheet since the item went in the bin."""
    entries = newest_first(table.journal, character_id, skim=True) if item.time else ()
    return {
        entry.id
        for entry in takewhile(lambda one: one.time >= (item.time or 0), entries)
        if any(change.character == character_id for change in entry.changes)
    }
