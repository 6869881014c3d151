import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import proba
from proba import registry
from proba.markup.cache import REGIONS
from tests.evening import evening
from tests.fakes import TYPICAL
from tests.soak import times
from tests.ui.tab import Tab, sending


def test_a_first_visit_opens_on_the_typical_check_and_stores_nothing():
    tab = Tab()
    assert tab.odds == proba.odds(TYPICAL)
    assert (tab.alerts, tab.backend.data) == ("", {})


@pytest.mark.parametrize(
    ("game", "links", "without_input"),
    [
        (
            "2d6",
            ["untrained=1&activity=magic", "defender_skill=1&defender_rolls=1"],
            # Defend sets the role, the switch sets `passive`, and one light serves both sides.
            {"role", "passive", "defender_light"},
        ),
        ("d20", ["", "test=defence&defence=5"], set()),
    ],
)
def test_the_form_reaches_every_field_and_every_number_has_steppers(game, links, without_input):
    reached = {control["name"] for control in Tab().visit(f"#/rules/{game}").in_sight("input")}
    for link, opener in product(links, ("#open-add", "#open-against")):
        tab = Tab(f"game={game}&{link}")
        for panel in tab.use(opener).in_sight(".tabs button") if tab.in_sight(opener) else ():
            reached |= {element.get("name") for element in tab.use(panel).in_sight("#check input")}
            for number in tab.page.select("#check input:not([type])"):
                assert [
                    json.loads(step["data-args"])["by"]
                    for step in number.getparent().select("button")
                ] == [-1, 1]
    assert registry.game(game).check_class.slots().keys() - reached == without_input


def test_only_the_open_panel_is_drawn_and_it_has_no_paragraphs():
    tab = Tab().party().switch("defender_rolls").against("Ödön", "Kard")
    assert tab.page.select(".panel") == []
    for name in ("modifiers", "support", "numbers", "rival", "total", "opponent"):
        (panel,) = tab.panel(name).page.select(".panel")
        assert (panel.select("p"), len(panel.select("a[href^='#/rules/2d6-']"))) == ([], 1)


def test_odds_follow_typing_steppers_and_the_ladder():
    tab = Tab().type("skill", "5", leave=False)
    assert tab.odds == proba.odds({**TYPICAL, "skill": 5})
    tab.use(sending("play.step", key="luck", by=1)).use(".ladder [title=Hard]")
    assert tab.odds == proba.odds({**TYPICAL, "skill": 5, "luck": 1, "difficulty": 18})


def test_an_empty_field_is_its_default():
    assert Tab().type("attribute", "").odds == proba.odds({**TYPICAL, "attribute": 0})
    assert Tab("game=d20&level=16").type("level", " ").odds == proba.odds({"game": "d20"})
    assert "open" in Tab().panel("difficulty").type("difficulty", "").odds


@pytest.mark.parametrize("typed", ["2,5", "1e9", "abc", "100", "-1", '"><b>'])
def test_a_bad_number_gets_a_message_and_nothing_is_rolled_or_stored(typed):
    tab = Tab().type("attribute", "7")
    stored = dict(tab.backend.data)
    tab.type("skill", typed[:1], leave=False).type("skill", typed).roll()
    assert tab.alerts == "Skill must be a whole number from 0 to 99."
    assert (tab.value("skill"), tab.value("attribute")) == (typed, "7")
    assert (tab.page.select("#result"), tab.odds, tab.backend.data) == ([], {}, stored)


def test_every_bad_field_gets_its_own_message():
    tab = Tab().type("skill", "x").type("luck", "y")
    for control in tab.page.select("[aria-invalid]"):
        assert tab.text(f"#{control['aria-describedby']}").startswith(control["name"].title())
    assert len(tab.in_sight("[role=alert]")) == 2


def test_a_lone_sign_is_no_error_until_the_field_is_left():
    tab = Tab().panel("modifiers").type("modifier", "-", leave=False)
    assert tab.alerts == ""
    assert (
        tab.send("navigation.refresh").alerts
        == "Other modifier must be a whole number from −99 to 99."
    )


def test_a_message_is_never_folded_away_and_its_panel_stays_open_when_mended():
    tab = Tab().panel("modifiers").type("modifier", "x").panel("numbers")
    assert "Other modifier" in tab.alerts
    assert tab.type("modifier", "2").in_sight("[name=modifier]")


def test_bad_text_in_a_field_with_no_part_does_not_block_the_roll():
    tab = Tab("game=d20&defence=12").type("level", "x").panel("numbers")
    tab.use("[value=defence]").roll(12)
    assert (tab.alerts, tab.text("#result h2")) == ("", "You defended")


def test_fields_that_cannot_stand_together_say_so_at_the_field():
    burned = Tab("game=d20&level=1&burned=1").type("level", "0")
    assert burned.alerts == "Reroll after a burn needs “Attribute level” to be 1 or more."
    defence = Tab("game=d20").panel("numbers").use("[value=defence]").type("defence", "")
    assert defence.alerts == "Defence number is needed for this test."


def test_skill_zero_turns_untrained_on_and_it_can_be_turned_off():
    tab = Tab().type("skill", "0").panel("numbers")
    assert tab.value("untrained")
    assert tab.use("[name=untrained]").odds == proba.odds({**TYPICAL, "skill": 0})
    assert tab.type("skill", "2").use("[name=untrained]").value("skill") == "0"
    assert not tab.use(sending("play.step", key="skill", by=1)).value("untrained")


def test_a_defender_takes_the_difficultys_place_until_removed():
    tab = Tab().panel("opponent").type("defender_skill", "3")
    assert tab.odds == proba.odds({**TYPICAL, "difficulty": None, "defender_skill": 3})
    assert (tab.text("#opposition"), tab.in_sight("#ladder")) == ("Against Skill 3 + 8 = 11", [])
    assert tab.tap("Remove the opponent").odds == proba.odds(TYPICAL)


