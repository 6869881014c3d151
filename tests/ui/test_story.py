"""History as a story, its search and its recap."""

import pytest

from tests.ui.fights import Fighter
from tests.ui.live import LiveTab, fight, gather
from tests.ui.tab import Tab

HOUR = 60 * 60 * 1000


def lines(tab):
    return [row.words for row in tab.visit("#/history").in_sight(".entry strong")]


def recap(tab, number=0):
    button = tab.visit("#/history").in_sight("[id^=recap-]")[number]
    return tab.use(button).reply["copy_text"].splitlines()


def end_fight(tab):
    return tab.visit("#/table").use("#open-end").use("#end-fight")


def search(tab, words):
    return [row.words for row in tab.enter("#search", words).in_sight(".entry strong")]


def test_an_evening_runs_past_midnight_and_ends_with_a_long_pause():
    tab = Tab()
    for hours in (0, 3, 3, 3, 7):
        tab.now += hours * HOUR
        tab.roll()
    assert [len(rows) for rows in tab.visit("#/history").in_sight(".evening + ol")] == [1, 4]
    assert recap(tab, 1)[0].endswith("4 rolls")


def test_a_fight_that_is_over_is_one_line_which_unfolds():
    tab = Fighter().arm().skill("Locks").roll(5, 4).visit("#/table").use("#join-all")
    tab.aim("Guard 1").roll(6, 5, 8)
    assert "Réka hits Guard 1 for 8" in lines(tab)
    assert lines(end_fight(tab)) == ["Fight with Guard × 4", "Réka passes Locks"]
    assert "1 round · down: Guard 1" in tab.text(".fought")
    assert len(tab.history().in_sight(".fought [data-entry]")) == 3
    assert "Réka hits Guard 1 for 8" in lines(tab.visit("#/table").use("#undo-step"))
    assert not tab.in_sight(".fought")


def test_a_fight_that_was_left_on_takes_in_no_later_evening():
    tab = Fighter().fight().aim("Guard 1").roll(6, 5, 8)
    tab.now += 200 * HOUR
    end_fight(tab.visit("#/roll").skill("Locks").roll(5, 4))
    assert lines(tab) == ["The fight is over", "Réka passes Locks", "Fight with Guard × 4"]


def test_the_recap_has_the_fight_the_great_and_terrible_rolls_the_notes_and_the_gains():
    tab = Fighter().arm().skill("Stealth").roll(6, 6).roll(1, 1).use("#undo")
    tab.skill("Locks").roll(1, 1).use("#open-result").enter("[id^=note-result]", "Broke the pick")
    tab.send("characters.edit_trait", _LOCKS, value="6")
    end_fight(tab.visit("#/table").use("#join-all").aim("Guard 1").roll(6, 5, 3))
    title, *rest = recap(tab)
    assert title.endswith("3 rolls")
    assert rest == [
        "Fight with Guard × 4 · 1 round",
        "Great: Réka passes Stealth · Exceptional",
        "Terrible: Réka fumbles Locks",
        "Note: Broke the pick",
        "Réka gained: Locks 5 → 6",
    ]
    assert tab.visit("#/session").text("#recap li") == " | ".join(rest)
    assert "kör" in recap(tab.visit("#/settings").use("#language", value="hu"))[1]


_LOCKS = {"character": "reka00000001", "kind": "skills", "trait": "s4", "slot": "level"}


def test_secret_rolls_and_hidden_combatants_stay_out_of_it():
    gm, reka = gather("Réka")
    gm.use("#secret").visit("#/roll").roll(6, 6).use("#open-result")
    gm.enter("[id^=note-result]", "The butler").use("#secret").visit("#/table")
    gm.send("fight.join", {"who": ["reka00000001"]})
    gm.send("fight.join_hidden", {"is_on": True}).send("fight.join", {"who": ["guard2d6"]})
    gm.send("characters.play", {"character": "guard2d6.1"}).roll(1, 1)
    reka.roll(3, 4)
    end_fight(gm)
    for tab in (gm, reka):
        told = " ".join(recap(tab))
        assert not [word for word in ("Guard", "butler", "Great", "Terrible") if word in told]
    assert "Guard" not in reka.history().text(".entries")


