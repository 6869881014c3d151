"""Nearly full storage: a backup, and then deleting the old rolls that are in it."""

from proba.campaign.journal import lookup
from proba.campaign.journal.chunks import count_rows, oldest_first
from proba.storage.backup import read_backup
from tests.fakes import TYPICAL, MemoryBackend
from tests.ui.tab import Tab
from tools.headless import stored_rolls


def low_on_space():
    return Tab(backend=MemoryBackend(stored_rolls(TYPICAL, 400)), used=2_200_000)


def test_nothing_is_deleted_or_counted_as_a_backup_until_the_player_has_the_file():
    tab = low_on_space().use("#alert-space .tool")
    assert tab.text("#alert-space .tool") == "Export a backup"
    assert "no backup yet" in tab.reloaded().visit("#/settings").text("main")
    tab.visit("#/history").tap("I have the file").tap("Delete the old rolls")
    assert count_rows(tab.reloaded().campaign.journal) == 200
    assert "Last backup: 2026-01-09" in tab.visit("#/settings").text("main")


def test_the_question_about_the_file_goes_with_the_next_roll():
    tab = low_on_space().use("#alert-space .tool")
    assert (len(tab.in_sight("#alert-offer")), tab.roll().in_sight("#alert-offer")) == (1, [])


def test_only_rolls_that_are_in_the_confirmed_file_are_deleted():
    tab = low_on_space().use("#alert-space .tool").tap("I have the file")
    in_file = {entry.id for entry in oldest_first(read_backup(tab.download["text"]).journal)}
    for _ in range(300):
        tab.roll()
    every = {entry.id for entry in oldest_first(tab.campaign.journal)}
    kept = {
        entry.id for entry in oldest_first(tab.tap("Delete the old").reloaded().campaign.journal)
    }
    assert every - kept == in_file
    assert tab.text("#alert-status").startswith("400 old lines of history were deleted")


def delete_old_rolls(tab):
    tab = Tab(backend=tab.backend, used=2_200_000).use("#alert-space .tool")
    return tab.tap("I have the file").tap("Delete the old").reloaded()


def undone_rolls(tab):
    return [row.first.id for row in lookup.rows(tab.campaign.journal) if row.main.undone]


def test_a_roll_that_is_kept_keeps_the_undo_that_came_with_an_import():
    phone = Tab(backend=MemoryBackend(stored_rolls(TYPICAL, 110)))
    tablet = Tab(backend=MemoryBackend(dict(phone.backend.data)))
    tablet.send("play.undo", {"entry": tablet.rolled.id})
    phone.now += 1_000_000
    for _ in range(210):
        phone.roll(3, 4)
    phone = delete_old_rolls(phone.open_file(tablet.export()).use("#take-in"))
    assert count_rows(phone.campaign.journal) == 220
    assert undone_rolls(phone) == undone_rolls(tablet) != []


def test_an_old_roll_stays_while_its_late_undo_does():
    tab = low_on_space()
    old = tab.rolls[60].id
    tab = delete_old_rolls(tab.send("play.undo", {"entry": old}))
    assert (count_rows(tab.campaign.journal), undone_rolls(tab)) == (250, [old])
