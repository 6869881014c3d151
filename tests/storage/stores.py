"""Stores with numbered rolls in them."""

from proba.storage import importing
from proba.storage.backend import CHUNK_PREFIX
from proba.storage.backup import write_backup
from proba.storage.packing import Line, pack_all
from proba.storage.sorting import new_history
from proba.storage.steps import finish
from proba.table import binning, merging
from proba.table.journal import newest_first, oldest_first
from proba.table.ledger import record
from tests.fakes import entry, stamp


def play(store, numbers):
    for number in numbers:
        store.apply(lambda table, number=number: record(table, entry(number)).table)
    return store


def history(store):
    """The rolls' numbers, oldest first."""
    return [int(roll.id, 16) for roll in but_for_versions(store.table).journal]


def but_for_versions(table):
    """Without the entries that say which version of a sheet or fight was taken."""
    entries = oldest_first(table.journal)
    return table._replace(journal=tuple(one for one in entries if one.kind != "version"))


def played(table):
    """All that a backup holds, but for those entries."""
    return write_backup(but_for_versions(table))


def chunk_keys(backend):
    return [key for key in backend.data if key.startswith(CHUNK_PREFIX)]


def packed(entries):
    return tuple(pack_all(map(Line.of, entries)))


def _now(store):
    """Numbered rolls have a clock of their own, which may be ahead of the stamps'."""
    made, last = stamp(), next(newest_first(store.table.journal), None)
    return made._replace(time=max(made.time, last.time + 1)) if last else made


def take_in(store, incoming, answers=None, only=None):
    """Returns the rolls that would fit, if there is no room for all."""
    arriving = merging.Import(incoming, answers=answers or {})
    return finish(importing.take_in(store, _now(store), arriving, only, is_backup=True))


def undo_import(store):
    finish(importing.move_to_bin(store, _now(store), store.table.last_import.id))


def clear(store):
    made = stamp()
    store.apply(lambda table: binning.clear_history(table, made))


def put_back(store, at=-1):
    item, made = store.table.bin[at], _now(store)
    missing = finish(new_history(store.table.journal, item.journal))
    if item.kind in ("rolls", "import"):
        command = merging.put_import_back if item.kind == "import" else binning.put_rolls_back
        store.apply(lambda table: command(table, made, item, missing))
    else:
        store.apply(lambda table: binning.put_back(table, made, item.id))


def empty_bin(store):
    ids = [item.id for item in store.table.bin]
    store.apply(lambda table: binning.without(table, ids), frees=True)
