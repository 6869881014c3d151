from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proba.storage.backend import CHUNK_PREFIX, HEAD_KEY
from proba.storage.entries import encode_entry
from proba.storage.store import Store
from proba.table import commands, merging, rolling, sheets
from proba.table.refusal import Refusal
from proba.table.state import Table
from tests import strategies
from tests.fakes import TYPICAL, MemoryBackend, attempt, entry, example, stamp
from tests.storage.stores import chunk_keys, history, play


@pytest.fixture
def backend():
    return MemoryBackend()


@given(strategies.rolls())
def test_any_roll_comes_back_as_it_was_stored(roll):
    backend = MemoryBackend()
    Store(backend).apply(lambda table: table._replace(journal=(entry(1, *roll),)))
    assert Store(backend).table == Table(journal=(entry(1, *roll),))


def test_old_rolls_move_to_chunks_and_all_come_back_in_order(backend):
    play(Store(backend), range(175))
    assert history(Store(backend)) == list(range(175))
    assert len(chunk_keys(backend)) == 8
    assert all(key.startswith("proba:") for key in backend.data)


def test_a_roll_rewrites_only_the_head_and_a_chunk_is_written_before_it(backend):
    store = play(Store(backend), range(25))
    assert set(backend.written) == {HEAD_KEY}
    backend.written.clear()
    play(store, [25, 26])
    assert backend.written == [*chunk_keys(backend), HEAD_KEY, HEAD_KEY]


def spend(store, luck):
    made = attempt({**TYPICAL, "luck": luck}, example("2d6"))
    roll = partial(rolling.roll, stamp=stamp(), attempts=[made], faces=(3, 4))
    store.record(roll, replay=partial(roll, allow_overspend=True))


def with_reka(backend):
    store = Store(backend)
    store.apply(partial(sheets.add_character, character=example("2d6")))
    return store


def test_a_roll_is_encoded_once_for_every_head_and_for_its_chunk(backend, monkeypatch):
    encoded = []

    def noting(entry):
        encoded.append(entry.id)
        return encode_entry(entry)

    monkeypatch.setattr("proba.storage.head.encode_entry", noting)
    play(Store(backend), range(50))
    assert (len(chunk_keys(backend)), len(encoded), len(set(encoded))) == (2, 50, 50)


def test_a_spend_and_its_record_are_one_write(backend):
    store = with_reka(backend)
    backend.written.clear()
    spend(store, 2)
    table = Store(backend).table
    assert (backend.written, table.characters[0].points, len(table.journal)) == (
        [HEAD_KEY],
        {"luck": 3},
        1,
    )


def test_three_thousand_of_the_largest_kind_of_roll_fit_with_a_small_head(backend):
    worst = {
        **TYPICAL,
        "difficulty": None,
        "support_skill": 7,
        "defender_skill": 3,
        "defender_rolls": True,
    }
    made = attempt(worst | {"light": "dim"}, example("2d6", "a" * 12), example("2d6", "b" * 12))
    store = Store(backend)
    for _ in range(3000):
        store.record(
            partial(rolling.roll, stamp=stamp(), attempts=[made], faces=(1, 2, 3, 4, 5, 6))
        )
    assert backend.used < 2_600_000
    assert len(backend.data[HEAD_KEY]) < 30_000


def test_starting_and_rolling_read_no_chunk(backend):
    play(Store(backend), range(100))
    backend.data |= dict.fromkeys(chunk_keys(backend), "never looked at")
    assert play(Store(backend), [100]).damaged.names == ()


def test_two_tabs_keep_each_others_rolls(backend):
    tabs = Store(backend), Store(backend)
    for number in range(120):
        play(tabs[number % 2], [number])
    tabs[0].sync()
    assert history(tabs[0]) == history(tabs[1]) == list(range(120))


def write_unseen(backend, first, second):
    """Two tabs write in the same instant, so that the second has not seen the first."""
    before = backend.data[HEAD_KEY]
    first()
    backend.data[HEAD_KEY] = before
    second()


@pytest.mark.parametrize("earlier", [1, 24, 25, 26, 60])
def test_a_tab_puts_back_the_roll_that_another_wrote_over(backend, earlier):
    one, other = play(Store(backend), range(earlier)), Store(backend)
    write_unseen(backend, lambda: play(one, [100]), lambda: play(other, [101]))
    for tab in (one, other, one):
        tab.sync()
    assert history(one) == history(other) == history(Store(backend)) == [*range(earlier), 101, 100]


def test_both_rolls_are_kept_when_two_tabs_spend_the_same_luck(backend):
    one, other = with_reka(backend), Store(backend)
    write_unseen(backend, lambda: spend(one, 4), lambda: spend(other, 3))
    one.sync()
    table = Store(backend).table
    assert ([roll.changes[0].by for roll in table.journal], table.characters[0].points) == (
        [-3, -2],
        {},
    )


