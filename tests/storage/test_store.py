import json
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proba.storage import head
from proba.storage.backend import CHUNK_PREFIX, DAMAGED_PREFIX, HEAD_KEY, StorageError
from proba.storage.drafts import load_drafts
from proba.storage.store import Store
from proba.table import commands
from proba.table.state import Table
from tests import strategies
from tests.fakes import MemoryBackend, entry


@pytest.fixture
def backend():
    return MemoryBackend()


def play(store, numbers):
    for number in numbers:
        store.apply(partial(commands.record, entry=entry(number)))
    return store


def history(store):
    """The rolls' numbers, oldest first."""
    return [int(roll.id, 16) for roll in store.newest_first()][::-1]


def chunk_keys(backend):
    return [key for key in backend.data if key.startswith(CHUNK_PREFIX)]


@given(strategies.rolls())
def test_any_roll_comes_back_as_it_was_stored(roll):
    table = Table(journal=(entry(1, *roll),))
    assert head.read_head(head.write_head(table)) == table


def test_the_frozen_sample_of_version_1_opens_whole():
    stored = json.loads((Path(__file__).parent / "version_1.json").read_bytes())
    backend = MemoryBackend({key: json.dumps(document) for key, document in stored.items()})
    store = Store(backend)
    store.apply(commands.restore_history)
    assert [(roll.result.outcome, roll.result.total) for roll in store.newest_first()] == [
        ("triumph", 21),
        ("refused", None),
        ("fumble", 10),
        ("open", 14),
        ("success", 14),
    ]
    assert store.table.settings == {
        "2d6": {"defender_rolls": True},
        "d20": {"factors": (0, 1, 2, 3, 4)},
    }
    assert not store.found_damage
    game, drafts = load_drafts(backend)
    assert (game, drafts["2d6"].typed["skill"]) == ("2d6", "3")


def test_old_rolls_move_to_chunks_and_all_come_back_in_order(backend):
    play(Store(backend), range(175))
    assert history(Store(backend)) == list(range(175))
    assert len(chunk_keys(backend)) == 4
    assert all(key.startswith("proba:") for key in backend.data)


def test_a_roll_rewrites_only_the_head_and_a_chunk_is_written_before_it(backend):
    store = play(Store(backend), range(49))
    assert set(backend.written) == {HEAD_KEY}
    backend.written.clear()
    play(store, [49, 50])
    assert backend.written == [*chunk_keys(backend), HEAD_KEY, HEAD_KEY]


def test_three_thousand_rolls_fit_with_a_small_head(backend):
    play(Store(backend), range(3000))
    assert sum(map(len, backend.data.values())) < 1_000_000
    assert len(backend.data[HEAD_KEY]) < 20_000


def test_two_tabs_keep_each_others_rolls(backend):
    tabs = Store(backend), Store(backend)
    for number in range(120):
        play(tabs[number % 2], [number])
    tabs[0].sync()
    assert history(tabs[0]) == history(tabs[1]) == list(range(120))


def test_a_clear_can_be_undone_after_more_rolls_and_a_reload(backend):
    store = play(Store(backend), range(75))
    store.apply(commands.clear_history)
    assert history(play(store, range(75, 140))) == list(range(75, 140))
    reloaded = Store(backend)
    reloaded.apply(commands.restore_history)
    assert history(Store(backend)) == list(range(140))


def test_deleting_what_was_cleared_frees_its_chunks_and_no_other_key(backend):
    backend.data["another-site"] = "theirs"
    store = play(Store(backend), range(100))
    store.apply(commands.clear_history)
    store.apply(commands.delete_cleared)
    assert set(backend.data) == {HEAD_KEY, "another-site"}


@pytest.mark.parametrize("failing", [HEAD_KEY, CHUNK_PREFIX, "proba:"])
def test_rolls_that_could_not_be_written_are_written_once_there_is_room(backend, failing):
    store = play(Store(backend), range(48))
    backend.refuses = lambda key: key.startswith(failing)
    play(store, range(48, 55))
    assert history(store) == list(range(55))
    assert store.trouble == (None if failing == CHUNK_PREFIX else "full")
    assert history(Store(backend))[:48] == list(range(48))
    backend.refuses = lambda key: False
    play(store, [55])
    assert (store.trouble, history(Store(backend))) == (None, list(range(56)))


def test_blocked_storage_still_lets_the_player_roll(backend):
    backend.blocked = True
    store = play(Store(backend), range(3))
    assert (store.trouble, history(store)) == ("blocked", [0, 1, 2])


def test_data_from_a_newer_version_is_left_untouched():
    backend = MemoryBackend({HEAD_KEY: '{"version":2,"unknown":[]}'})
    store = play(Store(backend), [0])
    assert (store.trouble, history(store), backend.written) == ("newer", [0], [])


def test_a_damaged_head_is_copied_aside_before_it_is_replaced():
    backend = MemoryBackend({HEAD_KEY: '{"version":1,"jour'})
    assert play(Store(backend), [0]).found_damage
    copies = [text for key, text in backend.data.items() if key.startswith(DAMAGED_PREFIX)]
    assert (copies, history(Store(backend))) == (['{"version":1,"jour'], [0])


def test_a_damaged_head_stays_in_place_when_no_copy_fits():
    backend = MemoryBackend({HEAD_KEY: "[]"})
    backend.refuses = lambda key: key != HEAD_KEY
    assert play(Store(backend), [0]).trouble == "full"
    assert backend.data == {HEAD_KEY: "[]"}


def test_a_damaged_chunk_costs_only_its_own_rolls(backend):
    play(Store(backend), range(100))
    backend.data[chunk_keys(backend)[1]] = "{"
    store = Store(backend)
    assert (history(store), store.found_damage) == ([*range(40), *range(80, 100)], True)


@given(strategies.rolls(), st.data())
def test_a_head_cut_short_is_damage_and_no_other_error(roll, data):
    text = head.write_head(Table(journal=(entry(1, *roll),)))
    with pytest.raises(StorageError, match="damaged"):
        head.read_head(text[: data.draw(st.integers(0, len(text) - 1))])
