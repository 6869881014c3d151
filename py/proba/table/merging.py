"""Importing another table's characters, settings, fights and history."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from proba.core.character import SavedCheck
from proba.table import binning, sheets, versions
from proba.table.commands import change_setting
from proba.table.comparing import SETTINGS, THEIRS, SettingChange, compare, twins
from proba.table.entries import Stamp
from proba.table.fight import fight_key
from proba.table.journal import NewHistory, as_runs, has_rows
from proba.table.refusal import Refusal
from proba.table.renaming import renamed_fight
from proba.table.state import Binned, LastImport, Settings, Table
from proba.table.versions import Divergence


class Import(NamedTuple):
    incoming: Table  # its journal is not looked at: `history` has what counts of it
    history: NewHistory = NewHistory()
    answers: Mapping[str, str] = {}  # to its conflicts
    name: str = ""
    apart: Divergence = Divergence()


def import_table(table: Table, stamp: Stamp, arriving: Import) -> Table:
    after = _merged(table, stamp, arriving)
    return versions.with_imported(table, after, arriving.incoming, stamp, arriving.apart)


def _merged(table: Table, stamp: Stamp, arriving: Import) -> Table:
    incoming, history, _, name, _ = arriving
    if history.is_stale(table.journal):
        raise Refusal("changed_meanwhile")
    before, new = table, compare(table, incoming)
    answers = new.usual_answers | dict(arriving.answers)
    table, taken = _with_characters(table, stamp, arriving._replace(answers=answers))
    wanted = [*new.fights, *(g for g in new.other_fights if answers[fight_key(g)] == THEIRS)]
    twin_ids = twins(before, incoming, answers)
    for game in wanted:
        table = table.with_fight(game, renamed_fight(incoming.fight(game), twin_ids))
    table = _with_checks(table, new.saved)
    table, overwritten = _with_settings(table, new.settings if answers[SETTINGS] == THEIRS else [])
    runs = as_runs(history.chunks, stamp.id, keep_origin=False)
    table = table._replace(journal=(*table.journal, *runs))
    if not (before.characters or has_rows(before.journal)):  # a phone that is being restored
        table = table._replace(scenes={**table.scenes, **incoming.scenes})
    if table == before:
        return before
    saved = tuple(saved.id for _, saved in new.saved)
    swapped = tuple(filter(before.find, taken))
    last = LastImport(stamp.id, taken, swapped, saved, overwritten, name, stamp.time)
    former = {game: before.fight(game) for game in wanted}
    return table._replace(last_import=last._replace(fights=former))


def _with_characters(table: Table, stamp: Stamp, arriving: Import) -> tuple[Table, tuple[str, ...]]:
    """Also returns the ids of the sheets that it added or replaced."""
    incoming, answers = arriving.incoming, arriving.answers
    twin_ids, taken = twins(table, incoming, answers), []
    for number, theirs in enumerate(incoming.characters):
        if twin := twin_ids.get(theirs.id):
            theirs = theirs._replace(id=twin, name=sheets.free_name(theirs.name, table.characters))
        if (mine := table.find(theirs.id)) is None:
            table = sheets.add_character(table, theirs)
            taken.append(theirs.id)
        elif mine != theirs and answers.get(theirs.id) == THEIRS:
            table = binning.replace_sheet(table, stamp.nth(number), theirs)
            taken.append(theirs.id)
    return table, tuple(taken)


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


def put_import_back(table: Table, stamp: Stamp, item: Binned, missing: NewHistory) -> Table:
    """From the bin. `missing` is the part of the item's rolls that the journal lacks."""
    binning.refuse_if_changed(table, item, missing)
    item = binning.find_binned(table, item.id)
    incoming = Table(item.settings, item.characters, item.saved, fights=item.fights)
    questions = [SETTINGS, *(one.id for one in item.characters), *map(fight_key, item.fights)]
    arriving = Import(incoming, missing, dict.fromkeys(questions, THEIRS), item.name)
    after = _merged(binning.without(table, [item.id]), stamp, arriving)
    back = [sheet.id for sheet in item.characters if table.find(sheet.id) != sheet]
    back += [fight_key(game) for game, fight in item.fights.items() if table.fight(game) != fight]
    return versions.with_resumed(after, stamp, back, item.time)


def keep_import(table: Table, import_id: str) -> Table:
    is_last = table.last_import and table.last_import.id == import_id
    return table._replace(last_import=None) if is_last else table
