"""A slip or a restore loses nothing, as the player meets it."""

import csv
import io

import pytest

from proba.campaign.journal.chunks import count_rows, oldest_first
from proba.storage.backup import read_backup, write_backup
from tests.fakes import TYPICAL, MemoryBackend
from tests.ui.tab import PARTY, Tab, sending
from tools.headless import stored_rolls

DAY = 24 * 60 * 60 * 1000


def sheet(tab, name):
    (found,) = [character for character in tab.campaign.characters if character.name == name]
    return tab.visit(f"#/sheet/{found.id}")


def names(tab):
    return [character.name for character in tab.reloaded().campaign.characters]


def rows(tab):
    return tab.visit("#/history").text(".entry > button").split(" | ")


@pytest.fixture
def party():
    return Tab().party()


@pytest.fixture
def sigrid():
    return Tab().example("d20")


def test_all_that_is_taken_away_waits_in_the_bin_and_comes_back_from_there(party):
    before, rolls = party.save("Trick").roll(3, 4).campaign.characters, party.rolls
    party.panel("tools").use(sending("play.remove_check"))
    for skill in ("Bow", "Dodge"):
        sheet(party, "Réka").tap(f"{skill} ").tap(f"Remove: {skill}")
    sheet(party, "Ödön").tap("Delete").visit("#/history").tap("Clear")
    tab = party.reloaded().visit("#/settings").tap("Bin (5)")
    assert tab.text(".binned strong") == "5 lines of history | Ödön | Dodge | Bow | Trick"
    assert tab.text(".binned small").split(" | ")[4:6] == ["Skill · Réka", "2026-01-09 20:30"]
    while tab.campaign.bin:
        tab.use(tab.in_sight(".binned button")[0])
    assert tab.text(".empty h2") == "The bin is empty"
    assert (tab.reloaded().campaign.characters, tab.reloaded().rolls) == (before, rolls)


def test_emptying_the_bin_says_what_will_go_and_takes_only_that(party):
    sheet(party, "Ödön").tap("Delete").visit("#/bin").tap("Empty the bin")
    assert (party.text("#emptying li"), len(party.campaign.bin)) == ("Ödön · Character · Luck 3", 1)
    sheet(party.reloaded(), "Réka").tap("Delete")
    assert party.tap("Delete for good").text(".binned strong") == "Réka"


def test_the_question_is_dropped_when_the_player_leaves_or_says_no(party):
    sheet(party, "Ödön").tap("Delete").visit("#/bin").tap("Empty the bin").tap("No, keep it")
    party.tap("Empty the bin").visit("#/roll").visit("#/bin")
    assert (party.in_sight("#emptying"), party.text(".binned strong")) == ([], "Ödön")


@pytest.mark.parametrize("rounds", [2, 45])
def test_clear_takes_only_the_rows_that_are_shown(party, rounds):
    for _ in range(rounds):
        party.choose("#player", "Ödön").roll(3, 4).choose("#player", "Réka").roll(2, 3).roll(2, 4)
    party.use("#open-result").enter("[id^=note-]", "hers")
    before = write_backup(party.campaign)
    party.visit("#/history").tap("Réka").tap("Clear")
    assert party.text("#binned p") == f"Moved to the bin: Réka · {2 * rounds} lines of history"
    assert [entry.at("own").name for entry in oldest_first(party.campaign.journal)] == [
        "Ödön"
    ] * rounds
    assert write_backup(party.reloaded().visit("#/history").tap("Undo").campaign) == before


def test_the_bar_names_its_import_and_undoing_it_can_be_undone(party):
    file = party.roll().export()
    tab = Tab().visit("#/arrivals").open_file(file, "ours.json").use("#take-in")
    tab.open_file(Tab().roll().export()).tap("Cancel")
    assert tab.text("#imported p").startswith("Imported: ours.json · Réka, Ödön, Sigrid, 1 line of")
    assert (names(tab.tap("Undo")), tab.text("#binned p")) == ([], "Moved to the bin: ours.json")
    assert tab.tap("Undo").export() == file


