"""Each format that there has been opens whole. The samples are never edited."""

import json
from pathlib import Path

import pytest

from proba.campaign.journal.chunks import newest_first, oldest_first
from proba.campaign.journal.ledger import record
from proba.campaign.statistics.totals import statistics
from proba.core.character import Pick
from proba.registry import as_check
from proba.storage.backend import HEAD_KEY
from proba.storage.backup import read_backup
from proba.storage.drafts import DraftStore
from proba.storage.migrations import VERSION
from proba.storage.store import Store
from tests.fakes import MemoryBackend, entry
from tests.storage.stores import put_back
from tests.ui.tab import Tab

HERE = Path(__file__).parent


def sample(version, name="version"):
    stored = json.loads((HERE / f"{name}_{version}.json").read_bytes())
    return MemoryBackend({key: json.dumps(document) for key, document in stored.items()})


@pytest.mark.parametrize("version", range(1, VERSION))
def test_every_older_version_has_a_sample_that_opens_with_no_damage_and_one_write(version):
    backend = sample(version)
    assert json.loads(backend.data[HEAD_KEY])["version"] == version
    store = Store(backend)
    assert oldest_first(sum((item.journal for item in store.campaign.bin), store.campaign.journal))
    assert DraftStore(backend, store.damaged).load()[1]
    assert (store.damaged.names, backend.written) == ((), [HEAD_KEY])  # for the scene


def test_version_1_opens_whole():
    backend = sample(1)
    put_back(Store(backend))
    store = Store(backend)
    assert [
        (roll.result.outcome, roll.result.total) for roll in newest_first(store.campaign.journal)
    ] == [
        ("triumph", 21),
        ("refused", None),
        ("fumble", 10),
        ("open", 14),
        ("success", 14),
    ]
    assert store.campaign.settings == {
        "2d6": {"defender_rolls": True},
        "d20": {"factors": (0, 1, 2, 3, 4)},
    }
    game, drafts = DraftStore(backend, store.damaged).load()
    assert (game, drafts["2d6"].check.typed["skill"]) == ("2d6", "3")


def test_a_migration_needs_no_room_and_leaves_the_old_text_whole_if_there_is_none():
    backend = sample(1)
    backend.refuses = lambda key: True
    store = Store(backend)
    before = oldest_first(store.campaign.journal)
    store.apply(lambda campaign: record(campaign, entry(9)).campaign)
    assert (store.trouble, backend.data) == ("full", sample(1).data)
    backend.refuses = lambda key: False
    store.sync()
    assert oldest_first(Store(backend).campaign.journal) == [*before, entry(9)]


@pytest.mark.parametrize(
    "read",
    [lambda: Store(sample(2)).campaign, lambda: read_backup((HERE / "backup_2.json").read_bytes())],
    ids=["stored", "backup"],
)
def test_version_2_opens_whole(read):
    campaign = read()
    assert [
        (character.name, character.points, len(character.saved), character.copies)
        for character in campaign.characters
    ] == [
        ("Réka", {"luck": 5}, 1, 0),
        ("Sigrid", {"grit": 5, "strength": -1}, 0, 0),
        ("Guard", {}, 0, 2),
    ]
    assert [entry.kind for entry in oldest_first(campaign.journal)] == [
        *["roll"] * 25,
        *("undo", "roll", "roll", "step", "step", "adjust"),
        *("roll", "step", "step", "undo", "note", "roll", "roll"),
    ]
    assert (campaign.settings, campaign.saved["2d6"][0].name) == (
        {"2d6": {"defender_rolls": True}},
        "Plain",
    )


def test_version_3_keeps_conditions_the_defending_skill_and_both_forms():
    backend = sample(3)
    backup = read_backup((HERE / "backup_3.json").read_bytes())
    assert backup.characters == Store(backend).campaign.characters
    reka = backup.characters[0]
    assert (reka.conditions, reka.defends_with) == (("impaired",), Pick(skill="s2"))
    tab = Tab(backend=backend)
    assert tab.text("#opposition") == "Attacked by a total of 15"
    assert tab.use("#defend").chips == "Dim light −2 | Drunk, tired, dazed −3 | Mechanics helps"


def test_version_3_with_packed_chunks_and_a_bin_opens_whole():
    store = Store(sample(3, "packed"))
    cleared, skill = store.campaign.bin
    assert (len(oldest_first(store.campaign.journal)), len(oldest_first(cleared.journal))) == (
        63,
        5,
    )
    assert sum(statistics(store.campaign.journal).outcomes.values()) == 58
    assert (skill.characters[0].skills[0].name, store.damaged.names) == ("Dagger", ())


# What version 2 had stored after various steps, and the checks that Roll would have rolled.
FORMS = json.loads((HERE / "forms_2.json").read_bytes())


def left_by_version_2(name):
    return Tab(backend=MemoryBackend(FORMS[name]["stored"]))


@pytest.mark.parametrize("name", sorted(FORMS.keys() - {"spoken"}))
def test_a_form_of_version_2_still_rolls_the_same(name):
    tab = left_by_version_2(name).reloaded()
    before = len(tab.campaign.journal)
    rolled = [entry.check for entry in tab.roll().campaign.journal[before:]]
    assert (rolled, tab.alerts) == (list(map(as_check, FORMS[name]["rolls"])), "")


def test_a_saved_check_of_version_2_keeps_its_values_but_brings_no_scene_or_condition():
    tab = left_by_version_2("lock").roll().skill("Bow")
    tab.tap("Remove: Darkness").tap("Remove: Drunk").tap("Lock fixed")
    assert tab.chips == "Attribute 9, fixed | Mechanics helps | No suitable tools −2"
    assert tab.campaign.characters[0].saved[0].values["light"] == "dark"


def test_a_saved_defence_of_version_2_opens_in_defend():
    tab = left_by_version_2("defence").choose("#player", "Ödön").choose("#player", "Réka")
    assert tab.tap("Parry").text("#defence") == "Réka defends · Parry 2d6 + ÜGY 5 + Dodge 4"
    assert tab.roll().last.check == as_check(FORMS["defence"]["rolls"][0])


def test_a_correction_of_version_2_keeps_each_sides_dice_when_corrected_again():
    tab = left_by_version_2("correction").use("#open-result").tap("Correct").type("skill", "5")
    assert tab.roll().last.result.dice == (3, 4, 5, 6)


def test_a_spoken_total_of_version_2_is_corrected_as_the_contest_that_it_was():
    tab = left_by_version_2("spoken").use("#open-result").tap("Correct").type("skill", "5").roll()
    assert (tab.last.check.passive, tab.last.result.dice, tab.last.result.total) == (
        False,
        (6, 5),
        16,
    )
