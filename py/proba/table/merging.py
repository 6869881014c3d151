"""Importing another table's characters, settings, fights and history, and undoing that."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from proba.core.character import Character, SavedCheck
from proba.table import binning, merging_fights, sheets
from proba.table.commands import change_setting
from proba.table.comparing import SETTINGS, THEIRS, SettingChange, compare, twins
from proba.table.entries import Stamp
from proba.table.journal import Chunk, NewHistory, as_runs
from proba.table.refusal import Refusal
from proba.table.state import Binned, LastImport, Settings, Table, fight_key


class Import(NamedTuple):
    incoming: Table  # its journal is not looked at: `history` has what counts of it
    history: NewHistory = NewHistory()
    answers: Mapping[str, str] = {}  # to its conflicts
    name: str = ""


def import_table(table: Table, stamp: Stamp, arriving: Import) -> Table:
    incoming, history, _, name = arriving
    if history.is_stale(table.journal):
        raise Refusal("changed_meanwhile")
    before, new = table, compare(table, incoming)
    answers = new.usual_answers | dict(arriving.answers)
    table, taken = _with_characters(table, stamp, arriving._replace(answers=answers))
    wanted = [*new.fights, *(g for g in new.other_fights if answers[fight_key(g)] == THEIRS)]
    twin_ids = twins(before, incoming, answers)
    table, former = merging_fights.take_in(table, incoming, history, twin_ids, wanted)
    table = _with_checks(table, new.saved)
    table, overwritten = _with_settings(table, new.settings if answers[SETTINGS] == THEIRS else [])
    runs = as_runs(history.chunks, stamp.id, keep_origin=False)
    table = table._replace(journal=(*table.journal, *runs))
    if table._replace(unapplied=before.unapplied) == before:
        return before
    saved = tuple(saved.id for _, saved in new.saved)
    swapped = tuple(filter(before.find, taken))
    last = LastImport(stamp.id, taken, swapped, saved, overwritten, name, stamp.time)
    last = last._replace(fights=former.fights, unapplied=former.unapplied)
    return table._replace(last_import=last)


def _with_characters(table: Table, stamp: Stamp, arriving: Import) -> tuple[Table, tuple[str, ...]]:
    """Also returns the ids of the sheets that it added or replaced."""
    incoming, history, answers, _ = arriving
    twin_ids, taken = twins(table, incoming, answers), []
    kept = history.theirs.keys() & {one.id for one in table.characters + table.deleted}
    for number, theirs in enumerate(incoming.characters):
        mine, its_own = table.find(theirs.id), incoming.unapplied.get(theirs.id, "")
        missed = history.mine.get(theirs.id, set())
        if twin := twin_ids.get(theirs.id):
            name = sheets.free_name(theirs.name, table.characters)
            mine, theirs, missed = table.find(twin), theirs._replace(id=twin, name=name), set()
        if mine is None:
            table = binning.with_others_apart(table, stamp, theirs.id)
            table = sheets.add_character(table, theirs)
            taken.append(theirs.id)
        elif mine != theirs and answers.get(theirs.id) == THEIRS:
            aside = binning.set_aside(table, stamp.nth(number), mine)
            table = table.with_binned(aside).with_character(theirs)
            taken.append(theirs.id)
        elif mine != theirs or missed or its_own or theirs.id in table.unapplied:
            continue  # only a sheet that is the same, with no other past, counts as theirs
        kept.discard(theirs.id)
        table = table.with_unapplied(theirs.id, missed, {theirs.id: its_own})
    for character_id in kept:
        table = table.with_unapplied(character_id, history.theirs[character_id], table.unapplied)
    return binning.with_missed(table, history.theirs), tuple(taken)


def _with_checks(table: Table, checks: list[tuple[str, SavedCheck]]) -> Table:
    """A name is changed only for a namesake that was here before, so a restore is exact."""
    before = table.saved
    for game, saved in checks:
        here = table.saved.get(game, ())
        if sheets.free_name(saved.name, before.get(game, ())) != saved.name:
            saved = saved._replace(name=sheets.free_name(saved.name, here))
        table = sheets.with_saved(table, game, None, (*here, saved))
    return table


def _with_settings(table: Table, changes: list[SettingChange]) -> tuple[Table, Settings]:
    """Also returns what it overwrote."""
    overwritten: dict[str, dict[str, Any]] = {}
    for game, name, mine, value in changes:
        overwritten.setdefault(game, {})[name] = mine
        table = change_setting(table, game, name, value)
    return table, overwritten


def undo_import(table: Table, stamp: Stamp, import_id: str) -> Table:
    """All that it brought goes to the bin, as it is now."""
    last = table.last_import
    if last is None or last.id != import_id:
        raise Refusal("already_undone")
    brought = {one for one in table.journal if isinstance(one, Chunk) and one.origin == last.id}
    journal = tuple(one for one in table.journal if isinstance(one, Chunk) and one in brought)
    rest = tuple(one for one in table.journal if not isinstance(one, Chunk) or one not in brought)
    item = Binned(stamp.id, "import", stamp.time, last.name, journal=journal)
    table = table._replace(journal=rest, last_import=None)
    for sheet in (one for one in table.characters if one.id in last.taken):
        table, item = _taking_out(table, stamp, item, sheet, last)
    table, item = merging_fights.take_out(table, stamp, item, last)
    for game, checks in table.saved.items():
        if added := tuple(one for one in checks if one.id in last.saved):
            item = item._replace(saved={**item.saved, game: added})
            table = sheets.with_saved(table, game, None, tuple(c for c in checks if c not in added))
    changes = [
        SettingChange(game, name, table.settings.get(game, {}).get(name), former)
        for game, values in last.settings.items()
        for name, former in values.items()
    ]
    table, _ = _with_settings(table, changes)
    set_now, _ = _with_settings(Table(), [one._replace(theirs=one.mine) for one in changes])
    return table.with_binned(item._replace(settings=set_now.settings))


def _taking_out(
    table: Table, stamp: Stamp, item: Binned, sheet: Character, last: LastImport
) -> tuple[Table, Binned]:
    ours = (one for one in table.bin if one.id.startswith(f"{last.id}-"))
    aside = next((one for one in ours if one.characters[0].id == sheet.id), None)
    if sheet.id in last.swapped and not aside:
        return table, item  # the sheet from before has been put back already, or is gone for good
    item = item._replace(characters=(*item.characters, sheet))
    if aside:
        item = binning.set_apart(table, stamp, item, sheet.id)
        table = binning.without(table, [aside.id])
        return binning.as_it_was(table, aside, aside.characters[0]), item
    return table._replace(characters=tuple(c for c in table.characters if c is not sheet)), item


def redo_import(table: Table, stamp: Stamp, item: Binned, missing: NewHistory) -> Table:
    """`missing` is the part of the item's rolls that the journal lacks."""
    binning.refuse_if_changed(table, item, missing)
    item = binning.find_binned(table, item.id)
    ids = [one.id for one in item.characters]
    unapplied = {one: binning.unapplied_of(table, item, one) for one in ids}
    unapplied |= merging_fights.unapplied_of(table, item)
    incoming = Table(item.settings, item.characters, item.saved, (), unapplied, fights=item.fights)
    answers = dict.fromkeys([SETTINGS, *ids, *map(fight_key, item.fights)], THEIRS)
    # The sheets that are here know already which of these entries they have had.
    arriving = Import(incoming, missing._replace(theirs={}, mine={}), answers, item.name)
    return import_table(binning.without(table, [item.id]), stamp, arriving)


def keep_import(table: Table, import_id: str) -> Table:
    is_last = table.last_import and table.last_import.id == import_id
    return table._replace(last_import=None) if is_last else table
