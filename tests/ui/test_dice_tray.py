"""The dice tray, and the GM's own table."""

import csv
import io

import pytest

from proba.campaign.journal.entries import FollowUp
from proba.campaign.settings import change_setting
from proba.campaign.statistics.fairness import FaceCount
from proba.campaign.statistics.summary import band_of, bands, summarise
from proba.campaign.statistics.totals import statistics
from proba.core.formula import read_formula
from proba.storage.backup import write_backup
from proba.ui.context import Route
from proba.ui.play.pending import PendingRoll
from tests.ui.tab import Tab, sending

TABLE = "Fumbles\n1-3 Drop it\n4-5 <b>Fall</b>\n6 =Break"


def tray(formula=None, tab=None):
    tab = (tab or Tab()).use("#open-tray")
    return tab if formula is None else tab.use("#formula", value=formula, typing=True)


def roll(tab, *faces):
    tab.next_dice = faces or None
    return tab.use("#roll")


def total(tab):
    return int(tab.in_sight("#result")[0]["data-total"])


def previewed(tab, text=TABLE):
    return tab.visit("#/own_table").use("#preview-table", value=text)


def with_table():
    return previewed(tray()).use("#save-table")


def test_keys_build_a_formula_and_a_die_after_the_roll_starts_another():
    tab = tray().use("#die-8").use("#die-4").use("#die-8").use("#one-less")
    assert tab.value("formula") == "2d8+1d4−1"
    assert total(roll(tab, 8, 2, 3)) == 12
    assert [die["data-face"] for die in tab.in_sight("#result [data-face]")] == ["8", "2", "3"]
    assert "12" in tab.text("#announcer")
    assert tab.use("#die-20").value("formula") == "1d20"
    assert tab.use("#recent button").use("#one-more").value("formula") == "2d8+1d4"
    assert tab.use("#formula", value="d6+", typing=True).use("#die-4").value("formula") == "1d6+1d4"


@pytest.mark.parametrize(("language", "shown"), [("hu", "1K12"), ("nb", "1t12")])
def test_the_die_has_the_readers_letter(language, shown):
    assert tray(tab=Tab(languages=[language])).use("#die-12").value("formula") == shown


def test_a_roll_is_the_characters_and_outlasts_a_reload():
    tab = roll(tray("100d1000 + 99999", Tab().party("Sigrid")), *[1000] * 100)
    assert (tab.last.game, tab.last.at("own").name) == ("d20", "Sigrid")
    again = tray(tab=tab.reloaded())
    assert (total(again), again.value("formula")) == (199_999, "100d1000+99999")
    assert len(again.visit("#/history").in_sight("[data-entry]")) == 1


def test_the_arrow_leads_back_to_the_screen_that_opened_the_tray():
    tab = Tab()
    tab.app.ctx.put(Route("table"))
    assert tab.visit("#/dice").tap("Add a table").use("#back").in_sight("#back[href='#/table']")
    assert tray(tab=tab.visit("#/roll")).in_sight("#back[href='#/roll']")


def test_undo_and_redo():
    tab = roll(tray("d4"), 3).use("#undo")
    assert tab.text("#result.undone .about").startswith("Undone")
    assert tab.use("#redo").in_sight("#result:not(.undone) #undo")


@pytest.mark.parametrize(
    ("typed", "cause", "is_said_at_once"),
    [
        ("101d6", "101 dice", True),
        ("d6+100000", "99999", True),
        ("d6!", "“!”", True),
        ("3-18", "no dice", False),
        pytest.param("1+" * 100_000, "100 characters", True, id="huge"),
        ("2d", "2 to 1000 sides", False),
        ("d6+", "ends with a sign", False),
        ("", "Tap a die", False),
    ],
)
def test_a_bad_formula_names_its_cause_and_rolls_nothing(typed, cause, is_said_at_once):
    tab = tray(typed)
    assert bool(tab.alerts) == is_said_at_once
    assert cause in roll(tab).alerts
    assert not tab.campaign.journal
    assert not tab.use("#die-6").alerts


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("3d8%2B2", "3d8+2"),
        ("1+d6+2", "1+d6+2"),
        ("2K6+%2B+1", "2K6+1"),
        ("t20+-+1", "t20-1"),
        ("d6%20+%201&fbclid=x", "d6 + 1"),
        ("d6).", "d6"),
    ],
)
def test_a_link_fills_the_tray_and_never_rolls(query, shown):
    tab = Tab().visit(f"#/dice?formula={query}")
    assert (tab.value("formula"), tab.reply["hash"], tab.alerts) == (shown, "#/dice", "")
    assert not tab.campaign.journal


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("formula=3d8%2B", "ends with a sign"),
        ("formula=d1", "sides"),
        ("dice=d6", "“dice”"),
        ("formula=d6&formula=d8", "formula"),
        ("formula=d%", "formula"),
    ],
)
def test_a_bad_link_names_its_cause(query, cause):
    assert cause in Tab().visit(f"#/dice?{query}").alerts


def test_real_dice_are_given_on_keys_or_typed():
    tab = tray("d4-d100+d1000").use("#real-dice")
    assert not tab.in_sight("#give-total")
    tab.throw(2).tap("Take back").throw(3)
    assert "d100 · Die 2 of 3" in tab.text("#pad")
    assert "1 to 100" in tab.enter("#pad-face", "101").use("#give-face").alerts
    tab.enter("#pad-face", "00").use("#give-face").enter("#pad-face", "999").use("#give-face")
    assert (tab.last.result.dice, tab.last.own_dice, total(tab)) == ((3, 100, 999), True, 902)


