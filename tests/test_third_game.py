"""A game is one folder, its words and one line in the registry. Here is a coin toss."""

import sys
from dataclasses import dataclass
from types import ModuleType
from typing import Annotated, ClassVar

import pytest

import proba
from proba import registry
from proba.core.fields import Whole
from proba.core.game import Game
from proba.core.plan import Plan, Throw
from proba.core.result import MAIN, Line, Result, Tally
from proba.markup.controls import steppers
from proba.markup.game_view import BigNumber, GameView, Verdict, chance_of
from proba.ui.routes import SCREENS
from tests.fakes import CATALOGUE
from tests.ui.tab import Tab, sending
from tools.headless import translator


@dataclass(frozen=True, kw_only=True)
class Toss(proba.Check):
    game: ClassVar[str] = "coins"
    coins: Annotated[int, Whole(1, 5)] = 1


def plan(check):
    return Plan((Throw((2,) * check.coins, max),), lambda best: "heads" if best == 2 else "tails")


def explain(check, outcome, throws):
    return Result(outcome, (Tally(MAIN, (Line("heads", throws[0].count(2)),), 2, throws[0]),))


class TossView(GameView):
    emblem = ((2, 2),)

    def form(self, form):
        return steppers(form, "coins")

    def verdict(self, text, outcome, defending):
        return Verdict(text(f"outcome.{outcome}"), "good" if outcome == "heads" else "poor")

    def big_number(self, text, check, result):
        return BigNumber(result.total, text("line.heads"))

    def chance_to_win(self, check, odds):
        return chance_of(odds, "heads")

    def odds_summary(self, text, check, odds):
        return text.percent(self.chance_to_win(check, odds)), ""


WORDS = {
    "name": "Coins",
    "title": "Coin toss",
    "field.coins": "Coins",
    "outcome.heads": "Won",
    "outcome.tails": "Lost",
    "line.heads": "heads",
}


@pytest.fixture
def tab(monkeypatch):
    package, view = ModuleType("coins"), ModuleType("coins.view")
    package.GAME, view.VIEW = Game(Toss, ("tails", "heads"), plan, explain), TossView()
    monkeypatch.setitem(sys.modules, "coins", package)
    monkeypatch.setitem(sys.modules, "coins.view", view)
    monkeypatch.setitem(registry.PACKAGES, "coins", "coins")
    monkeypatch.setattr(
        "tools.headless.catalogue",
        lambda language: CATALOGUE | {f"coins.{key}": words for key, words in WORDS.items()},
    )
    translator.cache_clear()
    yield Tab().use("[name=game][value=coins]")
    translator.cache_clear()


def test_it_goes_through_form_odds_history_and_a_backup(tab):
    assert tab.type("coins", "3").odds == proba.odds({"game": "coins", "coins": 3})
    assert (tab.text("#odds b"), tab.roll(1, 2, 2).text(".verdict")) == ("88%", "Won 2 heads")
    tab = tab.use("#real-dice").use("#key-1").use("#key-1").use("#key-1").reloaded()
    rows = tab.visit("#/history").text(".entry strong")
    assert rows == "Lost | Won"
    backup = tab.export()
    assert Tab().open_file(backup).use("#take-in").visit("#/history").text(".entry strong") == rows


def test_it_has_links_characters_and_every_screen(tab):
    tab.visit("#/characters").use(sending("characters.create", game="coins")).enter(
        "#sheet-name", "Ada"
    )
    assert tab.visit("#/roll").roll(2).text(".verdict") == "Won 1 heads"
    assert tab.open("game=coins&coins=2").roll(2, 2).text(".verdict") == "Won 2 heads"
    assert [tab.visit(f"#/{screen}").alerts for screen in SCREENS] == [""] * len(SCREENS)
