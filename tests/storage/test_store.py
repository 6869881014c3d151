from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proba.campaign.characters import sheets
from proba.campaign.refusal import Refusal
from proba.campaign.rolls import checks, follow_ups
from proba.campaign.state import Campaign
from proba.storage.backend import CHUNK_PREFIX, HEAD_KEY
from proba.storage.chunks import without_chunks
from proba.storage.entries import encode_entry
from proba.storage.history_jobs import backed_up_chunks
from proba.storage.migrations import VERSION
from proba.storage.steps import finish
from proba.storage.store import Store
from tests import strategies
from tests.fakes import TYPICAL, MemoryBackend, attempt, entry, example, stamp
from tests.soak import times
from tests.storage import stores
from tests.storage.stores import chunk_keys, history, play


@pytest.fixture
def backend():
    return MemoryBackend()


@given(strategies.rolls())
def test_any_roll_comes_back_as_it_was_stored(roll):
    backend = MemoryBackend()
    Store(backend).apply(lambda campaign: campaign._replace(journal=(entry(1, *roll),)))
    assert Store(backend).campaign == Campaign(journal=(entry(1, *roll),))


def test_old_rolls_move_to_chunks_and_all_come_back_in_order(backend):
    play(Store(backend), range(175))
    assert history(Store(backend)) == list(range(175))
    assert len(chunk_keys(backend)) == 3
    assert all(key.startswith("proba:") for key in backend.data)


def test_a_roll_rewrites_only_the_head_and_a_chunk_is_written_before_it(backend):
    store = play(Store(backend), range(55))
    assert set(backend.written) == {HEAD_KEY}
    backend.written.clear()
    play(store, [55, 56])
    assert backend.written == [*chunk_keys(backend), HEAD_KEY, HEAD_KEY]


def spend(store, luck):
    made = attempt({**TYPICAL, "luck": luck}, example("2d6"))
    roll = partial(checks.roll, stamp=stamp(), attempts=[made], faces=(3, 4))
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
    play(Store(backend), range(110))
    assert (len(chunk_keys(backend)), len(encoded), len(set(encoded))) == (2, 110, 110)


def test_a_spend_and_its_record_are_one_write(backend):
    store = with_reka(backend)
    backend.written.clear()
    spend(store, 2)
    campaign = Store(backend).campaign
    assert (backend.written, campaign.characters[0].points, len(campaign.journal)) == (
        [HEAD_KEY],
        {"luck": 3},
        1,
    )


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


@pytest.mark.parametrize("earlier", [1, 54, 55, 56, 90])
def test_a_tab_puts_back_the_roll_that_another_wrote_over(backend, earlier):
    first, other = play(Store(backend), range(earlier)), Store(backend)
    write_unseen(backend, lambda: play(first, [100]), lambda: play(other, [101]))
    for tab in (first, other, first):
        tab.sync()
    assert (
        history(first) == history(other) == history(Store(backend)) == [*range(earlier), 101, 100]
    )


def test_both_rolls_are_kept_when_two_tabs_spend_the_same_luck(backend):
    first, other = with_reka(backend), Store(backend)
    write_unseen(backend, lambda: spend(first, 4), lambda: spend(other, 3))
    first.sync()
    campaign = Store(backend).campaign
    assert ([roll.changes[0].by for roll in campaign.journal], campaign.characters[0].points) == (
        [-3, -2],
        {},
    )


def test_of_two_tabs_that_take_the_same_offer_one_is_overruled(backend):
    first, roll = Store(backend), stamp()
    first.apply(
        lambda campaign: checks.roll(campaign, roll, [attempt({"game": "d20"})], (3,)).campaign
    )
    other = Store(backend)

    def burn(store):
        made = stamp()
        store.apply(
            lambda campaign: (
                follow_ups.take_offer(campaign, made, roll.id, roll.id, "burn", {}, (9,)).campaign
            )
        )

    write_unseen(backend, lambda: burn(first), lambda: burn(other))
    first.sync()
    assert (first.overruled, other.overruled, len(Store(backend).campaign.journal)) == (
        True,
        False,
        2,
    )


def test_nothing_is_put_back_after_another_tab_has_cleared_or_the_sites_data_is_gone(backend):
    first, other = play(Store(backend), range(3)), Store(backend)
    stores.clear(other)
    play(other, range(10, 60))
    first.sync()
    assert history(first) == list(range(10, 60))
    backend.data.clear()
    other.sync()
    assert (history(other), backend.data) == ([], {})


def test_a_tab_from_before_the_sites_data_was_wiped_replays_nothing_onto_the_new_data(backend):
    now = [0]
    stale = play(Store(backend, lambda: now[0]), range(3))
    stores.clear(stale)
    play(stale, [3])
    backend.data.clear()
    now[0] += 60_000
    stores.take_in(Store(backend), Campaign(journal=stores.packed(map(entry, range(500, 1000)))))
    stale.sync()
    assert history(stale) == history(Store(backend)) == list(range(500, 1000))


