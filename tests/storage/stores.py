"""Stores with numbered rolls in them."""

from proba.storage.backend import CHUNK_PREFIX
from proba.table.journal import oldest_first
from proba.table.ledger import record
from tests.fakes import entry


def play(store, numbers):
    for number in numbers:
        store.apply(lambda table, number=number: record(table, entry(number)).table)
    return store


def history(store):
    """The rolls' numbers, oldest first."""
    return [int(roll.id, 16) for roll in oldest_first(store.table.journal)]


def chunk_keys(backend):
    return [key for key in backend.data if key.startswith(CHUNK_PREFIX)]
