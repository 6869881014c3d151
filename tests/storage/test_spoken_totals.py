"""A stored roll against a spoken total keeps the rule that it was rolled under."""

import json

import pytest

import proba
from proba.campaign.journal.chunks import oldest_first
from proba.campaign.journal.entries import Roll
from proba.registry import as_check
from proba.storage.backup import read_backup, write_backup
from proba.storage.entries import decode_entry, encode_entry
from proba.storage.node import Node
from tests.ui.tab import Tab


def old_backup(role):
    """A tied contest with neither `passive` nor `defender_rolls`, as older formats hold one."""
    tab = Tab(f"game=2d6&attribute=4&skill=3&opponent_total=14&role={role}&defender_rolls=1")
    backup = json.loads(write_backup(tab.roll(3, 4).campaign))
    (entry,) = backup["history"]
    del entry["check"]["defender_rolls"]
    assert "passive" not in entry["check"]
    return backup


@pytest.mark.parametrize("role", ["attacker", "defender"])
def test_an_old_contest_is_read_as_one_and_written_as_it_was(role):
    backup = old_backup(role)
    campaign = read_backup(json.dumps(backup))
    (roll,) = oldest_first(campaign.journal)
    assert (roll.check.is_contest, roll.result.outcome) == (True, "failure")
    assert proba.resolve(roll.check.to_dict(), (3, 4)) == roll.result
    assert json.loads(write_backup(campaign))["history"] == backup["history"]


@pytest.mark.parametrize("role", ["attacker", "defender"])
def test_an_old_contest_keeps_its_rule_through_a_correction(role):
    tab = Tab().open_file(json.dumps(old_backup(role))).use("#take-in").visit("#/roll")
    tab.use("#open-result").tap("Correct").type("attribute", "3").type("skill", "4").roll()
    for roll in (tab.last, tab.reloaded().last):
        assert (roll.check.skill, roll.check.is_contest, bool(roll.corrects)) == (4, True, True)
        assert (roll.result.outcome, roll.result.total, roll.result.dice) == ("failure", 14, (3, 4))
    assert tab.campaign.settings == {}


def test_an_implied_passive_is_stored():
    check = as_check({"game": "2d6", "role": "defender", "opponent_total": 9})
    roll = Roll("a", 0, "2d6", check, proba.resolve(check))
    stored = json.loads(json.dumps(encode_entry(roll)))
    assert stored["check"] == {"role": "defender", "opponent_total": 9, "passive": True}
    assert decode_entry(Node(stored)) == roll