@pytest.mark.slow
def test_the_other_phones_rolls_outlast_the_table_and_are_in_a_backup():
    gm, reka, odon = gather("Réka", "Ödön")
    for _ in range(3):  # more than a snapshot holds
        for _ in range(20):
            reka.skill("Locks").roll(5, 4)
        gm.relay.tick()
    reka.roll(6, 6)
    gm.visit("#/table").use("#end-table").use("#confirm-end")
    assert "Great: Réka passes Locks" in odon.tap("Copy recap").reply["copy_text"]
    text = odon.use("#evening-backup").download["text"]
    assert odon.tap("Copy recap").reply["copy_text"]
    for tab in (gm.reloaded(), odon.reloaded(), Tab().open_file(text).use("#take-in")):
        assert tab.visit("#/history").use("#more").text(".entry strong").count("Réka") == 61
        assert not tab.rolls  # so they are neither on the card nor in the statistics


def test_a_reload_before_the_heartbeat_loses_and_repeats_nothing():
    gm, reka = gather("Réka")
    reka.skill("Locks").roll(5, 4).roll(1, 1).use("#undo")
    gm = gm.reloaded()
    gm.relay.tick()
    assert lines(gm.reloaded()) == ["Réka fumbles Locks", "Réka passes Locks"]
    assert len([entry for entry in gm.campaign.journal if entry.kind == "remote"]) == 3


def test_an_attack_across_phones_is_one_row_on_each_and_its_fight_folds_on_all():
    tabs = gm, reka, _ = fight("Réka", "Ödön")
    reka.aim("Guard 1").roll(6, 6, 8)
    for tab in tabs:
        assert [line for line in lines(tab) if "hits" in line] == ["Réka hits Guard 1 for 8"]
        assert "Exceptional" in tab.text("[data-entry]")
    gm.now += HOUR
    end_fight(gm)
    for tab in tabs:
        assert lines(tab) == ["Fight with Guard × 4"]
        assert recap(tab)[1] == "Fight with Guard × 4 · 1 round · down: Guard 1"


def test_a_search_finds_rows_by_their_words_in_any_case_and_without_accents():
    tab = Fighter().arm("Ödön").roll(5, 4).use("#open-result").enter("[id^=note-result]", "Crypt")
    tab.visit("#/characters").use("[data-play='Réka']").skill("Locks")
    for _ in range(120):
        tab.roll(5, 4)
    tab.visit("#/history")
    assert len(search(tab, "crypt ODON")) == 1
    assert "Undone" in tab.use(".entry > button").tap("Undo").text("[data-entry]")
    assert len(search(tab, "reka locks")) == 50
    assert len(tab.use("#more").in_sight("[data-entry]")) == 100
    assert (search(tab, "dragon"), "No row" in tab.text("main")) == ([], True)
    assert len(search(tab, " ")) == 50
    nobody = Tab().roll(2, 3).roll(6, 5).visit("#/history")
    assert len(nobody.use("#search", value="failure 14", typing=True).in_sight("[data-entry]")) == 1


def test_a_wiped_phone_gets_its_character_back_with_the_gms_tap():
    gm, reka, _ = gather("Réka", "Ödön")
    reka.save("Lunge").use("#quick").roll(3, 4).visit("#/sheet/reka00000001")
    sheet = reka.enter("#notes-reka00000001", "Mine").campaign.characters[0]
    reka.close()
    gm.visit("#/table").use("#end-table").use("#confirm-end")
    backup = gm.use("#evening-backup").download["text"]
    gm = LiveTab(gm.relay).open_file(backup).use("#take-in").host()  # another evening and phone
    new = LiveTab(gm.relay).visit(gm.invitation)
    assert "keeps your latest sheet" in new.text("main")
    assert not new.use("#join").campaign.characters
    gm.use("[data-give-back='Réka']")
    assert new.campaign.characters == (sheet._replace(notes=""),)
    assert new.visit("#/roll").text("h1") == "Réka"
    assert gm.in_sight("[data-seat='Réka']")
    assert (gm.in_sight("[data-give-back]"), new.room.hosting.returned) == ([], {})


def test_a_character_who_is_being_played_is_not_offered():
    gm, reka = gather("Réka")
    LiveTab(gm.relay).join(gm.invitation)
    assert not gm.in_sight("[data-give-back]")
    reka.close()
    gm.relay.tick(4)
    assert gm.use("[data-give-back='Réka']").in_sight("[data-seat='Réka'][data-connected=true]")


def test_an_evening_at_one_tablet_ends_with_the_recap_and_the_backup():
    tab = Fighter().arm().roll(3, 4).visit("#/history").use("#end-evening")
    assert tab.use("#alerts [data-action$=copy_recap]").reply["copy_text"].endswith("1 roll")
    assert "reka00000001" in tab.use("#evening-backup").download["text"]