def test_real_dice_as_a_total_and_enter_leads_to_the_keys():
    tab = tray("8d6+1").use("#real-dice").send("play.enter")
    assert "8 to 48" in tab.enter("#pad-total", "49").use("#give-total").alerts
    assert not tab.campaign.journal
    assert total(tab.enter("#pad-total", "30").use("#give-total")) == 31


def test_faces_do_not_pass_to_another_formula_or_between_the_tray_and_the_form():
    tab = tray("2d6", Tab().use("#real-dice").throw(5)).throw(1)
    tab.use("#one-more").throw(2, 3)
    assert tab.last.result.dice == (2, 3)
    assert tab.use("#back").throw(4).last.result.dice == (5, 4)


def test_a_correction_waits_while_the_tray_is_used():
    tab = Tab().party().skill("Locks").roll(3, 4).use("#open-result").use(sending("play.correct"))
    roll(tray("d8", tab), 8).use("#back").use("#roll")
    assert (tab.last.kind, tab.last.result.dice, bool(tab.last.corrects)) == ("roll", (3, 4), True)


def test_the_forms_pad_names_each_die_of_a_follow_up_and_takes_a_typed_face(monkeypatch):
    tab = Tab().use("#real-dice")
    pending, finished = PendingRoll((8, 100), "Damage", offer=("", "", "damage")), []
    for module in ("views.pad", "actions.dice"):
        monkeypatch.setattr(f"proba.ui.play.{module}.pending_roll", lambda page: pending)
    monkeypatch.setattr(
        "proba.ui.play.actions.pad.finish", lambda _, __, faces, own_dice: finished.append(faces)
    )
    assert "Damage · d8 · Die 1 of 2" in tab.visit("#/roll").text("#pad")
    tab.throw(7).enter("#pad-face", "64").use("#give-face")
    assert finished == [(7, 64)]


def test_a_table_is_previewed_saved_and_rolled_on():
    tab = previewed(tray())
    assert "1d6" in tab.text("#table-rows")
    assert not tab.campaign.settings
    tab = tray("d20", tab.use("#save-table").reloaded()).use("[data-table]")
    assert tab.value("formula") == "1d6"
    assert roll(tab, 5).text("#result .table-row") == tab.last.words == "<b>Fall</b>"
    assert roll(tab.use("#one-more"), 5).last.words == ""


def test_a_fault_is_shown_with_its_lines_and_the_text_is_kept():
    typed = "\nFumbles\n1-3 Drop it\n6 Break"
    tab = previewed(tray(), typed)
    assert "4–5, between lines 3 and 4" in tab.alerts
    assert tab.text(".quoted") == "3 1-3 Drop it | 4 6 Break"
    assert f">\n{typed}</textarea>" in tab.visit("#/roll").visit("#/own_table/2d6").reply["html"]


def test_removing_or_replacing_a_table_can_be_undone():
    tab = with_table()
    saved = tab.campaign.settings
    assert not tab.use("#remove-table").campaign.settings
    assert tab.tap("Undo").campaign.settings == saved
    tab.use("#edit-table").use("#preview-table", value="1 a\n2 b").use("#save-table")
    assert tab.campaign.settings != saved
    assert tab.tap("Undo").campaign.settings == saved


def test_each_game_has_its_own_table_and_a_backup_carries_it():
    file = write_backup(with_table().app.ctx.store.phone.to_file())
    tab = Tab().open_file(file).use("#take-in")
    assert tab.visit("#/own_table/2d6").in_sight("#table-rows")
    assert tab.visit("#/own_table/d20").in_sight("#table-text")


def test_a_stored_table_that_cannot_be_read_is_opened_for_mending():
    tab = with_table().use("#back").use("[data-table]")
    tab.app.ctx.store.apply(
        lambda campaign: change_setting(campaign, "2d6", "own_table", "1 a\n3 b")
    )
    assert "gap" in tab.visit("#/dice").tap("Edit your table").alerts


def test_each_die_counts_once_and_a_large_one_in_ten_columns():
    tab = roll(tray("2d4-d1000"), 4, 4, 901).use("#undo").use("#redo")
    faces = statistics(tab.campaign.journal).faces
    assert faces == {(None, 4, False): [0, 0, 0, 2], (None, 1000, False): [0] * 9 + [1]}
    assert len(tab.visit("#/statistics").in_sight(".column")) == 14
    assert "901–1000" in tab.text(".figures")


def test_damage_dice_count_once():
    damage = FollowUp("b", 1, "2d6", "a", "damage", read_formula("d4+d2+1").result((3, 1)))
    faces = summarise([damage]).faces
    assert faces == {(None, 4, False): [0, 0, 1, 0], (None, 2, False): [1, 0]}


@pytest.mark.parametrize("sides", [2, 20, 21, 25, 100, 999])
def test_an_even_spread_is_fair_although_the_bands_differ_in_width(sides):
    assert [at for at, band in enumerate(bands(sides)) for _ in band] == [
        band_of(sides, face) for face in range(1, sides + 1)
    ]
    even = tuple(500 * len(band) for band in bands(sides))
    assert FaceCount(sides, False, even).verdict == "fair"
    assert FaceCount(sides, False, (even[0] * 2, *even[1:])).verdict == "uneven"


def test_the_spreadsheet_has_the_formula_total_dice_and_row():
    tab = roll(with_table().use("#back").use("[data-table]"), 6)
    roll(tab.use("#formula", value="-d4+2d6", typing=True), 4, 1, 2)
    text = tab.visit("#/settings").use("#csv-comma").download["text"]
    rows = [[row[at] for at in (3, 6, 7, 9)] for row in csv.reader(io.StringIO(text))][1:]
    assert rows == [["1d6", "'=Break", "6", "rolled 6"], ["'-d4+2d6", "", "-1", "rolled 4, 1, 2"]]
