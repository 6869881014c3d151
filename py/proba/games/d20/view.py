"""How the d20 game behaves and reads on screen."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import cast

from proba.core.character import Character, Pick, Trait
from proba.core.check import Check
from proba.core.form_model import Values
from proba.core.offers import Offer
from proba.core.result import Result
from proba.games.d20 import GAME, tables
from proba.games.d20.check import D20Check
from proba.games.d20.form import (
    chips,
    factor_words,
    factors_link,
    number_keys,
    own_numbers,
    panels,
    usual_flags,
)
from proba.markup import Translator, dotted
from proba.markup import html as h
from proba.markup.form import Form
from proba.markup.game_view import (
    BigNumber,
    GameView,
    Tone,
    Verdict,
    chance_of,
    odds_remark,
    said_of,
)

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
    emblem = ((20, 20),)
    points_icon = "flame"
    prompts = ("complication", "triumph", "triumph_in_combat", "fumble_in_combat")
    decisive_reasons = ("ruling.masters_one",)

    form = staticmethod(own_numbers)
    stepper_keys = staticmethod(number_keys)
    target_row = staticmethod(usual_flags)
    panels = staticmethod(panels)
    chips = staticmethod(chips)

    def trait_note(self, form: Form, character: Character, trait: Trait) -> str:
        if "rank" in trait.values:
            return form.text(f"rank.{trait.values['rank']}")
        level = GAME.sheet.pools(character)[trait.id].amount
        return f"{level} · {factor_words(form, level)}"

    def under_traits(self, form: Form) -> h.Node:
        return not form.by_steppers and factors_link(form)

    def defence_number(self, values: Values) -> int | None:
        return cast("int | None", values["defence"])

    def standing_number(self, character: Character, pick: Pick, settings: Values) -> int:
        return int(character.values["defence"])

    def is_combat_fumble(self, result: Result) -> bool:
        return any(effect.name == "fumble_in_combat" for effect in result.effects)

    def amendment(self, check: D20Check, result: Result) -> str | None:
        matters = result.outcome in ("fumble", "triumph")
        return "in_combat" if matters and not check.in_combat else None

    def offer_words(self, text: Translator, offer: Offer) -> tuple[str, str]:
        if offer.kind == "regain_grit" and not offer.numbers["grit"]:
            return text("offer.grit_is_full"), ""
        if offer.kind == "pay" and offer.numbers.get("held", tables.GRIT) < tables.GRIT:
            return text("offer.pay", **offer.numbers), text("offer.pay.short", **offer.numbers)
        if offer.kind in tables.TRIUMPH_OPTIONS:
            return text(f"offer.{offer.kind}", **offer.numbers), ""
        if not isinstance(offer.reroll, D20Check):
            return super().offer_words(text, offer)
        numbers = offer.numbers
        return text("offer.burn", **numbers), dotted(
            self.odds_summary(text, offer.reroll, GAME.odds(offer.reroll))[0],
            text("offer.burn.drop", **numbers) if numbers["drop"] > 0 else None,
            text("offer.burn.returned", **numbers) if numbers["returned"] else None,
        )

    def reference(self, form: Form) -> Mapping[str, h.Node]:
        from proba.games.d20.reference import topics

        return topics(form)

    def topic(self, check: D20Check, result: Result) -> str:
        if check.test == "defence":
            return "defence"
        if result.outcome == "complication" or "rule.paid" in result.reasons:
            return "complication"
        if result.outcome == "fumble" or "ruling.masters_one" in result.reasons:
            return "naturals"
        return "triumph" if result.outcome == "triumph" else "test"

    def target(self, text: Translator, check: D20Check) -> tuple[int, str]:
        if check.test == "defence":
            defence = check.defence or 0
            return defence + 1, text("chart.defence", target=defence)
        return tables.HIT_FROM[check.rank], text("chart.hit", target=tables.HIT_FROM[check.rank])

    def comparisons(self, text: Translator, check: D20Check) -> dict[str, dict[str, Check]]:
        ranks: dict[str, Check] = {
            text(f"rank.{rank}"): replace(check, rank=rank) for rank in tables.HIT_FROM
        }
        return {} if check.test == "defence" else {text("chart.by_rank"): ranks}

    def verdict(self, text: Translator, outcome: str, defending: bool) -> Verdict:
        return Verdict(text(f"outcome.{outcome}"), _TONES[outcome])

    def sentence(self, text: Translator, check: D20Check, result: Result, name: str) -> str:
        return said_of(text, result.outcome, name) if check.test == "defence" else ""

    def big_number(self, text: Translator, check: D20Check, result: Result) -> BigNumber:
        if "rule.paid" in result.reasons:  # or a hit would seem to fall short of its target
            return BigNumber(result.total, text("standing.paid"))
        if result.outcome in tables.CLEAN_HITS:
            return BigNumber(result.total, text("standing.reached", target=result.target or 0))
        return BigNumber(result.total, text(f"standing.{check.test}", target=result.target or 0))

    def odds_summary(
        self, text: Translator, check: D20Check, odds: Mapping[str, Fraction]
    ) -> tuple[str, str]:
        chance = text.percent(self.chance_to_win(check, odds))
        if check.test == "defence":
            return text("odds.defend", chance=chance), ""
        keys = {"complication": "odds.complication", "fumble": "odds.fumble"}
        return text("odds.hit", chance=chance), odds_remark(text, odds, keys)

    def chance_to_win(self, check: D20Check, odds: Mapping[str, Fraction]) -> Fraction:
        return chance_of(odds, *tables.CLEAN_HITS, "defended")


VIEW = D20View()