@pytest.mark.parametrize(("has_proposed", "noticed_after"), [(True, 60_000), (False, 500)])
def test_two_tabs_that_both_write_the_first_head_keep_both_rolls(
    backend, has_proposed, noticed_after
):
    now = [0]
    first, other = Store(backend, lambda: now[0]), Store(backend)
    for tab in (first, other) if has_proposed else ():
        tab.propose_origin()
    before = dict(backend.data)
    play(first, [1])
    backend.data = before
    play(other, [2])
    now[0] += noticed_after
    first.sync()
    assert history(Store(backend)) == [2, 1]


def test_a_clear_can_be_undone_after_more_rolls_and_a_reload(backend):
    store = play(Store(backend), range(75))
    stores.clear(store)
    assert history(play(store, range(75, 140))) == list(range(75, 140))
    reloaded = Store(backend)
    stores.put_back(reloaded)
    assert history(Store(backend)) == list(range(140))


def test_deleting_what_was_cleared_frees_its_chunks_and_no_other_key(backend):
    backend.data["another-site"] = "theirs"
    store = play(Store(backend), range(100))
    stores.clear(store)
    stores.empty_bin(store)
    assert set(backend.data) == {HEAD_KEY, "another-site"}


@pytest.mark.parametrize("failing", [HEAD_KEY, CHUNK_PREFIX, "proba:"])
def test_rolls_that_could_not_be_written_are_written_once_there_is_room(backend, failing):
    store = play(Store(backend), range(50))
    backend.refuses = lambda key: key.startswith(failing)
    play(store, range(50, 61))
    assert history(store) == list(range(61))
    assert store.trouble == (None if failing == CHUNK_PREFIX else "full")
    assert history(Store(backend))[:50] == list(range(50))
    backend.refuses = lambda key: False
    play(store, [61])
    assert (store.trouble, history(Store(backend))) == (None, list(range(62)))


def test_blocked_storage_still_lets_the_player_roll(backend):
    backend.blocked = True
    store = play(Store(backend), range(3))
    assert (store.trouble, history(store)) == ("blocked", [0, 1, 2])


def test_data_from_a_newer_version_is_left_untouched():
    backend = MemoryBackend({HEAD_KEY: f'{{"version":{VERSION + 1},"unknown":[]}}'})
    store = play(Store(backend), [0])
    assert (store.trouble, history(store), backend.written) == ("newer", [0], [])


def test_deleting_old_rolls_makes_room_when_not_even_the_head_can_grow(backend):
    store = play(Store(backend), range(300))
    backend.quota = backend.used
    assert play(store, range(300, 310)).trouble == "full"
    backed_up = {entry(number).id for number in range(300)}
    old = finish(backed_up_chunks(store.campaign.journal, backed_up, keep=100))
    store.apply(partial(without_chunks, ids={chunk.id for chunk in old}), frees=True)
    assert (store.trouble, history(Store(backend))) == (None, list(range(200, 310)))


def test_deleting_too_little_to_save_the_rest_leaves_no_damage(backend):
    store = play(Store(backend), range(60))
    backend.quota = backend.used
    play(store, range(60, 100))
    store.apply(partial(without_chunks, ids={store.campaign.journal[0].id}), frees=True)
    after = Store(backend)
    assert (store.trouble, history(after), after.damaged.names) == ("full", [*range(50, 60)], ())


INCOMING = Campaign(
    characters=(example("d20"),), journal=stores.packed(map(entry, range(1, 420, 2)))
)


@settings(max_examples=times(15))
@given(st.integers(0, 8000))
def test_an_import_that_does_not_fit_changes_nothing(room):
    backend = MemoryBackend()
    store = play(Store(backend), range(0, 120, 2))
    before, backend.quota = dict(backend.data), backend.used + room
    try:
        is_done = stores.take_in(store, INCOMING) is None
    except Refusal:
        is_done = False
    if is_done:
        assert len(history(Store(backend))) == 270
    else:
        assert (backend.data, store.campaign, store.trouble) == (
            before,
            Store(backend).campaign,
            None,
        )


class Crash(BaseException):
    """The tab is killed."""


@pytest.mark.parametrize("is_crash", [False, True])
def test_a_write_that_fails_at_any_point_loses_nothing(is_crash):
    steps = [
        lambda store: play(store, range(100, 140, 2)),
        lambda store: stores.take_in(store, INCOMING),
        lambda store: store.campaign.last_import and stores.undo_import(store),
    ]
    start = MemoryBackend()
    play(Store(start), range(0, 100, 2))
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
        assert len(evens) >= (50 + min(failing - 2, 15) if is_crash else 70)
        assert (odds, len(after.campaign.characters)) in [(0, 0), (210, 1)]
        assert after.damaged.names == ()
    assert failing > 25
