"""How the d20 game behaves and reads on screen."""

from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar

import htpy as h

from proba.core.fields import Typed
from proba.core.result import Result
from proba.games.d20.check import D20Check
from proba.games.d20.form import check_form, factor_settings
from proba.markup.form import Form
from proba.markup.game_view import GameView, Standing, Tone, Verdict, chance_of, odds_remark
from proba.markup.text import Translator

_TONES: dict[str, Tone] = {
    "fumble": "dire",
    "miss": "poor",
    "complication": "mixed",
    "hit": "good",
    "superb": "fine",
    "triumph": "great",
    "struck": "dire",
    "defended": "good",
}


class D20View(GameView[D20Check]):
    typical: ClassVar[Mapping[str, Typed]] = {"defence": "10"}
    emblem = ((20, 20),)

    def idle(self, values: Mapping[str, object]) -> set[str]:
        if values["test"] == "defence":
            return set(D20Check.slots()) - {"test", "defence"}
        return {"defence"}

    def form(self, form: Form) -> h.Node:
        return check_form(form)

    def settings(self, form: Form) -> h.Node:
        return [h.h3(".caption")[form.label("factors")], h.div(".card")[factor_settings(form)]]

    def verdict(self, text: Translator, check: D20Check, outcome: str) -> Verdict:
        return Verdict(text(f"outcome.{outcome}"), _TONES[outcome])

    def standing(self, text: Translator, check: D20Check, result: Result) -> Standing:
        return Standing(result.total, text(f"standing.{check.test}", target=result.target or 0))

    def odds_summary(
        self, text: Translator, check: D20Check, odds: Mapping[str, Fraction]
    ) -> tuple[str, str]:
        if check.test == "defence":
            return text("odds.defend", chance=text.percent(chance_of(odds, "defended"))), ""
        clean = text.percent(chance_of(odds, "hit", "superb", "triumph"))
        keys = {"complication": "odds.complication", "fumble": "odds.fumble"}
        return text("odds.hit", chance=clean), odds_remark(text, odds, keys)


VIEW = D20View()
