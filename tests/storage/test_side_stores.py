"""The verdicts in `proba:replies` and the form's scene move into the head, whatever goes wrong."""

import json

import pytest

from proba.campaign.journal.chunks import oldest_first
from proba.campaign.journal.fields import set_scene
from proba.campaign.journal.lookup import find_roll
from proba.campaign.statistics.totals import statistics
from proba.storage.backend import FORM_KEY, HEAD_KEY, REPLIES_KEY
from proba.storage.backup import read_backup, write_backup
from proba.storage.drafts import DraftStore
from proba.storage.records import encode
from proba.storage.store import Store
from tests.fakes import MemoryBackend
from tests.storage.contents import stored
from tests.storage.stores import clear, play, put_back
from tests.storage.test_store import Crash
from tests.storage.test_versions import FORMS, sample
from tests.ui.tab import Tab

GM = "format_3/gm"
REPLIES = json.loads(stored(GM).data[REPLIES_KEY])["replies"]
DIM = {"2d6": {"light": "dim"}}


def assert_moved(campaign):
    answers = [entry for entry in oldest_first(campaign.journal) if entry.kind == "answer"]
    assert sorted((*entry.about, entry.state) for entry in answers) == sorted(
        (key, reply["state"]) for key, reply in REPLIES.items()
    )
    assert campaign.scenes == DIM


def test_each_verdict_is_an_entry_which_a_backup_and_the_statistics_have():
    backend = stored(GM)
    Store(backend)
    assert (REPLIES_KEY in backend.data, backend.written) == (False, [HEAD_KEY])
    campaign = read_backup(write_backup(Store(backend).campaign))
    assert_moved(campaign)
    judged = {key: reply["result"] for key, reply in REPLIES.items() if "result" in reply}
    for key, result in judged.items():
        thread = find_roll(campaign.journal, key)
        assert json.loads(json.dumps(encode(thread.answer_to(thread.entry).result))) == result
        assert thread.judged.result.outcome != "open"
    assert sum(statistics(campaign.journal).outcomes.values()) == len(judged) == 3


@pytest.mark.parametrize("dies_in", ["set", "remove"])
def test_a_crash_loses_no_verdict_and_doubles_none(monkeypatch, dies_in):
    def crash(*arguments):
        raise Crash

    backend = stored(GM)
    monkeypatch.setattr(backend, dies_in, crash)
    with pytest.raises(Crash):
        Store(backend)
    after = MemoryBackend(backend.data)
    assert_moved(Store(after).campaign)
    assert REPLIES_KEY not in after.data


def test_while_the_head_cannot_be_written_the_old_keys_stay_and_nothing_is_missing():
    backend = stored(GM)
    backend.refuses = lambda key: key == HEAD_KEY
    tab = Tab(backend=backend).open("game=2d6&attribute=4&skill=3&difficulty=10")
    assert_moved(tab.campaign)
    for key in (HEAD_KEY, FORM_KEY, REPLIES_KEY):
        assert backend.data[key] == stored(GM).data[key]
    backend.refuses = lambda key: False
    tab.roll()
    assert (REPLIES_KEY in backend.data, json.loads(backend.data[FORM_KEY])["version"]) == (
        False,
        4,
    )
    assert_moved(Store(backend).campaign)


def test_two_tabs_that_upgrade_in_the_same_instant_move_each_verdict_once():
    backend = stored(GM)
    first = play(Store(backend), [1])
    backend.data = stored(GM).data
    other = play(Store(backend), [2])
    for tab in (first, other):
        tab.sync()
    assert_moved(Store(backend).campaign)
    assert {"000000000001", "000000000002"} < {entry.id for entry in other.campaign.journal}


def test_a_tab_whose_move_is_late_does_not_bring_back_the_old_scene():
    backend = stored(GM)
    backend.refuses = lambda key: True
    late = Store(backend)
    backend.refuses = lambda key: False
    Store(backend).apply(lambda campaign: set_scene(campaign, "2d6", "light", "dark"))
    late.sync()
    assert Store(backend).campaign.scenes == {"2d6": {"light": "dark"}}
    assert_moved(late.campaign._replace(scenes=DIM))


def test_a_head_that_the_old_build_writes_a_moment_late_loses_no_verdict():
    backend = stored(GM)
    store = Store(backend)
    backend.data[HEAD_KEY] = stored(GM).data[HEAD_KEY]
    store.sync()
    assert_moved(Store(backend).campaign)


def test_a_verdict_on_a_roll_in_the_bin_is_there_when_that_is_put_back():
    backend = stored(GM)
    replies = backend.data.pop(REPLIES_KEY)
    clear(Store(backend))
    backend.data[REPLIES_KEY] = replies
    store = Store(backend)
    put_back(store)
    assert_moved(store.campaign)
    assert sum(statistics(store.campaign.journal).outcomes.values()) == 3


def test_replies_that_are_cut_short_are_kept_as_damage():
    backend = stored(GM)
    backend.data[REPLIES_KEY] = cut = backend.data[REPLIES_KEY][:-40]
    damaged = Store(backend).damaged
    assert (list(map(damaged.original, damaged.names)), REPLIES_KEY in backend.data) == (
        [cut],
        False,
    )


def test_what_was_declined_stays_declined():
    campaign = Store(stored("format_3/player")).campaign
    declines = [entry for entry in oldest_first(campaign.journal) if entry.kind == "decline"]
    assert [entry.asker for entry in declines] == ["bac708d19fed"]


@pytest.mark.parametrize("version", [1, 2])
def test_the_scene_of_a_game_that_is_not_on_screen_moves_too(version):
    drafts = {"2d6": {"typed": {"light": "dark"}}, "d20": {"typed": {"in_combat": "1"}}}
    backend = sample(version)
    backend.data[FORM_KEY] = json.dumps({"version": version, "game": "2d6", "drafts": drafts})
    store = Store(backend)
    scenes = Store(backend).campaign.scenes
    assert (scenes["2d6"]["light"], scenes["d20"]) == ("dark", {"in_combat": True})
    left = DraftStore(backend, store.damaged).load()[1]
    assert {"light", "in_combat"}.isdisjoint({*left["2d6"].check.typed, *left["d20"].check.typed})


def test_the_darkness_of_version_2_is_in_every_tab_and_ends_in_every_tab():
    backend = MemoryBackend(FORMS["lock"]["stored"])
    first, other = Tab(backend=backend), Tab(backend=backend)
    assert other.campaign.scenes["2d6"]["light"] == "dark"
    first.visit("#/session").use("#begin-session")
    assert other.send("navigation.refresh").roll().last.check.light == "normal"
