"""Several campaigns on one phone, and the files that hold them."""

import json
from functools import cache
from random import Random

import pytest

from proba.campaign.journal import lookup
from proba.storage.backend import SHELF_KEY
from tests.fakes import MemoryBackend
from tests.seeding import dice_from
from tests.ui.fights import Fighter
from tests.ui.live import gather
from tests.ui.tab import Tab


def names(tab):
    return [character.name for character in tab.campaign.characters]


def shelf(tab):
    return [label.name for label in tab.app.ctx.shelf.labels]


def new_campaign(tab, name):
    return tab.visit("#/settings").use("#new-campaign").enter("#campaign-name", name)


def change_to(tab, name):
    return tab.visit("#/campaigns").use(f"[data-campaign='{name}']")


def each_campaign(tab):
    ctx = tab.app.ctx
    return {
        label.name: (found.characters, found.settings, found.fights, len(rows))
        for label in ctx.shelf.labels
        for found in [ctx.store_of(label).campaign]
        for rows in [list(lookup.rows(found.journal))]
    }


@cache
def long_evening():
    with dice_from(Random(1)):
        tab = Fighter().fight().switch("defender_rolls")
        for _ in range(70):
            tab.roll()
    return tab


@pytest.fixture
def two():
    """A fight and many rolls in the first, and Sigrid with one roll in Tuesday, which is open."""
    tab = Fighter(backend=MemoryBackend(long_evening().backend.data))
    tab.now = long_evening().now
    return new_campaign(tab, "Tuesday").example("d20").roll()


def test_one_campaign_is_named_only_in_settings():
    tab = Fighter().fight()
    screens = ("roll", "table", "history", "characters", "sheet/reka00000001", "arrivals", "rules")
    assert not [name for name in screens if "campaign" in tab.visit(f"#/{name}").page.words.lower()]
    assert tab.visit("#/settings").page.words.lower().count("campaign") == 1
    assert "campaign" not in tab.export()


def test_each_has_its_own_characters_rules_fight_and_history(two):
    assert (names(two), two.campaign.settings, two.campaign.fights) == (["Sigrid"], {}, {})
    assert len(two.rows()) == 1
    again = two.reloaded()
    assert (names(again), again.text("h1")) == (["Sigrid"], "Sigrid")
    first = change_to(again, "First campaign")
    assert (len(names(first)), len(first.rolls), list(first.campaign.fights)) == (8, 70, ["2d6"])
    assert first.visit("#/roll").text("h1") == "Réka"
    assert first.campaign.settings == {"2d6": {"defender_rolls": True}}


def test_the_language_goes_along(two):
    two.visit("#/settings").use("#language", value="hu")
    assert change_to(two, "First campaign").text("h1") == "Karakterek"


def test_a_seat_stays_with_its_campaign():
    gm, reka = gather("Réka")
    assert not new_campaign(gm, "Tuesday").line
    assert "live table waits" in gm.text("#alerts")
    reka.roll(3, 4)
    assert change_to(gm, "First campaign").visit("#/table").heard
    assert "live table first" in gm.visit("#/campaigns").use("#archive").alerts


def test_a_backup_holds_them_all_and_restores_them(two):
    text = two.export()
    content = json.loads(text)
    assert [sheet["name"] for sheet in content["characters"]] == ["Sigrid"]
    assert [other["campaign"]["name"] for other in content["campaigns"]] == ["First campaign"]
    new = Tab().open_file(text).use("#take-in")
    assert (each_campaign(new), names(new)) == (each_campaign(two), ["Sigrid"])
    assert each_campaign(new.open_file(text).use("#take-in")) == each_campaign(two)


def test_a_phone_that_had_the_first_alone_gets_no_second_copy_of_it(two):
    tablet = Fighter().arm().open_file(two.export()).use("#take-in")
    assert (shelf(tablet), len(names(tablet))) == (["First campaign", "Tuesday"], 8)
    assert len(tablet.rolls) == 70


def test_another_groups_campaign_comes_in_beside_this_phones(two):
    text = two.visit("#/campaigns").use("#export-campaign").download["text"]
    assert "campaigns" not in json.loads(text)
    other = Tab().example("2d6").open_file(text).use("#take-in")
    assert (shelf(other), names(other)) == (["First campaign", "Tuesday"], ["Réka"])
    assert names(other.tap("Go there")) == ["Sigrid"]


@pytest.mark.parametrize("name", ["Tuesday", "First campaign"])
def test_archiving_frees_the_room_once_confirmed_and_the_file_brings_it_back(two, name):
    whole, used = each_campaign(two), two.backend.used
    tab = two if name == "Tuesday" else change_to(two, name)
    text = tab.visit("#/campaigns").use("#archive").download["text"]
    assert len(shelf(tab.reloaded())) == 2
    left = tab.use("#confirm-archive").reloaded()
    assert each_campaign(left) == {key: own for key, own in whole.items() if key != name}
    assert left.backend.used < used
    assert not [key for key in left.backend.data if ":chunk:" in key] or name == "Tuesday"
    assert each_campaign(left.open_file(text).use("#take-in")) == whole


def test_what_was_played_after_the_file_keeps_the_campaign(two):
    two.visit("#/campaigns").use("#archive").reloaded().roll()
    assert "has changed since" in two.use("#confirm-archive").alerts
    assert len(shelf(two.reloaded())) == 2


def test_a_tab_keeps_its_campaign_until_that_is_gone(two):
    other = two.reloaded()
    change_to(two, "First campaign")
    assert names(other.send("navigation.refresh")) == ["Sigrid"]
    change_to(two, "Tuesday").visit("#/campaigns").use("#archive").use("#confirm-archive")
    assert len(names(other.send("navigation.refresh"))) == 8


@pytest.mark.parametrize(("way", "stays"), [("Copy to", True), ("Move to", False)])
def test_a_character_goes_to_another_campaign(two, way, stays):
    (sigrid,) = two.campaign.characters
    two.visit(f"#/sheet/{sigrid.id}").tap(way)
    assert bool(two.campaign.characters) == stays
    assert two.tap("Go there").campaign.characters[-1] == sigrid


def test_undoing_a_step_of_a_sheet_that_a_copy_has_replaced_gives_nothing_back(two):
    def spend_luck(tab):
        return tab.visit("#/characters").use("[data-play='Réka']").use("#quick").roll(3, 4)

    spent = spend_luck(two.party()).rolled
    spend_luck(change_to(two, "First campaign")).visit("#/sheet/reka00000001").tap("Copy to")
    two.tap("Go there").send("play.undo", {"entry": spent.id})
    assert two.campaign.character("reka00000001").points["luck"] == 4


def test_no_character_moves_and_no_campaign_opens_while_nothing_can_be_saved(two):
    two.backend.refuses = lambda key: True
    assert two.visit(f"#/sheet/{two.campaign.characters[0].id}").tap("Move to").alerts
    assert change_to(two.visit("#/roll").roll(), "First campaign").alerts
    assert (names(two), len(two.rolls)) == (["Sigrid"], 2)


def test_a_damaged_list_loses_no_campaign(two):
    whole = list(each_campaign(two).values())
    two.backend.data[SHELF_KEY] = two.backend.data[SHELF_KEY][:30]
    assert list(each_campaign(two.reloaded()).values()) == whole
