"""A character from one paste, with gear and spells, and the GM's gifts and tables."""

import csv

import pytest

from tests.paste.test_cases import ILKA
from tests.ui.live import gather
from tests.ui.live_records import undo_latest
from tests.ui.tab import Tab


def pasting(text, game="2d6"):
    return Tab().visit(f"#/paste?game={game}").use("#paste-text", value=text, typing=True)


def added(text):
    return pasting(text).use("#paste-add", value=text)


def held(tab):
    sheet = tab.campaign.characters[0]
    return {counter.name: sheet.points.get(counter.id, 0) for counter in sheet.counters}


def on_sheet(tab):
    return tab.visit(f"#/sheet/{tab.campaign.characters[0].id}")


def other_kind(at):
    return f".pasted:has(#kind-{at}) .kind"


def test_one_paste_and_one_tap_give_a_character_to_roll_with():
    tab = pasting(ILKA)
    assert tab.text("#paste-add") == "Add Ilka Varga"
    assert "Firebolt Fire magic · Spell level 2 · 2d6 · 3 Mana" in tab.text(".pasted > span")
    tab = tab.use("#paste-add", value=ILKA).reloaded().skill("Dagger").roll(3, 3)
    assert (tab.text("h1"), tab.last.result.total) == ("Ilka Varga", 16)
    assert "Gold" not in tab.use("#open-pools").text("#panel-pools")


def test_a_kind_is_changed_and_a_doubt_is_answered_in_the_preview():
    text = "Rope 2\nAthletics, STR, 3\nClimbing, STR, 1"
    tab = pasting(text).choose("#kind-0", "Gear").choose("[id^=question-]", "ÜGY")
    (sheet,) = tab.use("#paste-add", value=text).campaign.characters
    assert (sheet.name, held(tab)) == ("Nameless", {"Rope": 2})
    assert [skill.values["attribute"] for skill in sheet.skills] == ["ugy", "ugy"]


def test_a_kind_that_is_in_doubt_is_changed_with_one_tap():
    text = "Bo\nSwimming\nRope 2\nSword ÜGY 4\nOwes the ferryman a favour."
    tab = pasting(text)
    assert tab.text(".doubted") == "Note or Skill? | Skill or Gear?"
    tab.use(other_kind(2)).use(other_kind(1))
    (sheet,) = tab.use("#paste-add", value=text).campaign.characters
    assert ([skill.name for skill in sheet.skills], held(tab)) == (
        ["Swimming", "Sword"],
        {"Rope": 2},
    )


@pytest.mark.slow
@pytest.mark.parametrize("game", ["2d6", "d20"])
def test_one_tap_changes_the_kind_of_any_item_and_another_changes_it_back(game):
    def kinds(tab):
        return [row["data-kind"] for row in tab.in_sight(".pasted")]

    before = kinds(pasting(ILKA, game))
    assert len(before) == 18
    for at in range(len(before)):
        tab = pasting(ILKA, game)
        wanted = tab.page.select_one(other_kind(at))["value"]
        after = kinds(tab.use(other_kind(at)))
        assert after[at] == wanted != before[at]
        assert kinds(tab.use(other_kind(at))) == before


def test_a_skill_that_is_on_the_sheet_is_not_in_doubt():
    tab = on_sheet(added(ILKA)).use("#lines-box", value="Dagger 5\nLamp 2", typing=True)
    assert tab.text(".pasted:has(.doubted) strong") == "Lamp"


def test_what_a_new_sheet_lacks_is_offered_first():
    assert pasting("Might 4\nWounds 5/9").text(".kind small") == "or Attribute? | or Health?"
    assert (
        pasting("INT 3\nHP 9\nRope 4\nOil 5/9").text(".kind small").endswith("or Gear? | or Gear?")
    )


def test_a_paste_into_a_sheet_shows_what_changes_and_is_one_undo():
    tab = on_sheet(added(ILKA))
    before = tab.campaign.characters
    tab.use(
        "#lines-box", value="Dagger 5\nHealth 9/24\nLuck 1\nGold 1200\nLamp x1\nHi", typing=True
    )
    assert tab.text(".pasted em") == "was ÜGY · 4 · 1d6+1 | was 18/22 | was 3 | was 34"
    assert (held(tab.use("#add-skills"))["HP"], held(tab)["Gold"]) == (9, 1200)
    assert "Dagger 4 → 5" in tab.rows()[0]
    assert on_sheet(tab).use("#undo").campaign.characters == before


