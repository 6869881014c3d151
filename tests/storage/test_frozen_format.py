"""The released format, held to samples that the app wrote. `freezing.py` made them."""

import json
import re
import zlib
from binascii import a2b_base64

import pytest
from proba.storage.replies import KeptReplies

from proba.live import wire
from proba.storage.backend import (
    CHUNK_PREFIX,
    DAMAGED_PREFIX,
    FORM_KEY,
    HEAD_KEY,
    LIVE_KEY,
    ORIGIN_KEY,
    PEER_PREFIX,
    REPLIES_KEY,
)
from proba.storage.backup import read_backup, write_backup
from proba.storage.chunks import chunks_of
from proba.storage.document import write_document
from proba.storage.head import HeadWriter
from proba.storage.migrations import VERSION
from proba.storage.packing import Line, lines_of, pack
from proba.storage.records import encode
from proba.storage.store import Store
from proba.table.journal import count_rows, oldest_first
from proba.ui.routes import SCREENS
from tests.fakes import MemoryBackend
from tests.storage.contents import SAMPLES, all_parts, parts_in, read_all
from tests.storage.stored_form import stored_form
from tests.ui.tab import Tab

CURRENT = SAMPLES / f"format_{VERSION}"
PHONES = sorted(
    path.relative_to(SAMPLES).as_posix().removesuffix(".backup.json")
    for path in SAMPLES.glob("format_*/*.backup.json")
)
CURRENT_PHONES = [phone for phone in PHONES if phone.startswith(f"{CURRENT.name}/")]
NOT_WRITTEN = {
    "entry.batch",  # only an entry from format 2 has it
    "draft.rival",  # of a correction or the GM's attack, whose drafts are not stored
    "setup.source=correction",
    "snapshot.has_left",  # that phone is forgotten at once
}


def stored(phone):
    return MemoryBackend(json.loads((SAMPLES / f"{phone}.json").read_bytes()))


def backup(phone):
    return (SAMPLES / f"{phone}.backup.json").read_text("utf-8")


def test_the_stored_form_changes_only_with_the_version():
    """If this fails, add a step to migrations.py, and then run freezing.py. Edit no sample."""
    assert stored_form() == json.loads((CURRENT / "form.json").read_bytes())


def test_the_samples_have_every_key_kind_of_entry_and_field():
    backends = list(map(stored, CURRENT_PHONES))
    used = set(parts_in(list(map(read_all, backends))))
    assert set(all_parts()) - used == NOT_WRITTEN
    keys = {re.sub(r"^(proba:\w+:).*", r"\1", key) for one in backends for key in one.data}
    assert set(stored_form()["keys"].split()) ^ keys == {"proba:probe:"}  # gone within one event


@pytest.mark.parametrize("phone", PHONES)
def test_it_opens_with_no_new_damage_and_holds_what_its_backup_does(phone):
    backend = stored(phone)
    store, restored = Store(backend), read_backup(backup(phone))
    table = store.phone.to_file()
    for chunk in chunks_of(table):
        assert len(oldest_first((chunk,))) == chunk.count
    assert count_rows(table.journal) == count_rows(restored.journal)
    assert oldest_first(table.journal) == oldest_first(restored.journal)
    for part in ("settings", "characters", "saved", "fights"):
        assert getattr(table, part) == getattr(restored, part)
    assert (store.trouble, store.damaged.names) == (None, store.phone.known_damage)
    assert backend.written == []


@pytest.mark.parametrize("phone", PHONES)
def test_every_screen_draws_it(phone):
    tab = Tab(backend=stored(phone))
    for screen in (*SCREENS, *(f"sheet/{one.id}" for one in tab.table.characters)):
        tab.visit(f"#/{screen}")
    store = tab.app.ctx.store
    assert store.damaged.names == store.phone.known_damage


@pytest.mark.parametrize("phone", CURRENT_PHONES)
def test_each_key_would_be_written_again_as_it_is(phone):
    """So nothing was passed over in reading, and nothing is written in another way now."""
    backend = stored(phone)
    found = read_all(backend)
    written = {
        HEAD_KEY: HeadWriter()(found.head),
        FORM_KEY: write_document({"game": found.game, "drafts": encode(found.drafts)}),
    }
    if found.replies:
        written[REPLIES_KEY] = KeptReplies().adding(found.replies).text
    if found.seat:
        written[LIVE_KEY] = write_document(encode(found.seat))
    for peer in found.peers:
        message = wire.read_message(peer.message)
        written[PEER_PREFIX + message.phone] = write_document(peer._asdict())
        snapshot = wire.read_snapshot(message.body)
        assert all(sent.entry for sent in snapshot.entries)
        assert len(snapshot.characters + snapshot.requests + snapshot.entries) == lines_in(message)
    for key, text in written.items():
        assert json.loads(text) == json.loads(backend.data.pop(key)), key

    # Compared unpacked, since another zlib may pack the same text otherwise.
    for chunk in chunks_of(read_all(stored(phone)).head.phone.table):
        lines = [Line.of(entry) for entry in oldest_first((chunk,))]
        assert [json.loads(line.text) for line in lines] == [
            json.loads(line.text) for line in lines_of(chunk)
        ]
        assert pack(lines).contents.summary() == chunk.contents.summary()
        backend.data.pop(CHUNK_PREFIX + chunk.id, None)
    assert all(key.startswith((ORIGIN_KEY, DAMAGED_PREFIX)) for key in backend.data)


def lines_in(message):
    """Those after the snapshot's summary."""
    return zlib.decompress(a2b_base64(message.body)).count(b"\n")


@pytest.mark.parametrize("phone", CURRENT_PHONES)
def test_its_backup_would_be_written_again_as_it_is(phone):
    for table in (Store(stored(phone)).phone.to_file(), read_backup(backup(phone))):
        assert json.loads(write_backup(table)) == json.loads(backup(phone))
