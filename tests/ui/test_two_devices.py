"""One player's phone and tablet, which pass backups to and fro. Their clocks may disagree."""

from random import Random

import pytest

from proba.campaign.journal import lookup
from proba.storage.backup import write_backup
from tests.soak import times
from tests.ui import promises
from tests.ui.fights import war_party
from tests.ui.tab import Tab, sending

HOUR = 60 * 60 * 1000
ROWS = "[data-entry] > .entry > button"
PLAY = ":is([data-offer], #roll, #undo, #redo, #correct, #quick, #next-turn):not([disabled])"
IN_A_ROW = "[data-action='play.undo'], [data-edit='play.write_note']"


def take_in(tab, source):
    tab.open_file(source.export())
    return tab.use("#take-in") if tab.in_sight("#take-in") else tab


def standing(tab):
    """What has become of each action."""
    return {
        row.first.id: (main.entry.id, bool(main.undone), main.note, len(main.follow_ups))
        for row in lookup.rows(tab.campaign.journal)
        for main in [row.main]
    }


def undo_newest(tab):
    tab.use(tab.history().in_sight(ROWS)[0])
    return tab.use("[data-action='play.undo']").visit("#/roll")


def undone_on_a_slow_tablet():
    phone, tablet = Tab(), Tab().roll()
    phone.now += HOUR
    return phone, undo_newest(take_in(tablet, phone.roll())).roll()


def test_an_undo_by_a_clock_that_is_behind_comes_back_with_the_backup():
    phone, tablet = undone_on_a_slow_tablet()
    assert standing(take_in(phone, tablet)) == standing(tablet)
    assert sum("Undone" in row for row in phone.rows()) == 1


def test_it_also_comes_back_from_the_bin():
    _, tablet = undone_on_a_slow_tablet()
    before = standing(tablet)
    tablet.visit("#/history").use(sending("history.clear")).visit("#/roll").roll()
    assert before.items() < standing(tablet.visit("#/bin").tap("Put back")).items()


LATER_CHANGES = {
    "an undo": lambda tab: tab.use("#undo"),
    "a note": lambda tab: tab.send("play.write_note", {"entry": tab.rolled.id}, value="The gate"),
    "a follow-up": lambda tab: tab.use(tab.in_sight("[data-offer]")[0]),
    "a correction": lambda tab: tab.use("#correct").type("skill", "5").roll(),
}


@pytest.mark.parametrize("change", LATER_CHANGES.values(), ids=LATER_CHANGES)
def test_a_backup_whose_only_news_is_about_a_known_roll_is_taken_in_and_can_be_undone(change):
    tablet = Tab().roll(1, 1)
    phone = Tab().open_file(tablet.export()).use("#take-in")
    before, file = phone.rows(), change(tablet.visit("#/roll")).export()
    assert "Changes to the history" in phone.open_file(file).text("#preview")
    assert phone.use("#take-in").rows() == tablet.rows() != before
    assert "on this phone already" in phone.open_file(file).text("#preview")
    assert phone.tap("Cancel").tap("Undo").rows() == before
    assert phone.visit("#/bin").use(sending("bin.put_back")).rows() == tablet.rows()


def play(tab, random, taps):
    for number in range(taps):
        if random.random() < 0.3 and (rows := tab.history().in_sight(ROWS)):
            controls = tab.use(random.choice(rows[:4])).in_sight(IN_A_ROW)
        else:
            controls = tab.visit(random.choice(["#/roll", "#/table"])).in_sight(PLAY)
        if controls:
            tab.use(random.choice(controls), value=f"Note {number}")


@pytest.mark.slow
@pytest.mark.parametrize("run", range(times(2)))
def test_after_each_exchange_both_have_the_same_history(seed, run):
    random, phone, tablet = Random(f"{seed} {run}"), Tab(), Tab()
    phone.open_file(write_backup(war_party())).use("#take-in").visit("#/characters")
    phone.use(f"[data-play='{random.choice(['Anna', 'Liv'])}']").visit("#/table").use("#join-all")
    take_in(tablet, phone).now += HOUR * (run % 2)
    for _ in range(6):
        for tab in (phone, tablet):
            play(tab, random, random.choice([1, 4, 10]))
        take_in(phone, take_in(tablet, phone))
        assert standing(phone) == standing(tablet)
        for tab in (phone, tablet):
            promises.rows_agree(tab.campaign)
        phone, tablet = tablet, phone