def test_the_chosen_difficulty_shows_its_name():
    tab = Tab().use(".ladder [title='Very hard']")
    assert tab.text("#ladder [aria-pressed=true]") == "24 Very hard"
    assert tab.panel("difficulty").type("difficulty", "17").text("#open-against") == "17 Difficulty"
    assert tab.tap("Secret difficulty").text("#open-against") == "? Difficulty"


def test_chips_past_one_row_are_counted_and_summed_and_each_comes_off_with_a_tap():
    link = "conditions=watched,no_tools,impaired&light=dim&support_skill=5&double_roll=0&luck=1"
    tab = Tab(f"game=2d6&{link}")
    assert tab.text("#chips .in-force") == "Dim light −2 | Luck 1 | 6 more −6"
    assert {"conditions", "support_skill", "luck"} <= tab.in_force.keys()
    assert "Covert act while watched −3 | Complementary level 5 +2" in tab.use(
        "#open-in-force"
    ).text("#chips .in-force")
    while chips := tab.in_sight("[data-action$=take_off]"):
        tab.use(chips[0])
    assert (tab.odds, tab.in_force) == (
        proba.odds({"game": "2d6", "untrained": True}),
        {"untrained": "1"},
    )


def test_the_factor_stands_beside_the_level_and_is_called_assumed_until_set():
    tab = Tab("game=d20&level=14")
    assert tab.text("#open-factors") == "Factor +1 assumed"
    tab.use("#open-factors").type("#field-d20-factors-3", "4")
    assert tab.reloaded().text("#open-factors") == "Factor +4"


def test_a_bad_factor_is_marked_alone_and_not_saved():
    tab = Tab().visit("#/rules/d20").type("#field-d20-factors-1", "2,5")
    assert [control["value"] for control in tab.page.select("[aria-invalid]")] == ["2,5"]
    assert tab.alerts == "Attribute factors must be 5 whole numbers from −99 to 99."
    assert "proba:head" not in tab.backend.data


@pytest.mark.parametrize("name", registry.game("2d6").check_class.settings)
def test_a_switch_on_the_rules_screen_is_remembered_and_acts_on_the_form(name):
    before = Tab().visit("#/rules").value(name)
    assert getattr(Tab().switch(name).reloaded().roll().last.check, name) is not before


@pytest.mark.parametrize(
    ("name", "panel"),
    [("double_roll", "support"), *(("defender_rolls", panel) for panel in ("rival", "total"))],
)
def test_an_optional_rule_has_its_switch_beside_what_it_affects_too(name, panel):
    tab = Tab().party().panel(panel)
    before = tab.value(name)
    assert tab.use(f"[name={name}]").visit("#/rules").value(name) is not before


def test_each_game_keeps_its_form_across_a_reload():
    tab = Tab().type("skill", "9").use("[value=d20]").type("level", "15").reloaded()
    assert tab.value("level") == "15"
    assert tab.use("[value='2d6']").value("skill") == "9"


def test_a_message_does_not_hide_behind_a_tab_that_lacks_its_field():
    tab = Tab().panel("total").type("opponent_total", "x").use("#tab-panel-opponent")
    assert tab.alerts.startswith("Their total must be")


@settings(max_examples=times(10))
@given(st.randoms(use_true_random=True))
def test_whatever_a_player_does_the_form_gives_odds_or_says_what_is_wrong(random):
    tab = Tab()
    for _ in range(25):
        control = random.choice(
            tab.in_sight(
                "input[name], [data-action$=step], [data-action$=fill], [data-action$=_panel]"
            )
        )
        if control.tag == "input" and "type" not in control:
            tab.type(f"#{control['id']}", random.choice(["", "0", "1", "99", "x", "-"]))
        else:
            tab.use(control)
        assert bool(tab.odds) != bool(tab.alerts)
    is_rollable = bool(tab.odds)
    assert bool(tab.roll().page.select("#result")) == is_rollable


@settings(max_examples=times(5))
@given(st.randoms(use_true_random=True))
def test_what_is_kept_from_the_last_drawing_is_never_out_of_date(random):
    tab = Tab(backend=evening(), wide=random.random() < 0.5)
    for _ in range(30):
        control = random.choice(
            tab.in_sight("input[type=checkbox], input[type=radio], select, [data-action], #roll")
        )
        if control.tag == "select":
            tab.use(control, value=random.choice(control.select("option"))["value"])
        else:
            tab.roll() if control.get("id") == "roll" else tab.use(control)
        kept = (
            tab.visit("#/roll").reply["html"] if not tab.page.select("#roll") else tab.reply["html"]
        )
        REGIONS.clear()
        assert tab.send("navigation.leave").reply["html"] == kept


def test_the_page_is_not_sent_a_region_that_it_already_has():
    def unsent():
        return [same["id"] for same in tab.page.select("[data-same]")]

    tab = Tab(keeps_unchanged=True).roll()
    assert unsent() == ["header", "check", "dock", "navigation"]
    tab.send("play.step", {"key": "attribute", "by": 1, "index": None})
    assert unsent() == ["header", "results", "navigation"]
    tab.visit("#/rules").visit("#/roll")
    assert unsent() == []


def test_a_screen_that_cannot_be_drawn_gives_way_to_the_roll_screen(monkeypatch):
    monkeypatch.setattr("proba.ui.history.statistics_view.screen", lambda page: 1 / 0)
    reports = []
    tab = Tab(report=reports.append).visit("#/statistics")
    assert ("a fault in Próba" in tab.alerts, tab.text("#roll"), len(reports)) == (
        True,
        "Roll 58%",
        1,
    )