def test_of_two_tabs_that_take_the_same_offer_one_is_overruled(backend):
    one, roll = Store(backend), stamp()
    one.apply(lambda table: rolling.roll(table, roll, [attempt({"game": "d20"})], (3,)).table)
    other = Store(backend)

    def burn(store):
        made = stamp()
        store.apply(
            lambda table: rolling.take_offer(table, made, roll.id, roll.id, "burn", {}, (9,)).table
        )

    write_unseen(backend, lambda: burn(one), lambda: burn(other))
    one.sync()
    assert (one.overruled, other.overruled, len(Store(backend).table.journal)) == (True, False, 2)


def test_nothing_is_put_back_after_another_tab_has_cleared_or_the_sites_data_is_gone(backend):
    one, other = play(Store(backend), range(3)), Store(backend)
    other.apply(commands.clear_history)
    play(other, range(10, 60))
    one.sync()
    assert history(one) == list(range(10, 60))
    backend.data.clear()
    other.sync()
    assert (history(other), backend.data) == ([], {})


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
    store = play(Store(backend), range(44))
    backend.refuses = lambda key: key.startswith(failing)
    play(store, range(44, 55))
    assert history(store) == list(range(55))
    assert store.trouble == (None if failing == CHUNK_PREFIX else "full")
    assert history(Store(backend))[:44] == list(range(44))
    backend.refuses = lambda key: False
    play(store, [55])
    assert (store.trouble, history(Store(backend))) == (None, list(range(56)))


def test_blocked_storage_still_lets_the_player_roll(backend):
    backend.blocked = True
    store = play(Store(backend), range(3))
    assert (store.trouble, history(store)) == ("blocked", [0, 1, 2])


def test_data_from_a_newer_version_is_left_untouched():
    backend = MemoryBackend({HEAD_KEY: '{"version":4,"unknown":[]}'})
    store = play(Store(backend), [0])
    assert (store.trouble, history(store), backend.written) == ("newer", [0], [])


def test_deleting_old_rolls_makes_room_when_not_even_the_head_can_grow(backend):
    store = play(Store(backend), range(300))
    backend.quota = backend.used
    assert play(store, range(300, 310)).trouble == "full"
    store.apply(partial(commands.delete_old_rolls, keep=200), frees=True)
    assert (store.trouble, history(Store(backend))) == (None, list(range(100, 310)))


INCOMING = Table(characters=(example("d20"),), journal=tuple(entry(n) for n in range(1, 120, 2)))


def take_in(phone):
    return phone._replace(table=merging.import_table(phone.table, "batch", INCOMING, {}))


@settings(max_examples=25)
@given(st.integers(0, 25_000))
def test_an_import_that_does_not_fit_changes_nothing(room):
    backend = MemoryBackend()
    store = play(Store(backend), range(0, 60, 2))
    before, backend.quota = dict(backend.data), backend.used + room
    try:
        store.update_whole(take_in)
    except Refusal:
        assert (backend.data, store.table, store.trouble) == (before, Store(backend).table, None)
    else:
        assert len(history(Store(backend))) == 90


class Crash(BaseException):
    """The tab is killed."""


@pytest.mark.parametrize("is_crash", [False, True])
def test_a_write_that_fails_at_any_point_loses_nothing(is_crash):
    steps = [
        lambda store: play(store, range(60, 100, 2)),
        lambda store: store.update_whole(take_in),
        lambda store: store.apply(merging.undo_import),
    ]
    start = MemoryBackend()
    play(Store(start), range(0, 60, 2))
    failing, has_failed = 0, True
    while has_failed:
        backend = MemoryBackend(start.data)
        attempts = []

        def refuses(key, attempts=attempts, failing=failing):
            attempts.append(key)
            if len(attempts) == failing + 1 and is_crash:
                raise Crash
            return len(attempts) == failing + 1

        backend.refuses, store = refuses, Store(backend)
        try:
            for step in steps:
                step(store)
            store.sync()
        except (Crash, Refusal):
            pass
        has_failed, failing = len(attempts) > failing, failing + 1
        after = Store(MemoryBackend(backend.data))
        evens = [number for number in history(after) if number % 2 == 0]
        odds = len(history(after)) - len(evens)
        assert evens == list(range(0, 2 * len(evens), 2))
        assert len(evens) >= (30 + min(failing - 2, 15) if is_crash else 50)
        assert (odds, len(after.table.characters)) in [(0, 0), (60, 1)]
        assert after.damaged.names == ()
    assert failing > 25
