"""An action is one row, in the history, the spreadsheet and the statistics."""

import pytest

from proba.campaign.statistics.totals import statistics
from tests.ui.fights import Fighter
from tests.ui.tab import Tab
from tests.ui.test_changed_fights import hit
from tests.ui.test_transfer import spreadsheet

REKA = "#/sheet/reka00000001"


def burned(tab):
    return tab.roll(3).tap("Burn", 15)


def paid(tab):
    return tab.roll(10).tap("Pay")


def corrected(tab):
    tab.roll(3).use("#open-result").tap("Correct")
    return tab.panel("modifiers").type("bonus", "9").roll()


def undone_and_redone(tab):
    return tab.roll(15).use("#undo").use("#redo")


@pytest.mark.parametrize("play", [burned, paid, corrected, undone_and_redone])
def test_what_came_of_a_roll_is_in_its_row(play):
    tab = play(Tab().example("d20"))
    (row,), (line,) = tab.rows(), spreadsheet(tab, "comma", ",")
    assert "Sigrid passes Sword" in row
    assert (line["Outcome"], line["Undone"]) == ("Hit", "")
    assert [
        (key[2], count) for key, count in statistics(tab.campaign.journal).outcomes.items()
    ] == [("hit", 1)]


def test_a_hit_is_a_sentence_that_unfolds_to_its_damage_and_its_changes_of_mind():
    tab = hit(Fighter().fight(), "Réka", "Guard 2").use("#undo-step").use("#redo-step")
    row, _joining = tab.rows()
    assert row.startswith("20 Réka hits Guard 2 for 4 ")
    tab.unfold("Réka hits")
    assert [words.split(" · ")[0] for words in tab.text(".afterwards li").split(" | ")] == [
        "Undo",
        "Redo",
    ]
    assert spreadsheet(tab, "comma", ",")[-1]["Damage"] == "4"


def test_a_run_of_small_edits_to_one_thing_is_one_entry():
    tab = Fighter().arm().visit(REKA).tap("Locks KÉZ")
    for level in "678":
        tab.enter(".editor [id$=-level]", level)
    assert (len(tab.campaign.journal), tab.rows()) == (1, ["Réka: Locks 5 → 8 20:30"])


def test_a_first_value_is_told_alone():
    tab = Fighter().arm().visit(REKA).tap("Locks KÉZ").enter(".editor [id$=-damage]", "1d4")
    assert tab.rows() == ["Réka: Locks, Damage 1d4 20:30"]


def test_an_edit_that_is_taken_back_by_hand_leaves_no_row():
    tab = Fighter().arm().visit(REKA).enter("#sheet-name", "Rék").enter("#sheet-name", "Réka")
    assert tab.rows() == []


def test_clearing_someones_history_leaves_the_rolls_that_were_made_against_them():
    tab = hit(hit(Fighter().fight(), "Réka", "Ödön"), "Ödön", "Guard 1")
    assert len(tab.visit("#/history").tap("Ödön").in_sight(".entry.roll")) == 2
    tab.tap("Clear")
    assert [roll.at("own").name for roll in tab.rolls] == ["Réka"]
