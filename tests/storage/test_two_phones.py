"""Two phones play one character and import each other's backups. No point is made or lost."""

from contextlib import suppress
from random import Random

import pytest

from proba.storage.backup import read_backup, write_backup
from proba.storage.store import Store
from proba.table import Refusal, binning, pools, sheets, undoing
from proba.table.comparing import MINE, THEIRS
from proba.table.journal import oldest_first
from proba.table.ledger import applied
from proba.table.lookup import threads
from tests.fakes import MemoryBackend, example, stamp
from tests.storage.stores import clear, put_back, take_in, undo_import

OPENING = 500


def spend(random, store, other):
    grit = store.table.character("d20").points["grit"] + random.choice([-7, -3, 2, 5])
    store.record(lambda table: pools.set_pool(table, stamp(), "d20", "grit", grit))


def undo(random, store, other):
    for row in random.sample(list(threads(store.table.journal)), bool(store.table.journal)):
        store.record(lambda table, row=row: undoing.undo(table, stamp(), row.entry.id))


def import_the_others(random, store, other):
    if not any(item.journal for item in other.table.bin):  # or the file would lack some changes
        answers = {"d20": random.choice([MINE, THEIRS])}
        take_in(store, read_backup(write_backup(other.table)), answers)


def take_away(random, store, other):
    if (chance := random.random()) < 0.3:
        clear(store)
    elif chance < 0.5:
        store.apply(lambda table: sheets.delete_character(table, stamp(), "d20"))
    elif store.table.last_import:
        undo_import(store)


def bring_back(random, store, other):
    if store.table.bin:
        put_back(store, random.randrange(len(store.table.bin)))


@pytest.mark.parametrize("run", range(20))
def test_a_sheet_holds_exactly_the_changes_that_undo_would_give_back(seed, run):
    random, phones = Random(f"{seed} {run}"), [Store(MemoryBackend()) for _ in range(2)]
    sigrid = example("d20")._replace(points={"grit": OPENING})
    for store in phones:
        store.apply(lambda table: sheets.add_character(table, sigrid))
    steps = [spend, spend, undo, import_the_others, take_away, bring_back, bring_back]
    for _ in range(60):
        store, other = random.sample(phones, 2)
        with suppress(Refusal):
            random.choice(steps)(random, store, other)
        table = store.table
        if sheet := table.find("d20"):
            entries = oldest_first(binning.rolls_in(table) + table.journal)
            assert sheet.points["grit"] == OPENING + sum(one.by for one in applied(table, entries))
