"""Stores with numbered rolls in them."""

from proba.campaign import bin
from proba.campaign.imports import merge
from proba.campaign.journal.chunks import newest_first, oldest_first
from proba.campaign.journal.ledger import record
from proba.storage import imports
from proba.storage.backend import CHUNK_PREFIX
from proba.storage.backup import write_backup
from proba.storage.chunk_text import EntryLine, pack_all
from proba.storage.history_jobs import new_history
from proba.storage.steps import finish
from tests.fakes import entry, stamp


def play(store, numbers):
    for number in numbers:
        store.apply(lambda campaign, number=number: record(campaign, entry(number)).campaign)
    return store


def history(store):
    """The rolls' numbers, oldest first."""
    return [int(roll.id, 16) for roll in but_for_versions(store.campaign).journal]


def but_for_versions(campaign):
    """Without the entries that say which version of a sheet or fight was taken."""
    entries = oldest_first(campaign.journal)
    return campaign._replace(journal=tuple(later for later in entries if later.kind != "version"))


def played(campaign):
    """All that a backup holds, but for those entries."""
    return write_backup(but_for_versions(campaign))


def chunk_keys(backend):
    return [key for key in backend.data if key.startswith(CHUNK_PREFIX)]


def packed(entries):
    return tuple(pack_all(map(EntryLine.of, entries)))


def _now(store):
    """Numbered rolls have a clock of their own, which may be ahead of the stamps'."""
    made, last = stamp(), next(newest_first(store.campaign.journal), None)
    return made._replace(time=max(made.time, last.time + 1)) if last else made


def take_in(store, incoming, answers=None, only=None):
    """Returns the rolls that would fit, if there is no room for all."""
    arriving = merge.Import(incoming, answers=answers or {})
    return finish(imports.take_in(store, _now(store), arriving, only))


def undo_import(store):
    imports.move_to_bin(store, _now(store), store.campaign.last_import.id)


def clear(store):
    made = stamp()
    store.apply(lambda campaign: bin.clear_history(campaign, made))


def put_back(store, at=-1):
    item, made = store.campaign.bin[at], _now(store)
    missing = finish(new_history(store.campaign.journal, item.journal))
    if item.kind in ("rolls", "import"):
        command = merge.put_import_back if item.kind == "import" else bin.put_rolls_back
        store.apply(lambda campaign: command(campaign, made, item, missing))
    else:
        store.apply(lambda campaign: bin.put_back(campaign, made, item.id))


def empty_bin(store):
    ids = [item.id for item in store.campaign.bin]
    store.apply(lambda campaign: bin.delete(campaign, ids), frees=True)
