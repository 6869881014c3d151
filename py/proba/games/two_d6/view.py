"""How the 2d6 game behaves and reads on screen."""

from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar

import htpy as h

from proba.core.fields import Typed
from proba.core.result import MAIN, Result
from proba.games.two_d6.check import TwoD6Check
from proba.games.two_d6.form import DICE_HOUSE_RULES, check_form, side_title
from proba.markup.controls import switch
from proba.markup.form import Form
from proba.markup.game_view import GameView, Standing, Tone, Verdict, chance_of, odds_remark
from proba.markup.text import Translator

# For the attacker, or a lone roller, and then for the defender.
_TONES: dict[str, tuple[Tone, Tone]] = {
    "refused": ("poor", "good"),
    "fumble": ("dire", "great"),
    "failure": ("poor", "good"),
    "open": ("neutral", "neutral"),
    "success": ("good", "poor"),
    "exceptional": ("great", "dire"),
}
_UNTRAINED_FLAGS = {"skill": "untrained", "defender_skill": "defender_untrained"}


class TwoD6View(GameView[TwoD6Check]):
    typical: ClassVar[Mapping[str, Typed]] = {"attribute": "4", "skill": "3", "difficulty": "14"}
    emblem = ((6, 5), (6, 3))
    without_controls = ("opponent_total", "opponent_special")

    def idle(self, values: Mapping[str, object]) -> set[str]:
        rolls = values["defender_rolls"]
        in_play = {
            # Text that is not yet a valid number still means that there is a defender.
            "difficulty": values.get("defender_skill", 0) is None,
            "defender_attribute": rolls or values["defender_adds_attribute"],
            "defender_luck": rolls,
            "defender_untrained": rolls,
            "needs_training": values["untrained"],
            "support_attribute": values["double_roll"],
            "spell_level": values["activity"] == "magic",
        }
        return {name for name, plays in in_play.items() if not plays}

    def follow(self, name: str, values: Mapping[str, object]) -> dict[str, Typed]:
        for skill, flag in _UNTRAINED_FLAGS.items():
            if name == skill and skill in values:
                return {flag: "1" if values[skill] == 0 else "0"}
            if name == flag and values[flag]:
                return {skill: "0"}
        return {}

    def form(self, form: Form) -> h.Node:
        return check_form(form)

    def settings(self, form: Form) -> h.Node:
        return [
            h.h3(".caption")[form.text("rules.optional")],
            h.div(".card")[switch(form, "defender_rolls"), switch(form, "double_roll")],
            h.h3(".caption")[form.text("rules.house")],
            h.div(".card")[
                (switch(form, name) for name in (*DICE_HOUSE_RULES, "defender_adds_attribute"))
            ],
        ]

    def verdict(self, text: Translator, check: TwoD6Check, outcome: str) -> Verdict:
        key = f"defence.{outcome}" if check.defending else f"outcome.{outcome}"
        return Verdict(text(key), _TONES[outcome][check.defending])

    def standing(self, text: Translator, check: TwoD6Check, result: Result) -> Standing:
        if result.total is None:
            return Standing(None, text("standing.refused"))
        if result.reached:
            rung = text(f"difficulty.{result.reached}")
            return Standing(result.total, text("standing.reaches", difficulty=rung))
        if result.target is None:
            key = "standing.below_ladder" if result.outcome == "open" else "standing.secret"
            return Standing(result.total, text(key))
        if check.defending:
            return Standing(result.target, text("standing.against", target=result.total))
        return Standing(result.total, text("standing.against", target=result.target))

    def odds_summary(
        self, text: Translator, check: TwoD6Check, odds: Mapping[str, Fraction]
    ) -> tuple[str, str]:
        if check.refused:
            return text("odds.refused"), ""
        if check.defending:
            holds = text.percent(chance_of(odds, "failure", "fumble"))
            remark = odds_remark(text, odds, {"exceptional": "odds.overwhelmed"})
            return text("odds.defend", chance=holds), remark
        remark = odds_remark(
            text, odds, {"fumble": "odds.fumble", "exceptional": "odds.exceptional"}
        )
        if check.difficulty is None and not check.opposed:
            return text("odds.open"), remark
        succeeds = text.percent(chance_of(odds, "success", "exceptional"))
        return text("odds.succeed", chance=succeeds), remark

    def tally_title(self, text: Translator, check: TwoD6Check, name: str) -> str:
        if not check.opposed:
            return text(f"tally.{name}")
        return side_title(text, "attacker" if name == MAIN else name, check.role)


VIEW = TwoD6View()
