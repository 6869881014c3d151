"""What a GM's phone stores in the middle of a live fight, as a frozen sample."""

from proba.campaign.journal.chunks import oldest_first
from proba.campaign.journal.lookup import find_roll
from proba.storage.backup import read_backup, write_backup
from tests.storage.test_versions import sample
from tests.ui.tab import Tab


def test_it_opens_whole_but_for_its_seat():
    tab = Tab(backend=sample(3, "live")).visit("#/table")
    entries = oldest_first(tab.campaign.journal)
    assert [entry.kind for entry in entries] == [
        *("roll", "move", "roll", "wound", "undo", "wound"),
        *("move", "roll", "step", "step"),
        *("answer", "answer"),
    ]
    assert tab.alerts == ""
    assert tab.in_sight("[data-seat]") == []
    assert "Never taken by Réka" in tab.visit("#/history").text("[data-entry]")
    assert find_roll(tab.campaign.journal, entries[0].id).judged.result.dice == (5, 4)


def test_its_entries_survive_a_backup():
    campaign = Tab(backend=sample(3, "live")).app.ctx.store.campaign
    assert oldest_first(read_backup(write_backup(campaign)).journal) == oldest_first(
        campaign.journal
    )


def test_damaged_replies_cost_only_themselves():
    backend = sample(3, "live")
    backend.data["proba:replies"] = backend.data["proba:replies"].replace('"outcome"', '"out"')
    del backend.data["proba:live"]
    tab = Tab(backend=backend).visit("#/history")
    assert (tab.alerts, "No answer came from Réka" in tab.text("[data-entry]")) == ("", True)
