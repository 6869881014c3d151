"""Years of play fit, are looked through without being read, and come back from a backup."""

import json
from collections import Counter
from functools import cache, partial

import pytest

from proba.campaign.characters import traits
from proba.campaign.journal import edits
from proba.campaign.journal.chunks import newest_first, oldest_first
from proba.campaign.journal.entries import Stamp
from proba.campaign.sessions.story import rows_of
from proba.campaign.statistics.summary import summarise
from proba.campaign.statistics.totals import statistics
from proba.campaign.undo import commands
from proba.storage import chunk_text, space
from proba.storage.backend import HEAD_KEY
from proba.storage.backup import LARGEST, MOST_ENTRIES, write_backup
from proba.storage.store import Store
from proba.ui.routes import SCREENS
from tests.fakes import NOW, MemoryBackend
from tests.soak import IS_SOAKING
from tests.storage.stores import clear
from tests.ui.tab import Tab
from tools.years import stored_play, stored_table

SMALL_BROWSER = 2_600_000
played = cache(stored_play)


@pytest.mark.slow
def test_twenty_thousand_varied_rolls_fit_in_a_small_browser_with_a_small_head(seed):
    """A short run plays a fifth of them. Only the chunks and the head's list of them grow."""
    parts = 1 if IS_SOAKING else 5
    stored = stored_play(20_000 // parts, seed=seed)
    references = [item for item in json.loads(stored[HEAD_KEY])["journal"] if type(item) is list]
    head = len(stored[HEAD_KEY]) + (parts - 1) * len(json.dumps(references))
    chunks = sum(len(key) + len(text) for key, text in stored.items() if key != HEAD_KEY)
    assert (head + parts * chunks < SMALL_BROWSER, head < 60_000) == (True, True)
    journal = Store(MemoryBackend(stored)).campaign.journal
    assert parts * sum(statistics(journal).outcomes.values()) > 19_000
    kinds = Counter(entry.kind for entry in newest_first(journal))
    assert (parts * kinds["edit"] > 7000, parts * kinds["answer"] > 2500) == (True, True)


@pytest.mark.slow
def test_the_summaries_add_up_to_what_reading_every_entry_gives(seed):
    journal = Store(MemoryBackend(played(1500, seed=seed))).campaign.journal
    whole, added = summarise(oldest_first(journal)), statistics(journal)
    assert (added.faces, added.outcomes) == (whole.faces, whole.outcomes)


@pytest.mark.slow
@pytest.mark.parametrize(("screen", "most"), [("#/statistics", 10), ("#/history", 130)])
def test_statistics_and_a_filters_first_page_decode_few_entries(seed, monkeypatch, screen, most):
    decoded, decode = [], chunk_text.decode_entry
    chunk_text._decoded.cache_clear()
    monkeypatch.setattr(chunk_text, "decode_entry", lambda node: decoded.append(1) or decode(node))
    tab = Tab(backend=MemoryBackend(played(1500, seed=seed)))
    decoded.clear()
    assert tab.visit(screen).tap("Ödön").in_sight("[data-entry], .card")
    assert len(decoded) <= most


@pytest.fixture
def unpacked(monkeypatch):
    """The chunks whose entries have been unpacked."""
    chunks, unpack = set(), chunk_text.Packed._unpack

    def noting(chunk, part):
        chunks.update([chunk] if part == "lines" else [])
        return unpack(chunk, part)

    monkeypatch.setattr(chunk_text.Packed, "_unpack", noting)
    return chunks


def test_opening_every_screen_rolling_and_undoing_unpack_only_the_newest_chunks(seed, unpacked):
    backend = MemoryBackend(played(1500, seed=seed))
    store = Store(backend)
    reka = store.campaign.characters[0]._replace(points={"luck": 1})  # play may have spent it all
    store.apply(lambda campaign: campaign.with_character(reka))
    unpacked.clear()
    tab = Tab(backend=backend)
    for screen in (*SCREENS, f"sheet/{tab.campaign.characters[0].id}", "characters"):
        tab.visit(f"#/{screen}")
    tab.use("[data-play='Réka']").use("#quick").roll().use("#undo").use("#redo")
    tab.use("#open-result").tap("Correct").roll()
    assert (len(unpacked) <= 15, len(backend.data) > 45) == (True, True)


@pytest.mark.parametrize("is_in_bin", [False, True])
def test_undoing_the_first_change_that_a_value_ever_had_searches_no_further(
    seed, unpacked, is_in_bin
):
    store = Store(MemoryBackend(played(1500, seed=seed)))
    if is_in_bin:
        clear(store)
    before, who = store.campaign, store.campaign.characters[0]
    level = who.skills[0].values["level"] + 1
    raised = partial(
        traits.edit_trait, character_id=who.id, kind="skills", trait_id=who.skills[0].id
    )
    campaign, _ = edits.edit(before, Stamp("edit", NOW), partial(raised, name="level", value=level))
    unpacked.clear()
    assert (
        commands.undo(campaign, Stamp("undo", NOW + 1), "edit").campaign.characters
        == before.characters
    )
    assert len(unpacked) <= 1


@pytest.mark.slow
@pytest.mark.parametrize("limit", ["quota", "entries", "length"])
def test_a_backup_of_the_fullest_storage_restores_exactly(seed, monkeypatch, limit):
    tab = Tab(backend=MemoryBackend(played(1500, seed=seed))).visit("#/characters")
    usage, other = tab.app.ctx.store.usage, MemoryBackend()
    if limit == "quota":
        tab.backend.quota = other.quota = tab.backend.used + 5000
    else:
        monkeypatch.setattr(space, f"MOST_{limit.upper()}", getattr(usage, limit) + 60)
    tab.use("[data-play='Réka']")
    assert any("storage is full" in tab.roll().alerts for _ in range(500))
    for _ in range(10):
        tab.roll()
    assert "storage is full" in tab.alerts
    file = tab.export()
    restored = Tab(backend=other).open_file(file).use("#take-in").reloaded()
    assert restored.export() == file == write_backup(tab.campaign)
    assert restored.visit("#/statistics").text("main") == tab.visit("#/statistics").text("main")


def test_the_limits_of_storage_are_within_those_of_a_backup():
    largest_head = 5 * 2**20
    assert space.MOST_ENTRIES < MOST_ENTRIES
    assert space.MOST_LENGTH + largest_head < LARGEST


def test_long_work_shows_its_progress_and_the_player_can_roll_in_the_middle_of_it(seed):
    tab = Tab(backend=MemoryBackend(played(1500, seed=seed)))
    whole = write_backup(tab.campaign)
    tab.tick, tab.is_paused = 1, True
    tab.visit("#/settings").use("#export")
    assert (tab.text("#alert-job"), tab.later) == ("Making the file…", 0)
    assert "Wait until" in tab.use("#csv-comma").alerts
    for _ in range(5):
        tab.send("shared.proceed")
    assert 0 < float(tab.visit("#/roll").roll().in_sight("#progress")[0]["value"]) < 1
    assert (tab.idle().download["text"], tab.in_sight("#alert-job")) == (whole, [])
    assert len(tab.pieces) > 1

    other = Tab()
    other.tick, other.is_paused = 1, True
    assert other.open_file(whole).text("#alert-job") == "Reading the backup…"
    assert (other.tap("Cancel").later, other.in_sight("#preview")) == (None, [])
    other.open_file(whole).idle().use("#take-in").idle()
    assert write_backup(other.reloaded().campaign) == whole


def test_a_hundred_evenings_at_a_table_of_five_would_fit():
    stored = stored_table(4)
    assert len(list(rows_of(Store(MemoryBackend(stored)).campaign.journal))) >= 4 * 120
    chunks = (len(key) + len(text) for key, text in stored.items() if ":chunk:" in key)
    assert 25 * sum(chunks) < 2_500_000