def test_a_spell_pays_its_cost_once_knows_its_burst_and_goes_on_with_too_little():
    tab = added(ILKA.replace("Mana 12", "Mana 4")).tap("Firebolt")
    assert tab.text("#roll small") == "3 Mana, of 4"
    assert tab.in_force["difficulty"] == "14"
    tab.roll(1, 1).use("#correct").roll()
    assert (held(tab)["Mana"], "2d6" in tab.text("[data-offer]")) == (1, True)
    assert tab.tap("Firebolt").text("#roll small") == "Only 1 of 3 Mana"
    assert held(tab.roll(4, 4))["Mana"] == 0
    assert held(tab.use("#undo"))["Mana"] == 1


def test_a_bow_is_given_the_cost_of_an_arrow_on_the_sheet():
    tab = on_sheet(added("Bow ÜGY 3 1d6\nArrows 20")).use("#add-spell")
    tab.enter("[id^=sheet-saved][id$=-name]", "Shot").choose("[id^=sheet-saved][id$=-own]", "Bow")
    tab.enter("input[id$=-spell_level]", "").choose("[id$=-paid_from]", "Arrows")
    assert tab.text("#saved-checks small") == "Bow · 1d6 · 1 Arrows"
    assert held(tab.reloaded().tap("Shot").roll(4, 4)) == {"Arrows": 19}


def test_gear_is_a_list_of_its_own_with_steps():
    tab = on_sheet(added(ILKA)).tap("Torches: one less")
    assert tab.text("#gear strong") == "Rope 15 m | Torches | Healing potion | Gold"
    assert (tab.text("#counters strong"), held(tab)["Torches"]) == ("HP | Mana | XP | Luck", 2)


def test_a_copy_as_text_makes_the_same_character():
    tab = on_sheet(added(ILKA)).use("#copy-text")
    text = tab.page.select_one(tab.reply["copy"]).text
    assert on_sheet(added(text)).text("#sheet strong, #sheet b") == tab.text(
        "#sheet strong, #sheet b"
    )


def test_the_gm_gives_to_all_in_one_tap_and_can_take_it_back():
    gm, reka, odon = gather("Réka", "Ödön")
    for amount, control in (("30", "#give-all"), ("4", "[data-give='Réka']")):
        gm.use("#open-give").enter("#gift-name", "Gold").enter("#gift-amount", amount).use(control)
    gold = odon.campaign.characters[1].counters[-1]
    assert (held(reka)["Gold"], gold.is_gear, odon.campaign.characters[1].points[gold.id]) == (
        34,
        True,
        30,
    )
    assert reka.rows()[0].startswith("Réka gets 4 Gold")
    undo_latest(gm)
    assert held(reka.reloaded())["Gold"] == 30


def test_a_gm_keeps_several_named_tables_and_rolls_on_each():
    tab = Tab().visit("#/dice")
    for text, name in (("Omens\n1 Crow\n2 Smoke", ""), ("Dry\nRain\nSnow", "Weather")):
        tab.tap("Add a table").use("#preview-table", value=text)
        if name:
            tab.enter("#table-name", name)
        tab.use("#save-table")
    tab = tab.reloaded().visit("#/dice")
    assert tab.text("[data-table]") == "Omens 1d2 | Weather 1d3"
    assert tab.tap("Weather").roll(3).last.words == "Snow"
    tab.use(tab.in_sight(".own-table a")[0]).use("#remove-table")
    assert tab.text("[data-table] span") == "Weather"
    assert len(tab.tap("Undo").in_sight("[data-table]")) == 2


def test_a_name_is_text_in_the_csv_under_either_separator():
    tab = added('Name: "Orc;=1+1;,@x"').roll()
    for control in ("#csv-comma", "#csv-semicolon"):
        lines = tab.visit("#/settings").use(control).download["text"].splitlines()
        for separator in ",;":
            cells = (cell for row in csv.reader(lines, delimiter=separator) for cell in row)
            assert not [cell for cell in cells if cell.startswith(("=", "@"))]
    assert "=1+1" in lines[-1]


def test_a_weapons_dice_a_healing_spell_and_an_age_are_each_read_as_what_they_are():
    text = """Ilka
Hedge witch, 27
Skills
- Knife fighting 3
- Fire magic 4 (AURA)
- Healing magic 3 (AURA)

Weapon: knife, 1d6+1 dmg
Mana 12/12
Spells:
- Mend Wounds - costs 3 mana, heals 1d6"""
    (sheet,) = pasting(text).use("#paste-add", value=text).campaign.characters
    assert [skill.name for skill in sheet.skills] == [
        "Knife fighting",
        "Fire magic",
        "Healing magic",
    ]
    assert [
        (own.name, sheet.label(own.picks["own"]), own.damage, own.cost) for own in sheet.saved
    ] == [
        ("knife", "Knife fighting", "1d6+1", 0),
        ("Mend Wounds", "Healing magic", "", 3),
    ]
    assert sheet.notes == "Hedge witch, 27\n- Mend Wounds - costs 3 mana, heals 1d6"
