"""The charts and the rules reference."""

import pytest
from hypothesis import given, settings

import proba
from proba import registry
from proba.games.two_d6 import tables
from tests import strategies
from tests.evening import evening
from tests.soak import times
from tests.ui.tab import Tab, write_link


@given(strategies.checks)
def test_the_spread_of_totals_agrees_with_the_odds(check):
    spread = registry.game(check["game"]).plan(registry.as_check(check)).spread()
    by_outcome = {
        outcome: sum(p for (_, own), p in spread.items() if own == outcome) for _, outcome in spread
    }
    assert (by_outcome or {"refused": 1}) == proba.odds(check)


def test_the_odds_open_a_chart_with_the_target_and_the_same_in_a_table():
    tab = Tab().panel("tools").tap("Show the odds")
    assert (tab.text(".mark"), tab.page.select_one(".mark")["style"]) == (
        "Target 14",
        "left:45.45%",
    )
    assert tab.text(".figures tbody tr").split(" | ")[::5] == [
        "9 3% Fumble",
        "14 17% Success",
        "19 3% Exceptional",
    ]
    assert "Hard 18 8% | Very hard 24 3%" in tab.text(".meters tr")
    assert tab.text(".meters tr").endswith(
        "Luck 0 58% | Luck 1 72% | Luck 2 83% | Luck 3 92% | Luck 4 97% | Luck 5 100%"
    )


def test_a_d20_chart_gives_each_rank():
    assert (
        Tab("game=d20").panel("tools").tap("Show the odds").text(".meters tr")
        == "None 30% | Skilled 45% | Expert 55% | Master 55%"
    )


@pytest.fixture(scope="module")
def topics():
    pages = (Tab().visit(f"#/rules/{game}").page for game in registry.PACKAGES)
    return {topic["id"] for page in pages for topic in page.select(".topic")}


@settings(max_examples=times(30))
@given(strategies.rolls())
def test_any_check_has_its_charts_and_any_result_links_to_a_rule(topics, roll):
    check, dice = roll
    tab = Tab().visit(write_link(registry.as_check(check)))
    has_total = proba.resolve(check, dice).total is not None
    assert bool(tab.panel("tools").tap("Show the odds").in_sight(".chart")) == has_total
    address = tab.visit("#/roll").roll(*dice).page.select_one(".verdict a")["href"]
    assert address.replace("#/rules/", "rule-") in topics


@pytest.mark.parametrize(
    ("link", "dice", "topic"),
    [
        ("game=2d6&difficulty=9", (3, 4), "The skill check"),
        ("game=2d6&difficulty=9", (6, 6), "Fumble and exceptional success"),
        ("game=2d6&untrained=1", (6, 6), "Untrained"),
        ("game=2d6&luck=2", (5, 5), "Luck"),
        ("game=2d6&defender_skill=2", (3, 4), "Opposed check"),
        ("game=2d6&opponent_total=7", (3, 4), "Opposed check"),
        ("game=2d6&opponent_total=7&defender_rolls=1", (3, 4), "When the defender rolls"),
        ("game=d20", (11,), "Complication"),
        ("game=d20&rank=master", (1,), "Natural 1 and 20"),
    ],
)
def test_a_result_leads_to_the_rule_that_decided_it(link, dice, topic):
    assert Tab(link).roll(*dice).use(".verdict a").text(".sought > h3") == topic


def test_the_references_tables_are_the_resolvers_own(monkeypatch):
    monkeypatch.setitem(tables.CONDITIONS, "no_tools", -9)
    tab = Tab().visit("#/rules")
    assert "No suitable tools −9" in tab.text("#rule-2d6-modifiers tr")
    assert "Ordinary Ordinary Success if higher | Ordinary Exceptional Failure" in tab.text(
        "#rule-2d6-contest tr"
    )
    assert "Skilled 10–11 12–24" in Tab().visit("#/rules/d20").text("#rule-d20-test tr")
    assert tab.text("#rule-2d6-luck .tag") == "Our ruling | House rule"


def test_statistics_count_faces_and_each_characters_outcomes_as_they_stand():
    tab = Tab(backend=evening()).visit("#/statistics")
    assert tab.text("main h2").split(" | ") == [
        *("Próba’s d6", "Your own d20"),
        *("Réka · 2d6", "Sigrid · d20", "Guard · 2d6", "No character · 2d6"),
    ]
    assert "With 2 dice rolled, it is too early to tell." in tab.text("main")
    assert tab.tap("Sigrid").text(".legend li") == "Complication 1 · 100%"


def test_a_defenders_statistics_are_from_their_side():
    tab = Tab("game=2d6&role=defender&opponent_total=5").roll().visit("#/statistics")
    assert tab.text(".legend li") == "Defended 1 · 100%"
