"""Two phones play one character and import each other's backups. No point is made or lost."""

from contextlib import suppress
from random import Random

import pytest

from proba.storage.backup import read_backup, write_backup
from proba.storage.store import Store
from proba.table import Refusal, pools, sheets, undoing
from proba.table.comparing import MINE, THEIRS
from proba.table.entries import Stamp
from proba.table.journal import oldest_first
from tests.fakes import NOW, MemoryBackend, example, stamp
from tests.storage.stores import clear, put_back, take_in, undo_import

OPENING = 500


def apart():
    """Too long after the last for a run."""
    made = stamp()
    return Stamp(made.id, NOW + (made.time - NOW) * 60_000)


def grit(table):
    return table.character("d20").points["grit"]


def spend(random, store, other):
    """Whatever the history holds besides, a step that is undone at once is undone exactly."""
    before, by = grit(store.table), random.choice([-1, 1]) * random.randint(1, 20)
    (made,) = store.record(lambda table: pools.step_pool(table, apart(), "d20", "grit", by))
    undone, (undo,) = undoing.undo(store.table, apart(), made.id)
    assert (grit(undone), grit(undoing.undo(undone, apart(), undo.id).table)) == (
        before,
        before + by,
    )


def undo(random, store, other):
    """It gives back the whole step, or nothing if that was made to another version."""
    steps = [one for one in oldest_first(store.table.journal) if one.kind == "adjust"]
    for entry in random.sample(steps, bool(steps)):
        before = grit(store.table)
        store.record(lambda table, entry=entry: undoing.undo(table, apart(), entry.id))
        assert grit(store.table) in (before, before - entry.changes[0].by)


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
def test_undo_gives_back_its_own_step_or_nothing(seed, run):
    random, phones = Random(f"{seed} {run}"), [Store(MemoryBackend()) for _ in range(2)]
    sigrid = example("d20")._replace(points={"grit": OPENING})
    for store in phones:
        store.apply(lambda table: sheets.add_character(table, sigrid))
    steps = [spend, spend, undo, import_the_others, take_away, bring_back, bring_back]
    for _ in range(60):
        store, other = random.sample(phones, 2)
        with suppress(Refusal):
            random.choice(steps)(random, store, other)
