"""The bin: whatever is taken away waits here, and only emptying it is final."""

from collections.abc import Collection
from typing import get_args

from proba.core.character import Character
from proba.table import sheets
from proba.table.commands import change_setting
from proba.table.entries import BaseEntry, Stamp
from proba.table.fight import fight_key
from proba.table.journal import Chunk, Journal, NewHistory, as_runs
from proba.table.refusal import Refusal
from proba.table.state import OWN_TABLE, Binned, Table
from proba.table.versions import with_resumed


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
        return table
    if living:
        table = replace_sheet(table, stamp, sheet)
    else:
        table = sheets.add_character(table, sheet, item.at)
    return with_resumed(table, stamp, [sheet.id], item.time)


def replace_sheet(table: Table, stamp: Stamp, sheet: Character) -> Table:
    """The version that gives way goes to the bin."""
    item = Binned(stamp.id, "replaced", stamp.time, characters=(table.character(sheet.id),))
    return table.with_binned(item).with_character(sheet)


def bin_import(table: Table, stamp: Stamp, import_id: str) -> Table:
    """All that it brought goes to the bin as it is now, and what it replaced comes back."""
    last = table.last_import
    if last is None or last.id != import_id:
        raise Refusal("already_undone")
    brought = tuple(
        one for one in table.journal if isinstance(one, Chunk) and one.origin == last.id
    )
    kept = tuple(
        one for one in table.journal if not isinstance(one, Chunk) or one.origin != last.id
    )
    item = Binned(stamp.id, "import", stamp.time, last.name, journal=brought)
    table = table._replace(journal=kept, last_import=None)
    replaced = {one.characters[0].id: one for one in table.bin if one.id.startswith(f"{last.id}-")}
    for sheet in (one for one in table.characters if one.id in last.taken):
        if former := replaced.get(sheet.id):
            table = without(table, [former.id]).with_character(former.characters[0])
        elif sheet.id in last.swapped:
            continue  # the sheet from before has been put back already, or is gone for good
        else:
            table = table._replace(characters=tuple(c for c in table.characters if c is not sheet))
        item = item._replace(characters=(*item.characters, sheet))
    for game, checks in table.saved.items():
        if added := tuple(one for one in checks if one.id in last.saved):
            item = item._replace(saved={**item.saved, game: added})
            table = sheets.with_saved(table, game, None, tuple(c for c in checks if c not in added))
    fights = {game: fight for game, fight in table.fights.items() if game in last.fights}
    for game, fight in last.fights.items():
        table = table.with_fight(game, fight)
    settings = Table()
    for game, values in last.settings.items():
        for name, value in values.items():
            settings = change_setting(settings, game, name, table.settings.get(game, {}).get(name))
            table = change_setting(table, game, name, value)
    table = table.with_binned(item._replace(settings=settings.settings, fights=fights))
    return with_resumed(table, stamp, [*replaced, *map(fight_key, last.fights)], last.time)
