import pytest
from hypothesis import given

import proba
from proba.campaign.state import Campaign
from proba.registry import as_check
from proba.ui.shared.links import LONGEST_LINK, read_query
from proba.ui.sharing.share_links import pack
from tests import strategies
from tests.fakes import TYPICAL, example
from tests.ui.tab import PAGE, Tab, write_link

OPPOSED = "game=2d6&attribute=4&skill=3&defender_skill=3"


@given(strategies.checks)
def test_a_link_made_by_the_app_means_the_same_under_other_settings(check):
    tab = Tab().visit("#/rules").use("[name=double_roll]").use("[name=luck_on_each_die]")
    tab.visit(write_link(as_check(check)))
    assert (tab.alerts, tab.odds) == ("", proba.odds(check))
    rolled = tab.roll().last.result
    assert rolled == proba.resolve(check, rolled.dice)


def test_a_link_fills_the_form_with_defaults_for_the_rest_and_never_rolls():
    tab = Tab().type("luck", "2").open("game=2d6&attribute=+5&modifier=%E2%88%922&skill=")
    assert tab.odds == proba.odds({"game": "2d6", "attribute": 5, "modifier": -2})
    assert (tab.value("luck"), tab.in_force) == ("0", {"modifier": "-2"})
    assert (tab.page.select("#result"), tab.reply["hash"]) == ([], "#/roll")


def test_settings_that_a_link_omits_are_the_players_own():
    tab = Tab().visit("#/rules").use("[name=defender_rolls]")
    assert "defender_rolls" in tab.open(OPPOSED).in_force


def test_settings_that_a_link_gives_hold_for_that_check_only():
    tab = Tab(f"{OPPOSED}&defender_rolls=1").type("luck", "1").roll().roll().reloaded()
    assert ("defender_rolls" in tab.in_force, tab.chips) == (True, "The link’s rules")
    assert not tab.visit("#/rules").value("defender_rolls")
    assert "defender_rolls" not in tab.visit("#/roll").type("skill", "5").in_force


def test_a_links_settings_end_with_the_next_link_or_a_tap():
    assert "defender_rolls" not in Tab(f"{OPPOSED}&defender_rolls=1").open(OPPOSED).in_force
    tab = Tab("game=d20&factors=5,5,5,5,5").tap("Remove: The link’s rules")
    assert tab.odds == proba.odds({"game": "d20"})


