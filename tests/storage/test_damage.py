import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proba.campaign.journal.chunks import oldest_first
from proba.campaign.statistics.totals import statistics
from proba.storage.backend import DAMAGED_PREFIX, FORM_KEY, HEAD_KEY
from proba.storage.chunk_text import EntryLine, pack
from proba.storage.store import Store
from tests.evening import evening
from tests.fakes import MemoryBackend, entry
from tests.soak import times
from tests.storage.mutations import damaged
from tests.storage.stores import chunk_keys, history, play
from tests.ui.tab import Tab


def copies(backend):
    return [text for key, text in backend.data.items() if key.startswith(DAMAGED_PREFIX)]


def ids(store):
    return [entry.id for entry in oldest_first(store.campaign.journal)]


@pytest.mark.parametrize(
    "text", ['{"version":2,"jour', "", "[]", "null", "{}", "[" * 100_000, "9" * 9000], ids=len
)
def test_a_damaged_head_is_copied_aside_before_it_is_replaced(text):
    backend = MemoryBackend({HEAD_KEY: text})
    assert play(Store(backend), [0]).damaged.names
    assert (copies(backend), history(Store(backend))) == ([text], [0])


def test_a_damaged_head_stays_in_place_until_a_copy_fits_or_the_player_gives_it_up():
    backend = MemoryBackend({HEAD_KEY: "[]"})
    backend.refuses = lambda key: key != HEAD_KEY
    store = play(Store(backend), [0])
    assert (store.trouble, backend.data) == ("full", {HEAD_KEY: "[]"})
    assert list(map(store.damaged.original, store.damaged.names)) == ["[]"]
    store.damaged.delete_all()
    store.sync()
    assert (store.trouble, history(Store(backend))) == (None, [0])


def test_one_bad_entry_in_the_head_costs_only_itself():
    backend = MemoryBackend()
    play(Store(backend), range(60))
    content = json.loads(backend.data[HEAD_KEY])
    content["journal"][-2]["result"]["tallies"][0]["faces"] = [3, "four"]
    backend.data[HEAD_KEY] = json.dumps(content)
    assert history(Store(backend)) == [n for n in range(60) if n != 58]
    assert copies(backend) == [json.dumps(content)]


def test_one_bad_entry_in_a_chunk_costs_only_itself():
    lines = [EntryLine.of(entry(number)) for number in range(3)]
    lines[1].text = lines[1].text.replace("[3,4]", '[3,"four"]')
    backend = MemoryBackend()
    Store(backend).apply(lambda campaign: campaign._replace(journal=(pack(lines),)))
    assert (history(Store(backend)), len(copies(backend))) == ([0, 2], 1)


def test_a_ruined_or_missing_chunk_costs_only_its_own_rolls():
    backend = MemoryBackend()
    play(Store(backend), range(220))
    _, ruined, missing, _ = chunk_keys(backend)
    backend.data[ruined] = "{"
    del backend.data[missing]
    store = Store(backend)
    assert (history(store), len(store.damaged.names)) == ([*range(50), *range(150, 220)], 2)
    assert len(Store(backend).damaged.names) == 2


@pytest.mark.slow
def test_a_changed_character_anywhere_in_a_chunk_costs_that_chunk_at_most_and_is_noticed():
    stored = MemoryBackend()
    play(Store(stored), range(120))
    key = chunk_keys(stored)[0]
    text, whole = stored.data[key], [*map(entry, range(120))]
    for at in range(13, len(text) - 8, 11):
        scribbled = text[:at] + ("B" if text[at] == "A" else "A") + text[at + 1 :]
        store = Store(MemoryBackend(stored.data | {key: scribbled}))
        rolls = sum(statistics(store.campaign.journal).outcomes.values())
        found = oldest_first(store.campaign.journal)
        assert found in (whole[50:], whole)
        assert store.damaged.names or (len(found), rolls) == (120, 120), at


@pytest.mark.parametrize("head", ["nonsense", None])
def test_the_chunks_of_a_lost_head_are_found_again(head):
    backend = MemoryBackend()
    play(Store(backend), range(120))
    backend.data = {key: text for key, text in (backend.data | {HEAD_KEY: head}).items() if text}
    assert history(Store(backend)) == list(range(100))


@pytest.mark.slow
def test_a_head_cut_anywhere_keeps_every_whole_character_and_entry_before_the_cut():
    stored = evening().data
    text, whole = stored[HEAD_KEY], Store(evening())
    entries = oldest_first(whole.campaign.journal)
    starts = [text.find(f'{{"id":"{item.id}"') for item in (*whole.campaign.characters, *entries)]
    for length in range(0, len(text), 37):
        store = Store(MemoryBackend({**stored, HEAD_KEY: text[:length]}))
        begun = sum(start < length for start in starts)
        assert len(store.campaign.characters) + len(ids(store)) >= begun - 1, length
        assert all(found in entries for found in oldest_first(store.campaign.journal)), length


def test_what_follows_a_scribble_is_recovered_too():
    backend, whole = evening(), Store(evening())
    backend.data[HEAD_KEY] = backend.data[HEAD_KEY].replace('{"version"', '{"ver\\0sion":::', 1)
    store = Store(backend)
    assert (store.campaign.characters, store.campaign.settings) == (
        whole.campaign.characters,
        whole.campaign.settings,
    )
    assert ids(store) == ids(whole)


def test_a_bad_value_on_a_sheet_costs_only_that_value():
    backend = evening()
    content = json.loads(backend.data[HEAD_KEY])
    reka = content["characters"][0]
    reka["name"], reka["skills"][0]["values"]["level"] = 5, "five"
    backend.data[HEAD_KEY] = json.dumps(content)
    recovered = Store(backend).campaign.characters[0]
    assert (recovered.name, [skill.values["level"] for skill in recovered.skills]) == (
        "?",
        [1, 4, 3, 3],
    )


def test_an_open_tab_mends_the_head_from_what_it_still_has():
    backend = MemoryBackend()
    store = play(Store(backend), range(5))
    backend.data[HEAD_KEY] = "{"
    store.sync()
    assert (history(Store(backend)), copies(backend)) == (list(range(5)), ["{"])


@pytest.mark.parametrize("key", [HEAD_KEY, FORM_KEY])
def test_the_player_is_told_until_they_dismiss_it_and_can_download_the_original(key):
    backend = evening()
    backend.data[key] = original = backend.data[key][:-9]
    tab = Tab(backend=backend).reloaded()
    assert "damaged" in tab.alerts
    assert tab.tap("Download the original").download["text"] == original
    tab = tab.tap("Dismiss").reloaded()
    assert (tab.alerts, copies(backend)) == ("", [original])
    tab.visit("#/settings").tap("Delete the original")
    assert copies(backend) == [original]
    tab.tap("Delete for good")
    assert copies(backend) == []


@settings(max_examples=times(40))
@given(st.data())
def test_any_damage_gives_recovery_and_never_another_exception(data):
    backend = evening()
    key = data.draw(st.sampled_from([HEAD_KEY, HEAD_KEY, FORM_KEY, *chunk_keys(backend)]))
    backend.data[key] = data.draw(damaged(backend.data[key]))
    reports = []
    tab = Tab(backend=backend, report=reports.append)
    for screen in ("history", "statistics", "characters", "settings", "roll"):
        tab.visit(f"#/{screen}")
    tab.visit("#/settings").use("#export").open("game=d20").roll()
    assert ' fresh"' in tab.reply["html"]
    # An entry that is well formed may still name a word that there is none for.
    assert all(isinstance(report, KeyError) for report in reports)
    assert "fault in Próba" not in tab.reply["html"]
