from tests.fakes import TYPICAL, MemoryBackend
from tests.ui.tab import Tab, sending
from tools.headless import stored_rolls


def test_the_history_keeps_its_pages_on_a_return_and_starts_over_from_its_tab():
    tab = Tab(backend=MemoryBackend(stored_rolls(TYPICAL, 60))).visit("#/history").use("#more")
    tab.visit("#/rules/2d6").visit("#/history", returning=True)
    assert len(tab.in_sight("[data-entry]")) == 60
    assert len(tab.tap("Statistics").tap("Back").in_sight("[data-entry]")) == 60
    assert len(tab.use("#tab-roll").use("#tab-history").in_sight("[data-entry]")) == 50


def test_a_return_to_a_deleted_sheet_shows_the_list_but_a_link_to_it_says_that_it_is_gone():
    tab = Tab().party()
    sheet = f"#/sheet/{tab.campaign.characters[0].id}"
    assert tab.visit(sheet, returning=True).text("h1") == "Réka"
    tab.use(sending("characters.delete")).visit(sheet, returning=True)
    assert (tab.text("h1"), tab.reply["hash"]) == ("Characters", "#/characters")
    assert tab.visit(sheet).text(".empty h2") == "No such character"


def test_only_a_name_that_the_app_made_up_is_marked_for_replacing():
    def marked():
        return [box["value"] for box in tab.in_sight("[data-stand-in]")]

    tab = Tab().visit("#/characters").use(sending("characters.create", game="2d6"))
    tab.use("#add-attributes")
    assert marked() == ["Nameless", "New attribute"]
    tab.use("#add-counters")
    assert marked() == ["Nameless", "New counter"]
    tab.type("#sheet-name", "R", leave=False)
    assert marked() == ["New counter"]
