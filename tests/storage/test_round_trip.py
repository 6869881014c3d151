"""Today's format: every kind of entry, with every field in use, comes back as it was stored."""

from typing import get_args

import pytest

from proba.campaign.journal import changes
from proba.campaign.journal import entries as e
from proba.campaign.journal.fields import SHEET_FIELDS
from proba.campaign.requests.request import Request
from proba.core.character import Pick
from proba.form.draft import Draft, Setup
from proba.storage.backend import HEAD_KEY
from proba.storage.backup import read_backup, write_backup
from proba.storage.chunk_text import entries_of, newest_lines
from proba.storage.drafts import DraftStore
from proba.storage.store import Store
from tests.fakes import MemoryBackend
from tests.storage.contents import all_parts, parts_in
from tests.storage.every_field import EDITS, ENTRIES, TABLE, WHO
from tests.storage.stores import packed


def every_entry(journal):
    return entries_of(newest_lines(journal))[::-1]


def test_the_entries_here_have_every_kind_and_every_field():
    of_entries = (
        "entry",
        "participant.",
        "change.",
        "field_change.",
        "fight.",
        "fight_change.",
        "combatant.",
        "asking.",
    )
    wanted = {name for name in all_parts() if name.startswith(of_entries)}
    assert wanted - set(parts_in(ENTRIES)) == set()
    assert {type(entry) for entry in ENTRIES} == set(get_args(e.Entry))
    assert {edit.field for edit in EDITS} >= {
        *SHEET_FIELDS,
        changes.PLACE,
        "most",
        "most_luck",
        "damage",
    }


@pytest.mark.parametrize("as_journal", [tuple, packed], ids=["head", "chunk"])
def test_they_come_back_from_storage(as_journal):
    backend = MemoryBackend()
    Store(backend).apply(lambda _: TABLE._replace(journal=as_journal(ENTRIES)))
    store = Store(backend)
    assert (list(backend.data) == [HEAD_KEY]) == (as_journal is tuple)
    assert every_entry(store.campaign.journal) == ENTRIES
    assert (store.campaign._replace(journal=()), store.damaged.names) == (TABLE, ())


def test_they_come_back_from_a_backup_which_is_then_written_the_same():
    file = write_backup(TABLE._replace(journal=tuple(ENTRIES)))
    campaign = read_backup(file)
    assert (every_entry(campaign.journal), campaign._replace(journal=())) == (ENTRIES, TABLE)
    assert write_backup(campaign) == file


def test_a_form_comes_back_with_its_request():
    request = Request("a~1", "a", "attack", "2d6", "reka", WHO, "Kard", "ÜGY", {"light": "dim"})
    keys = frozenset({"light"})
    setup = Setup({"light": "dim"}, keys, keys, "lock", keys, "request", request, WHO, True, keys)
    drafts = {"2d6": Draft("reka", {"reka": Pick("ugy")}, {"skill": 2}, setup, setup, True, setup)}
    backend = MemoryBackend()
    damaged = Store(backend).damaged
    DraftStore(backend, damaged).save("d20", drafts)
    assert (DraftStore(backend, damaged).load(), damaged.names) == (("d20", drafts), ())
