"""A character who goes from phone to phone, and everything that goes to the home screen."""

import json
from base64 import urlsafe_b64encode
from zlib import compress

import pytest

from proba.storage.backup import write_backup
from tests.ui.fights import Fighter
from tests.ui.tab import Tab

REKA = "reka00000001"
SHEET = """Name: Füzesi Ágota
INT 4, ÜGY 5, EMP 3, KÉZ 6, AURA 3
Health 14/14
Mana 6/6
Luck 5
Protection 2
Skills:
Kardforgatás ÜGY 5 1d8+1
Íjászat ÜGY 3 1d6
Kitérés ÜGY 4
Lopakodás ÜGY 6
Zárnyitás KÉZ 5
Szerelés KÉZ 4
Észlelés INT 3
Mászás ÜGY 2
Meggyőzés EMP 2
Elsősegély KÉZ 2
Tűzmágia AURA 3
Mágiaellenállás AURA 2
Gear:
Arany 34
Nyílvessző 20
Kötél 1
Fáklya 3
Notes:
Tartozik a révésznek tizenkét arannyal, és fél a mély víztől."""


def link_of(tab, character=REKA):
    tab.send("sharing.share_character", {"character": character})
    return "#" + tab.text("#share-text").partition("#")[2]


def edit(tab, protection, character=REKA):
    tab.now += 3_600_000
    return tab.visit(f"#/sheet/{character}").enter("#sheet-protection", str(protection))


def sheets(tab):
    return [(sheet.name, sheet.protection) for sheet in tab.campaign.characters]


@pytest.fixture
def phones():
    player = edit(Fighter().arm(), 3)
    return player, Tab().visit(link_of(player)).use("#take-in")


def test_a_sheet_that_comes_again_replaces_the_older_which_goes_to_the_bin(phones):
    player, gm = phones
    gm.visit(link_of(edit(player, 4)))
    assert "Protection: 3 here, 4 incoming" in gm.text("#preview")
    assert sheets(gm.use("#take-in")) == [("Réka", 4)]
    assert [item.characters[0].protection for item in gm.campaign.bin] == [3]


def test_an_older_link_or_backup_leaves_the_newer_sheet(phones):
    player, gm = phones
    old_link, old_file = link_of(player), write_backup(player.campaign)
    gm.visit(link_of(edit(player, 4))).use("#take-in")
    assert "changed later" in gm.visit(old_link).text("#preview")
    assert sheets(gm.use("#take-in")) == [("Réka", 4)]
    assert (gm.text("#alert-status"), gm.in_sight("main > div > #imported")) == (
        "Nothing has changed.",
        [],
    )
    assert sheets(player.open_file(old_file).use("#take-in"))[0] == ("Réka", 4)


def test_a_sheet_that_was_changed_here_since_stays_unless_the_player_chooses(phones):
    player, gm = phones
    link = link_of(edit(player, 4))
    gm.now = player.now
    assert sheets(edit(gm, 9).visit(link).use("#take-in")) == [("Réka", 9)]
    assert sheets(gm.visit(link).tap("Take the incoming one").use("#take-in")) == [("Réka", 4)]


def test_the_twin_that_is_left_is_recognised(phones):
    player, gm = phones
    gm.visit(link_of(edit(player, 4))).tap("Keep both").use("#take-in")
    assert sheets(gm.send("characters.delete", {"character": REKA})) == [("Réka (2)", 4)]
    assert sheets(gm.visit(link_of(edit(player, 5))).use("#take-in")) == [("Réka", 5)]


def test_a_link_of_the_first_packing_still_opens():
    text = write_backup(Fighter().arm().campaign._replace(journal=()))
    data = urlsafe_b64encode(compress(text.encode())).decode().rstrip("=")
    assert len(sheets(Tab().visit(f"#/receive?data={data}&v=1").use("#take-in"))) == 8


def test_a_full_character_fits_one_qr_code():
    tab = Tab().visit("#/paste?game=2d6").use("#paste-text", value=SHEET, typing=True)
    tab.use("#paste-add", value=SHEET).save("Roham").use("#quick").roll()
    (sheet,) = tab.campaign.characters
    assert (len(sheet.skills), len(sheet.counters), len(sheet.saved)) == (12, 6, 1)
    link = link_of(tab, sheet.id)
    assert tab.in_sight("#qr")
    assert Tab().visit(link).use("#take-in").campaign.characters == (sheet,)


@pytest.mark.parametrize("separator", [",", ";"])
@pytest.mark.parametrize("language", ["en", "hu", "nb"])
def test_the_apps_own_csv_is_called_one(separator, language):
    tab = Tab(languages=[language]).roll().visit("#/settings")
    text = tab.send("settings.export_csv", {"separator": separator}).download["text"]
    assert "a CSV cannot be imported" in Tab().open_file(text).alerts
    assert "a CSV cannot be imported" in Tab().paste(text).alerts


@pytest.mark.parametrize(
    ("answer", "label"), [("Észrevétel", "Észrevétel"), ("No: untrained", "INT")]
)
def test_a_group_roll_asks_once_about_a_skill_of_another_name(answer, label):
    def notice_for_all(tab):
        tab.visit("#/roll").use("#player", value="2d6/*").choose("#group-all", "Notice")
        return tab

    tab = notice_for_all(Tab().party())
    odon = tab.campaign.characters[1].id
    assert "Ödön has no Notice" in tab.text(".which-skill")
    tab = notice_for_all(tab.choose(f"#alias-{odon}", answer).reloaded())
    assert not tab.in_sight(".which-skill")
    assert tab.roll().rolled.at("own").label == label


def test_that_answer_is_an_entry_which_the_sheets_undo_takes_back():
    tab = Tab().party().use("#player", value="2d6/*").choose("#group-all", "Notice")
    odon = tab.campaign.characters[1].id
    tab = tab.choose(f"#alias-{odon}", "Kard").reloaded().visit(f"#/sheet/{odon}")
    assert "Another name for a skill" in tab.in_sight("#undo")[0]["aria-label"]
    assert tab.use("#undo").campaign.character(odon).aliases == {}


def test_everything_moves_from_safari_to_the_home_screen():
    assert not Tab(can=["move_out"]).in_sight("#move-offer")
    safari = Fighter(can=["move_out"]).arm()
    for _ in range(60):
        safari.roll()
    copied = safari.use("#move-out").use("#copy-everything").reply["copy_text"]
    app = Tab(can=["move_in"])
    action = app.use("#move-in").reply["paste"]
    assert "holds no copy" in app.send(action, value="a shopping list").alerts
    assert "Only a part" in app.send(action, value=copied[:-9]).alerts
    app.send(action, value=copied)
    assert (app.campaign, app.text("h1")) == (safari.campaign, "Réka")
    assert not app.in_sight("#move-offer")
    assert len(Tab().roll().paste(copied).use("#take-in").rolls) == 61


def test_a_copy_writes_no_key_but_those_of_its_campaigns():
    safari = Fighter(can=["move_out"]).arm()
    copied = json.loads(safari.use("#move-out").use("#copy-everything").reply["copy_text"])
    app = Tab(can=["move_in"])
    text = json.dumps(copied | {"proba:screen": "<b>", "proba:live": "{}", "other": "site"})
    app.send(app.use("#move-in").reply["paste"], value=text)
    assert app.backend.data.keys() == copied.keys()