def test_a_phone_with_too_little_room_is_offered_the_characters_and_the_newest_rolls(party):
    file = Tab(backend=MemoryBackend(stored_rolls(TYPICAL, 900))).party().export()
    tab = Tab()
    tab.backend.quota = 16_000
    tab.open_file(file).use("#take-in")
    assert ("no room for all" in tab.alerts, names(tab)) == (True, [])
    left_out = 900 - count_rows(tab.tap("Import what fits").reloaded().campaign.journal)
    assert (0 < left_out < 900, names(tab)) == (True, ["Réka", "Ödön", "Sigrid"])
    assert f"oldest {left_out} lines of history were left out" in tab.text("#alert-status")
    assert oldest_first(tab.campaign.journal) == oldest_first(read_backup(file).journal)[left_out:]


def test_an_export_from_blocked_storage_says_what_it_lacks_and_is_no_backup():
    tab = Tab(backend=MemoryBackend(stored_rolls(TYPICAL, 1001)))
    tab.backend.blocked = True
    held = count_rows(read_backup(tab.export()).journal)
    assert (held < 100, f"missing {1001 - held} lines" in tab.alerts) == (True, True)
    assert tab.in_sight("#alert-offer") == []
    unread = tab.reloaded().roll()
    assert "no full backup" in unread.visit("#/settings").use("#export").alerts
    assert unread.in_sight("#alert-offer") == []


def test_an_import_is_no_backup_and_its_undo_soon_folds_away(party):
    assert "no backup yet" in party.visit("#/settings").text("main")
    assert party.visit("#/arrivals").in_sight("main > div > #imported")
    party.now += 15 * 60 * 1000
    assert party.visit("#/arrivals").in_sight("details:not([open]) #imported")


def test_a_backup_by_a_clock_years_ahead_does_not_put_off_the_reminder(sigrid):
    sigrid.now += 3000 * DAY
    sigrid.visit("#/characters").tap("Export a backup").tap("I have the file")
    assert "clock was wrong" in sigrid.reloaded().visit("#/characters").text("#reminder")


@pytest.mark.parametrize("now", [-400 * DAY, 10**16])
def test_a_clock_that_cannot_be_right_is_no_damage(sigrid, now):
    sigrid.now = now
    sigrid.roll(3).tap("Burn", 9).use("#undo").visit("#/characters").tap("Later")
    tab = sheet(sigrid, "Sigrid").tap("Delete").reloaded()
    assert (tab.alerts, len(rows(tab)), len(tab.campaign.bin)) == ("", 1, 1)


def test_keep_mine_changes_no_switch_of_a_rules_link():
    link = Tab().switch("defender_rolls").visit("#/rules").tap("Share these").text("#share-text")
    for tab in (Tab(), Tab().switch("luck_on_each_die")):
        before = tab.campaign.settings
        assert tab.paste(link).tap("Keep mine").use("#take-in").campaign.settings == before


def test_an_import_shows_how_a_sheet_differs(sigrid):
    other = Tab().open_file(sigrid.export()).use("#take-in").visit("#/characters")
    other.use("[data-play]").roll(3).tap("Burn", 4).save("Charge")
    sheet(other, "Sigrid").enter("#sheet-defence", "13").tap("Sword ").choose(
        "[id$=sword-rank]", "Master"
    )
    other.tap("Lore ").tap("Remove: Lore")
    assert sigrid.open_file(other.export()).text(".card.stack li").split(" | ") == [
        "Strength, levels burned: 0 here, 1 incoming",
        "Defence number: 12 here, 13 incoming",
        "Sword: Skill rank: Skilled here, Master incoming",
        "Only here: Lore",
        "Only incoming: Saved check “Charge”",
    ]
    assert names(sigrid.use("#take-in")) == ["Sigrid"]
    assert sigrid.campaign.characters[0].values["defence"] == 13


