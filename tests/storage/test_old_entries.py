"""What format 3 stored has the same rows and the same Undo as what is played today."""

import json

from proba.campaign.characters import pools
from proba.campaign.journal.chunks import count_rows
from proba.campaign.journal.lookup import find_entry, rows
from proba.campaign.rolls import corrections
from proba.campaign.rolls.checks import Attempt
from proba.campaign.undo.commands import undo
from proba.storage.backend import CHUNK_PREFIX
from proba.storage.backup import read_backup, write_backup
from proba.storage.old_chunks import pack_some
from proba.storage.store import Store
from proba.ui.sharing.share_links import unpack
from tests.fakes import NOW, stamp
from tests.storage.contents import SAMPLES, stored
from tests.storage.stores import play
from tests.storage.test_versions import sample
from tests.wounded import REKA

LINK_3 = (SAMPLES / "format_3/link.txt").read_text("ascii").strip()


def kinds(journal):
    """Those of each row that has more than one entry, oldest first."""
    found = ([entry.kind for entry in action.entries] for action in rows(journal))
    return [group for group in found if group[1:]][::-1]


def test_a_wound_is_in_the_row_of_its_defence_although_they_were_stored_apart():
    """One has its defence in the chunk before its own, and one is in the head."""
    backend = stored("format_3/wounds")
    store, both = Store(backend), [["roll", "wound"]] * 2
    assert kinds(store.campaign.journal) == both
    assert kinds(read_backup(write_backup(store.campaign)).journal) == both
    play(store, [1])
    assert kinds(Store(backend).campaign.journal) == both
    while pack_some(store):
        assert kinds(Store(backend).campaign.journal) == both
    assert count_rows(store.campaign.journal) == len(list(rows(store.campaign.journal)))


def test_opening_and_rolling_read_no_old_chunk():
    backend = stored("format_3/alone")
    backend.data |= {key: "never looked at" for key in backend.data if key.startswith(CHUNK_PREFIX)}
    store = play(Store(backend), [1])
    assert store.damaged.names == store.phone.known_damage


def test_burns_payments_corrections_and_undos_are_in_their_rolls_rows():
    assert kinds(Store(sample(2)).campaign.journal) == [
        ["roll", "undo", "roll"],
        ["roll", "step", "step"],
        ["roll", "step", "step", "undo", "note"],
    ]


def test_a_character_link_opens_whole():
    assert unpack(LINK_3.partition("?")[2]).characters == (REKA,)


class Old:
    """Four characters with 12 health and 5 luck. An entry's id is a name and a number."""

    def __init__(self, who):
        self.who, self.campaign = who, Store(stored("format_3/pools")).campaign

    def do(self, command, *arguments):
        later = stamp()._replace(time=NOW + 10**8 + len(self.campaign.journal))
        self.campaign, self.made = command(self.campaign, later, *arguments)
        return self.campaign.character(self.who).points

    def undo(self, number):
        return self.do(undo, f"{self.who}{number}")


def test_an_amount_that_the_old_undo_left_over_its_maximum_stays_until_that_is_redone():
    """Wound 4, Rest, wound 3, and both undone, which gave 15 of 12."""
    old = Old("over")
    assert old.campaign.character("over").points["health"] == 15
    assert old.do(pools.step_pool, "over", "health", -1)["health"] == 14
    assert old.do(undo, old.made[0].id)["health"] == 14
    assert old.undo("5-0")["health"] == 9
    assert old.undo("4-0")["health"] == 9
    assert old.undo(2)["health"] == 5


def test_an_old_rest_does_not_fill_to_a_maximum_that_was_raised_later():
    """Wound 4, Rest, and a maximum of 20, which left no entry."""
    assert Old("raised").undo(1)["health"] == 12


def test_an_old_correction_counts_from_the_time_of_its_roll():
    """1 luck spent, 2 spent, a Rest, and the second roll corrected."""
    old = Old("corrected")
    assert old.undo(1)["luck"] == 5
    roll = find_entry(old.campaign.journal, "corrected4")
    assert old.do(corrections.correct, roll.id, Attempt(roll.check, roll.cast), ())["luck"] == 5
    assert old.undo(3)["luck"] == 3
    assert Old("corrected").undo(4)["luck"] == 5


def test_an_old_run_of_steps_is_one_row_and_one_undo():
    """Three steps of 1, and later one of 2."""
    old = Old("nudged")
    assert kinds(old.campaign.journal)[-1] == ["adjust", "nudge", "nudge"]
    assert old.undo(1)["health"] == 10
    assert old.do(undo, old.made[0].id)["health"] == 7


def test_undoing_an_old_new_session_brings_back_its_scene_and_conditions():
    content = json.loads((SAMPLES / "backup_fight_3.json").read_bytes())
    (session,) = (entry for entry in content["history"] if entry.get("scene"))
    content["history"] = [session]
    content["characters"][-1]["each"]["2"].pop("conditions")
    campaign = undo(read_backup(json.dumps(content)), stamp(), session["id"]).campaign
    assert campaign.scenes == {"2d6": {"light": "dark"}}
    assert [copy.conditions for copy in campaign.character("guard").individuals] == [
        (),
        ("under_attack",),
        (),
    ]
