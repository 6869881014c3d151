"""The released formats, held to samples that the app wrote. `freezing.py` made them."""

import pytest

from proba.campaign.journal.chunks import count_rows, oldest_first
from proba.campaign.journal.lookup import rows
from proba.storage.backend import HEAD_KEY
from proba.storage.backup import read_backup
from proba.storage.chunks import chunks_of
from proba.storage.old_chunks import pack_some
from proba.storage.store import Store
from proba.ui.routes import SCREENS
from tests.storage.contents import SAMPLES, stored
from tests.ui.tab import Tab

PHONES = sorted(
    path.relative_to(SAMPLES).as_posix().removesuffix(".backup.json")
    for path in SAMPLES.glob("format_*/*.backup.json")
)


def backup(phone):
    return (SAMPLES / f"{phone}.backup.json").read_text("utf-8")


@pytest.mark.parametrize("phone", PHONES)
def test_it_opens_with_no_new_damage_and_holds_what_its_backup_does(phone):
    """And besides, the verdicts and refusals that format 3 left out of its backups."""
    backend = stored(phone)
    store, restored = Store(backend), read_backup(backup(phone))
    campaign = store.phone.to_file()
    for chunk in chunks_of(campaign):
        assert len(oldest_first((chunk,))) == chunk.count
    own = [
        entry for entry in oldest_first(campaign.journal) if entry.kind not in ("answer", "decline")
    ]
    assert own == oldest_first(restored.journal)
    for part in ("settings", "characters", "saved", "fights"):
        assert getattr(campaign, part) == getattr(restored, part)
    assert (store.trouble, store.damaged.names) == (None, store.phone.known_damage)
    assert backend.written in ([], [HEAD_KEY])


@pytest.mark.parametrize("phone", PHONES)
def test_packing_it_anew_changes_no_entry_and_counts_a_row_for_each_action(phone):
    backend = stored(phone)
    store = Store(backend)
    before = list(map(oldest_first, store.campaign.journals))
    while pack_some(store):
        pass
    again = Store(backend)
    assert list(map(oldest_first, again.campaign.journals)) == before
    assert count_rows(again.campaign.journal) == len(list(rows(again.campaign.journal)))
    assert count_rows(again.campaign.journal) == count_rows(read_backup(backup(phone)).journal)
    assert (again.usage.has_unpacked, again.damaged.names) == (False, again.phone.known_damage)


@pytest.mark.parametrize("phone", PHONES)
def test_every_screen_draws_it(phone):
    tab = Tab(backend=stored(phone))
    for screen in (*SCREENS, *(f"sheet/{character.id}" for character in tab.campaign.characters)):
        tab.visit(f"#/{screen}")
    store = tab.app.ctx.store
    assert store.damaged.names == store.phone.known_damage