def test_an_import_shows_how_a_saved_check_or_a_name_differs(party):
    other = Tab().open_file(party.skill("Bow").save("Shot").export()).use("#take-in")
    other.visit("#/characters").use("[data-play='Réka']").skill("Sword").against("Ödön", "Kard")
    sheet(other.save("Shot"), "Réka").tap("Dodge ").enter("[id$=s2-name]", "Duck")
    assert party.open_file(other.export()).text(".card.stack li").split(" | ") == [
        "Name: Dodge here, Duck incoming",
        "Saved check “Shot”: Bow here, Sword incoming",
        "The saved check “Shot” is set up differently",
    ]


def test_the_rows_that_undo_and_redo_a_correction_say_what_they_changed_all_told(sigrid):
    sigrid.roll(3).tap("Burn", 10).tap("Pay").use("#open-result").tap("Correct")
    sigrid.panel("modifiers").type("bonus", "5").roll()
    assert sigrid.text(".changes") == "Corrected on the sheet: Grit +3, now 5 | Strength −1"
    sigrid.use("#undo").use("#open-result").tap("Redo")
    sigrid.unfold("Sword")
    assert sigrid.text(".afterwards li").split(" | ") == [
        "at first: Miss, 4 against 12 20:30",
        "Correction · Hit, 15 against 12 20:30",
        "Undo of a correction · Grit −3, now 2 20:30",
        "Redo · Grit +3, now 5 20:30",
    ]


def test_a_deleted_characters_roll_is_still_hers_when_it_is_corrected(sigrid):
    sheet(sigrid.roll(3).tap("Burn", 12), "Sigrid").tap("Delete").visit("#/history")
    sigrid.use(".entry.roll > button").tap("Correct").panel("modifiers").type("bonus", "1").roll()
    assert sigrid.text(".about") == "Correction · Sigrid · Sword"
    assert sigrid.visit("#/bin").tap("Put back").campaign.characters[0].points["strength"] == -1


def test_a_stale_tab_does_not_undo_a_step_that_it_has_not_shown(sigrid):
    stale = sigrid.roll(3).reloaded()
    sigrid.tap("Burn", 12)
    assert "More has happened" in stale.use("#undo").alerts
    assert (stale.text(".verdict h2"), stale.use("#undo").text(".verdict h2")) == ("Hit", "Miss")


def test_undo_on_a_correction_shows_the_roll_as_it_was_and_redo_the_correction(sigrid):
    sigrid.roll(3).tap("Burn", 12).use("#open-result").enter("[id^=note-]", "troll").tap("Correct")
    sigrid.panel("modifiers").type("bonus", "14").roll()
    assert (sigrid.text(".verdict h2"), sigrid.in_sight("[data-offer=burn]")) == ("Superb", [])
    assert "troll" in rows(sigrid)[0]
    assert sigrid.visit("#/roll").use("#undo").text(".verdict h2, .verdict b") == "Hit | 12"
    assert sigrid.use("#open-result").tap("Redo").text(".verdict h2, .verdict b") == "Superb | 26"


def test_the_card_of_an_undone_roll_or_group_offers_redo(party):
    party.use("#quick").roll(3, 4).use("#undo")
    assert party.use("#redo").text("#open-pools") == party.reloaded().text("#open-pools")
    assert (party.in_sight("#result.undone"), party.in_sight("#redo")) == ([], [])
    party.use("#player", value="2d6/*")
    assert party.roll().use("#undo").use("#redo").text("#result h2") == "Group roll"


def test_a_correction_says_what_it_gave_back_and_keeps_the_checks_name():
    tab = Tab().example("2d6").use("#quick").use("#quick").save("Vault").roll(3, 4)
    tab.use("#open-result").tap("Correct").tap("Remove: Luck").roll()
    assert (
        tab.text(".about, .changes")
        == "Corrected on the sheet: Luck +2, now 5 | Correction · Réka · Vault"
    )


