import re

import pytest
from hypothesis import given, settings

import proba
from proba.registry import as_check
from tests import strategies
from tests.fakes import CATALOGUE
from tests.soak import times
from tests.ui.tab import Tab, write_link
from tools.paths import ROOT

DEFENDING = "game=2d6&attribute=4&skill=3&defender_attribute=4&defender_skill=3&role=defender"


@settings(max_examples=times(60))
@given(strategies.rolls(strategies.checks))
def test_any_result_is_shown_with_its_hooks(roll):
    check, dice = roll
    expected = proba.resolve(check, dice)
    card = Tab().visit(write_link(as_check(check))).roll(*dice).page.select_one("#result")
    assert card["data-outcome"] == expected.outcome
    assert card["data-total"] == ("" if expected.total is None else str(expected.total))
    assert [int(die["data-face"]) for die in card.select("[data-face]")] == dice


@pytest.mark.parametrize(("game", "folder"), [("2d6", "two_d6"), ("d20", "d20")])
def test_every_reason_has_words(game, folder):
    source = (ROOT / "py/proba/games" / folder / "explain.py").read_text("utf-8")
    reasons = re.findall(r'"((?:rule|ruling|house)\.\w+)"', source)
    assert reasons
    assert [reason for reason in reasons if f"{game}.{reason}" not in CATALOGUE] == []


def test_the_sum_is_one_line_and_opens_to_its_terms():
    tab = Tab("game=2d6&attribute=6&skill=5&light=dim&difficulty=14").roll(5, 3)
    assert tab.text("#result .verdict") == "Success 17 against 14"
    assert tab.text(".sum-line") == "Dice 8 + Attribute 6 + Skill 5 − Dim light 2"
    assert (
        tab.use("#open-result").text("#result li")
        == "Dice 8 | Attribute +6 | Skill +5 | Dim light −2 | Total 17"
    )


def test_an_open_roll_shows_the_highest_rung():
    assert Tab("game=2d6&skill=9").roll(5, 3).text(".verdict") == "Open roll 17 reaches Medium"


def test_rulings_are_marked_and_the_books_rules_are_not():
    tab = Tab("game=2d6&skill=9&difficulty=6").roll(1, 1).use("#open-result")
    assert (
        tab.text(".reason")
        == "Two ones are a fumble. | Our ruling A fumble fails, whatever the total."
    )


def test_a_fumble_shows_its_effect_or_offers_them_all_when_no_activity_is_set():
    burst = Tab("game=2d6&activity=magic&spell_level=3").roll(1, 1).text(".effect")
    assert "3d6 damage within 9 m" in burst
    assert "against 20" in burst
    assert len(Tab().roll(1, 1).in_sight(".offer")) == 7


def test_a_triumph_offers_its_options():
    assert Tab("game=d20&in_combat=1").roll(20).text(".offer.brief") == (
        "Double the damage die | Double the duration | Ignore Protection | Regain 3 Grit"
    )


@pytest.mark.parametrize(
    ("dice", "outcome", "verdict", "tone"),
    [
        ((2, 3, 4, 4), "failure", "You defended 15 against 12", "good"),
        ((4, 4, 2, 3), "success", "You lose the check 12 against 15", "poor"),
        ((6, 6, 2, 3), "exceptional", "You are overwhelmed 12 against 19", "dire"),
        ((1, 1, 2, 3), "fumble", "Attacker fumbles 12 against 9", "great"),
    ],
)
def test_a_defender_reads_the_verdict_from_their_side(dice, outcome, verdict, tone):
    tab = Tab(f"{DEFENDING}&defender_rolls=1").roll(*dice)
    card = tab.page.select_one("#result")
    assert (card["data-outcome"], tab.text(".verdict"), card["data-tone"]) == (
        outcome,
        verdict,
        tone,
    )


def test_the_players_side_is_marked_on_the_form_and_in_the_result():
    tab = Tab(DEFENDING).roll(3, 4)
    assert (
        tab.text("#opposition small, .sum-line")
        == "Skill 3 + Base 8 · Attacker: 3, 4 → 14 | Attacked by"
    )
    assert tab.use("#open-result").text("#result h3") == "Attacker | Defender (you)"


def test_a_defenders_odds_headline_is_their_own():
    assert Tab(DEFENDING).text("#odds b") == "8% to defend"


def test_a_role_means_nothing_without_an_opponent():
    assert Tab("game=2d6&difficulty=6&role=defender").roll(3, 4).text(".verdict h2") == "Success"


def test_the_same_result_twice_is_drawn_anew():
    tab = Tab()
    assert len({tab.roll(3, 4).page.select_one("#result .fresh")["id"] for _ in range(2)}) == 2
