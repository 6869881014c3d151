"""The released formats, held to samples that the app wrote. `freezing.py` made them."""

import json
import re

import pytest

from proba.campaign.journal.chunks import count_rows, oldest_first
from proba.campaign.sessions.story import rows_of
from proba.storage.backend import HEAD_KEY
from proba.storage.backup import read_backup, reading, writing_all
from proba.storage.chunk_text import EntryLine, entries_of, lines_of, pack
from proba.storage.chunks import chunks_of
from proba.storage.head import HeadWriter
from proba.storage.migrations import VERSION
from proba.storage.old_chunks import pack_some
from proba.storage.shelf import read_shelf
from proba.storage.steps import finish
from proba.storage.store import Store
from proba.ui.routes import SCREENS
from tests.storage.contents import SAMPLES, all_parts, parts_in, read_all, stored
from tests.storage.stored_form import stored_form
from tests.ui.tab import Tab

PHONES = sorted(
    path.relative_to(SAMPLES).as_posix().removesuffix(".backup.json")
    for path in SAMPLES.glob("format_*/*.backup.json")
)
CURRENT = SAMPLES / f"format_{VERSION}"
CURRENT_PHONES = [phone for phone in PHONES if phone.startswith(f"{CURRENT.name}/")]
# What lasts only for a moment of a live table or of a form. The stored form holds these too.
PASSING = (
    "bookmark.",
    "draft.",
    "setup.",
    "seat.",
    "snapshot.",
    "hosting.",
    "request.",
    "fight_status.",
    "target.",
)


def backup(phone):
    return (SAMPLES / f"{phone}.backup.json").read_text("utf-8")


def in_play(backend):
    shelf = read_shelf(backend)
    return Store(shelf.backend_of(backend, shelf.in_play))


def test_the_stored_form_changes_only_with_the_version():
    """If this fails, add a step to migrations.py, and then run freezing.py. Edit no sample."""
    assert stored_form() == json.loads((CURRENT / "form.json").read_bytes())


def test_the_samples_have_every_key_and_every_field_of_a_campaign():
    backends = list(map(stored, CURRENT_PHONES))
    unused = set(all_parts()) - set(parts_in(list(map(read_all, backends))))
    assert {name for name in unused if not name.startswith(PASSING)} == set()
    keys = {re.sub(r"^(proba:\w+:).*", r"\1", key) for backend in backends for key in backend.data}
    never = {"proba:probe:", "proba:replies", "proba:origin"}  # one event's, format 3's, main.py's
    assert set(stored_form()["keys"].split()) ^ keys == never


@pytest.mark.parametrize("phone", CURRENT_PHONES)
def test_its_head_chunks_and_backup_would_be_written_again_as_they_are(phone):
    """So nothing was passed over in reading, and nothing is written in another way now."""
    backend = stored(phone)
    head = read_all(backend).head
    assert json.loads(HeadWriter()(head)) == json.loads(backend.get(HEAD_KEY))
    for chunk in chunks_of(head.phone.campaign):
        lines = [EntryLine.of(entry) for entry in entries_of(lines_of(chunk))]
        assert [line.text for line in lines] == [line.text for line in lines_of(chunk)]
        assert pack(lines).contents.summary() == chunk.contents.summary()
    written = finish(writing_all(finish(reading(backup(phone)))))
    assert json.loads("".join(written.pieces)) == json.loads(backup(phone))


@pytest.mark.parametrize(
    "link", sorted(SAMPLES.glob("format_*/link.txt")), ids=lambda path: path.parent.name
)
def test_a_link_opens(link):
    address = "#" + link.read_text("utf-8").strip().partition("#")[2]
    assert Tab().visit(address).use("#take-in").campaign.characters


@pytest.mark.parametrize("phone", PHONES)
def test_it_opens_with_no_new_damage_and_holds_what_its_backup_does(phone):
    """And besides, the verdicts and refusals that format 3 left out of its backups."""
    backend = stored(phone)
    store, restored = in_play(backend), read_backup(backup(phone))
    campaign = store.phone.to_file()
    for chunk in chunks_of(campaign):
        assert len(entries_of(lines_of(chunk))) == chunk.count
    lacking = () if phone in CURRENT_PHONES else ("answer", "decline")
    own = [entry for entry in oldest_first(campaign.journal) if entry.kind not in lacking]
    assert own == oldest_first(restored.journal)
    for part in ("settings", "characters", "saved", "fights"):
        assert getattr(campaign, part) == getattr(restored, part)
    assert (store.trouble, store.damaged.names) == (None, store.phone.known_damage)
    assert backend.written in ([], [HEAD_KEY])


# The entries of `every_field` were never played, and some follow one that is not there.
@pytest.mark.parametrize("phone", [phone for phone in PHONES if "every_field" not in phone])
def test_packing_it_anew_changes_no_entry_and_counts_a_row_for_each_action(phone):
    backend = stored(phone)
    store = in_play(backend)
    before = list(map(oldest_first, store.campaign.journals))
    while pack_some(store):
        pass
    again = in_play(backend)
    assert list(map(oldest_first, again.campaign.journals)) == before
    assert count_rows(again.campaign.journal) == len(list(rows_of(again.campaign.journal)))
    assert count_rows(again.campaign.journal) == count_rows(read_backup(backup(phone)).journal)
    assert (again.usage.has_unpacked, again.damaged.names) == (False, again.phone.known_damage)


@pytest.mark.parametrize("phone", PHONES)
def test_every_screen_draws_it(phone):
    tab = Tab(backend=stored(phone))
    for screen in (*SCREENS, *(f"sheet/{character.id}" for character in tab.campaign.characters)):
        tab.visit(f"#/{screen}")
    store = tab.app.ctx.store
    assert store.damaged.names == store.phone.known_damage