@pytest.mark.parametrize(("typed", "grit"), [("+2", 7), ("−2", 3), (" - 2", 3), ("2", 2), ("", 5)])
def test_a_number_with_a_sign_is_added_to_the_points(sigrid, typed, grit):
    sigrid.use("#open-pools").enter("[id$=-grit]", typed)
    assert (sigrid.text("#open-pools"), sigrid.alerts) == (f"Grit {grit}", "")


def test_a_run_of_steps_is_one_line_and_a_stale_tabs_step_is_still_one_step(sigrid):
    stale = sigrid.reloaded().use("#open-pools")
    sigrid.use("#open-pools").tap("Grit: one more").tap("Grit: one more")
    stale.now = sigrid.now
    (row,) = rows(stale.tap("Grit: one more"))
    assert "Grit +3, now 8" in row


def test_a_burned_and_paid_roll_reads_as_it_ended_with_whose_dice_were_whose(sigrid):
    sigrid.use("#real-dice").throw(3).use("#real-dice").tap("Burn", 10).tap("Pay")
    assert "Real dice" not in sigrid.text(".about")
    (roll,) = rows(sigrid)
    assert roll.startswith("10 Sigrid passes Sword Hit")
    assert roll.count("rolled") == 1
    assert "at first: Miss · real dice 3 · Burned for a reroll · rolled 10 · Paid for a hit" in roll


def test_each_mark_on_paper_says_whose_it_is_and_so_does_its_undo():
    tab = Tab("game=2d6&luck=3&defender_skill=2&defender_luck=1&defender_rolls=1").roll(3, 4, 3, 4)
    marks = "Mark on paper: your Luck {}3 · Mark on paper: the opponent’s Luck {}1"
    assert tab.text(".changes") == marks.format("−", "−")
    assert tab.use("#undo").text(".changes") == marks.format("+", "+")


def test_a_full_grit_is_not_told_that_it_gains_or_loses(sigrid):
    sheet(sigrid, "Sigrid").enter("#sheet-most_grit", "5").visit("#/roll")
    sigrid.panel("modifiers").type("bonus", "9").roll(16).use("#open-result")
    assert sigrid.text(".aftermath").startswith("Grit is full at 5 Burn 14 → 13")
    assert "3 Grit" not in sigrid.text(".aftermath")
    assert sigrid.roll(20).text("[data-offer=regain_grit]") == "Regain Grit (it is full already)"


def test_with_the_level_typed_by_hand_the_burn_offer_has_the_sheets_numbers(sigrid):
    assert sigrid.panel("numbers").type("level", "18").roll(3).text(".offer b") == "Burn 14 → 13"
    assert sigrid.tap("Burn", 4).text(".changes") == "Strength −1, now 13"


def test_a_defender_has_her_own_dice_in_the_statistics_and_her_own_total_in_the_csv(party):
    party.switch("defender_rolls").use("#defend").skill("Dodge").against("Ödön", "Kard")
    mine = party.roll(6, 5, 2, 2).text(".verdict b")
    counts = party.visit("#/statistics").tap("Réka").text("tbody td").split(" | ")[::2]
    assert counts == ["0", "2", "0", "0", "0", "0"]
    text = party.visit("#/settings").use("#csv-comma").download["text"]
    (row,) = csv.DictReader(io.StringIO(text[1:]))
    assert (row["Total"], int(row["Target"])) == (mine, party.last.result.total)


def test_today_moves_on_beside_the_form_of_a_tablet():
    tab = Tab(wide=True).roll().roll()
    assert tab.text(".day") == "Today"
    tab.now += DAY
    assert tab.send("navigation.refresh").text(".day") == "2026-01-09"


@pytest.mark.parametrize("address", ["#/history.", "#/history&utm_source=x", "#/roll?fbclid=x"])
def test_a_screens_address_opens_whatever_it_has_picked_up(address):
    tab = Tab().visit(address)
    assert (tab.alerts, tab.reply["title"][:4].lower()) == ("", address[2:6])


def test_the_partys_own_file_restores_exactly(party):
    assert read_backup(party.export()) == read_backup(PARTY.read_bytes())