@pytest.mark.parametrize(
    ("link", "named"),
    [
        ("game=d100", "“game” must be one of these: 2d6, d20."),
        ("skill=3", "“game” is missing. The link may have been cut short."),
        ("game=2d6&luck=1e9", "“luck” must be a whole number from 0 to 99."),
        ("game=2d6&luck=%E0%A4%A", "“luck” has a broken percent code."),
        ("game=2d6&luck=%zz", "“luck” has a broken percent code."),
        ("game=2d6&luck=" + "9" * 9000, "longer than the 8000 characters"),
        ("game=2d6&luck=" + "9" * 6000, "“luck” must be a whole number"),
        ("game=2d6&dificulty=14", "“dificulty” is not part of a 2d6 check."),
        ("game=2d6&<img src%3Dx>=1", "“<img src=x>” is not part of"),
        ("game=2d6&skill=1&skill=2", "“skill” is given twice."),
        ("game=2d6&untrained=yes", "“untrained” must be 1 or 0."),
        ("game=2d6&untrained=1&skill=3", "“untrained” needs “skill” to be 0."),
        ("game=2d6&conditions=no_tools,raining", "“conditions” may list only these"),
        ("game=2d6&difficulty=9&defender_skill=1", "“difficulty” cannot go together with"),
        ("game=2d6&opponent_special=fumble", "needs “opponent_total” as well"),
        ("game=2d6&passive=1", "“passive” needs “opponent_total” as well"),
        ("game=2d6&opponent_total=9&passive=1&defender_rolls=1", "must be the opposite of"),
        ("game=2d6&opponent_total=9&passive=0&defender_rolls=0", "must be the opposite of"),
        ("game=d20&factors=1,2,3", "“factors” must be 5 whole numbers"),
        ("game=d20&test=defence", "“defence” is needed"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_link_names_its_bad_field_and_changes_nothing(link, named):
    tab = Tab(link)
    assert named in tab.alerts
    assert (tab.odds, tab.backend.data, tab.page.select("img")) == (proba.odds(TYPICAL), {}, [])
    assert tab.use("[data-action$=dismiss]").alerts == ""


def test_an_unknown_route_says_so_on_the_roll_screen():
    tab = Tab().visit("#/nowhere")
    assert ("does not have" in tab.alerts, tab.text("#roll")) == (True, "Roll 58%")


@pytest.mark.parametrize(
    ("own_switch", "fields", "passive"),
    [
        (False, "", True),
        (True, "", False),
        (False, "&passive=0", False),
        (True, "&passive=1", True),
        (False, "&opponent_special=fumble", False),
        (False, "&opponent_special=fumble&defender_rolls=0", False),
    ],
)
def test_a_spoken_total_follows_the_switch_unless_the_link_decides(own_switch, fields, passive):
    tab = Tab().switch("defender_rolls") if own_switch else Tab()
    assert tab.open(f"game=2d6&opponent_total=9{fields}").roll().last.check.passive is passive
    assert tab.visit("#/rules").value("defender_rolls") is own_switch


def test_a_link_is_nobodys_roll_and_sets_the_scene_and_conditions_aside():
    tab = Tab().party().skill("Bow").panel("modifiers").use("[value=dark]").use("[value=impaired]")
    before = tab.in_force
    roll = tab.open("game=2d6&skill=2&luck=1&difficulty=10").roll(3, 4).last
    assert (roll.cast, roll.result.total, tab.text("#open-pools")) == ({}, 10, "Luck 5")
    assert tab.tap("Close this link").in_force == before
    assert tab.text(".cell[aria-pressed=true]") == "Bow 3"


def test_a_skill_tapped_on_a_link_keeps_its_difficulty_and_modifiers_and_brings_the_scene_back():
    tab = Tab().party().panel("modifiers").use("[value=dark]").use("[value=impaired]")
    tab.open("game=2d6&attribute=1&untrained=1&difficulty=18&modifier=2&conditions=watched")
    assert tab.skill("Stealth").roll(3, 4).last.result.total == 7 + 5 + 6 + 2 - 4 - 3 - 3
    assert tab.skill("Bow").in_force == {
        "difficulty": "18",
        "light": "dark",
        "conditions": "impaired",
        "activity": "combat",
    }


MANGLINGS = [
    "{}&fbclid=IwAR0-x_",
    "{}?fbclid=IwAR0",
    "{}&utm_source=chat&utm_medium=50%&utm_source=mail",
    "{}?igshid=a==&gclid=b.",
    "{}.",
    "{})",
    "{}).&fbclid=a",
    "{}&.",
    "{}%E2%80%9D%2C",
    "{}…",
]


def arrivals(link):
    """The link opened, and the link pasted."""
    return Tab().visit(link), Tab().paste(f"Here: {PAGE}{link} See you")


@pytest.mark.parametrize("joint", ["&", "&amp;"])
@pytest.mark.parametrize("mangling", ["{}", *MANGLINGS])
def test_what_a_chat_program_adds_to_a_link_is_ignored_whether_opened_or_pasted(mangling, joint):
    def mangled(link):
        return arrivals(mangling.format(link).replace("&", joint))

    for route in ("roll", "call"):
        for tab in mangled(f"#/{route}?game=2d6&modifier=-2&difficulty=18"):
            assert (tab.alerts, tab.in_force["difficulty"]) == ("", "18")
            assert tab.in_force["modifier"] == "-2"
    reka = example("2d6")
    for tab in mangled(pack(Campaign(characters=(reka,)))):
        assert tab.use("#take-in").campaign.characters == (reka,)


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("game=2d6&fbclid=a&dificulty=14", "“dificulty” is not part of"),
        ("game=2d6&my_fbclid=a", "“my_fbclid” is not part of"),
        ("game=2d6?luck=1", "“game” must be one of"),
        ("game=2d6&modifier=-", "“modifier” must be a whole number"),
        ("game=2d6&difficulty=?", "“difficulty” must be a whole number"),
        ("luck=1.&game=2d6", "“luck” must be a whole number"),
        ("skill=3&fbclid=a", "cut short"),
    ],
)
def test_a_mistake_is_not_taken_for_what_a_chat_program_added(query, named):
    for tab in arrivals(f"#/roll?{query}"):
        assert named in tab.alerts


def test_packed_data_keeps_the_dash_that_it_ends_in():
    assert read_query("v=1&data=eN-_).") == {"v": "1", "data": "eN-_"}


def test_a_tracker_does_not_count_towards_the_length():
    assert read_query(f"game=d20&fbclid={'a' * LONGEST_LINK}") == {"game": "d20"}
