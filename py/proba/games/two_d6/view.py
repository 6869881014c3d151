"""How the 2d6 game behaves and reads on screen."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from proba.core.character import OWN, Character, Pick, Trait
from proba.core.check import Check
from proba.core.form_model import Values
from proba.core.offers import Offer
from proba.core.result import MAIN, Result
from proba.games.two_d6 import rules, tables
from proba.games.two_d6.check import TwoD6Check
from proba.games.two_d6.chips import chips
from proba.games.two_d6.form import number_keys, own_panels
from proba.games.two_d6.form_fields import MINE, SUPPORT, THEIRS
from proba.games.two_d6.opposed_form import (
    side_words,
    standing_number,
    target_button,
    target_panels,
    target_row,
)
from proba.games.two_d6.options import option_keys, option_rows
from proba.games.two_d6.sheet import TwoD6Sheet, roles
from proba.markup import Call, Translator, dotted, signed
from proba.markup import html as h
from proba.markup.controls import steppers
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
from proba.markup.icons import IconName
from proba.markup.panels import Panel

# For the attacker, or a lone roller, and then for the defender.
_TONES: dict[str, tuple[Tone, Tone]] = {
    "refused": ("poor", "good"),
    "fumble": ("dire", "great"),
    "failure": ("poor", "good"),
    "open": ("neutral", "neutral"),
    "success": ("good", "poor"),
    "exceptional": ("great", "dire"),
}
_AVERAGE_FACES = (3, 4)
_FURTHER_LUCK = 5


class TwoD6View(GameView[TwoD6Check]):
    emblem = ((6, 5), (6, 3))
    points_icon = "clover"
    prompts = ("fumble", "defender_fumble")
    decisive_reasons = (
        "rule.exceptional_succeeds",
        "rule.exceptional_stopped",
        "rule.exceptional_unstopped",
        "rule.tie",
        "ruling.attacker_fumble_loses",
        "ruling.defender_exceptional",
        "ruling.defender_fumble",
        "ruling.fumble_fails",
    )
    rungs = tuple(tables.DIFFICULTIES)
    chips = staticmethod(chips)
    target_row = staticmethod(target_row)
    target_button = staticmethod(target_button)
    options = staticmethod(option_rows)
    option_keys = staticmethod(option_keys)

    def form(self, form: Form) -> h.Node:
        return steppers(form, *self.stepper_keys(form))

    def stepper_keys(self, form: Form) -> tuple[str, ...]:
        return number_keys(form, MINE)

    def panels(self, form: Form) -> Sequence[Panel]:
        return [*own_panels(form), *target_panels(form)]

    def quick_chip(self, form: Form) -> tuple[IconName, str, Call] | None:
        if form.by_steppers or form.in_group or form.correcting or "luck" in form.unused_fields:
            return None
        if OWN in form.sheets and not TwoD6Sheet().has_points(form.sheets[OWN]):
            return None
        return "clover", form.label("luck"), form.actions.step("luck", 1, None)

    def trait_note(self, form: Form, character: Character, trait: Trait) -> str:
        return str(trait.values["level"])

    def defence_number(self, values: Values) -> int | None:
        return None if values["defender_rolls"] else standing_number(values, MINE)

    def defence_words(self, form: Form) -> str:
        return side_words(form, MINE)

    def rival_words(self, form: Form) -> str:
        return side_words(form, THEIRS)

    def standing_number(self, character: Character, pick: Pick, settings: Values) -> int:
        given = TwoD6Sheet().fields(OWN, character, pick, defending=True)
        values = {"defender_adds_attribute": False, **settings, **given, "modifier": 0}
        return standing_number(values | {"attribute": given["attribute"] or 0}, MINE)

    def hand_over(self, check: TwoD6Check, result: Result) -> Values | None:
        if check.opposed or result.total is None:
            return None
        special = result.outcome if result.outcome in ("fumble", "exceptional") else None
        return {
            "role": "defender",
            "opponent_total": result.total,
            **({"opponent_special": special} if special else {}),
            **{name: getattr(check, name) for name in check.settings},
        }

    def against_defence(self, check: TwoD6Check, defence: TwoD6Check, result: Result) -> TwoD6Check:
        faces = next((tally.faces for tally in result.tallies if tally.name == MAIN), ())
        special = rules.main_side(defence).special(faces) if faces and not defence.stands else None
        total, passive = result.total, defence.stands
        return replace(check, opponent_total=total, opponent_special=special, passive=passive)

    def own_tally(self, check: TwoD6Check) -> str:
        return MAIN if roles(check)[0] == OWN else "defender"

    def tally_role(self, check: TwoD6Check, name: str) -> str:
        main, defender = roles(check)
        own_support = "support" if main == OWN else "defender_support"
        return {MAIN: main, "defender": defender, own_support: SUPPORT}.get(name, "")

    def effect_role(self, check: TwoD6Check, effect: str) -> str:
        return roles(check)[effect == "defender_fumble"]

    def opposing_total(self, text: Translator, check: TwoD6Check, result: Result) -> str:
        if result.total is None or result.target is None:
            return ""
        if check.defending:
            is_spoken = check.opponent_total is not None
            return text("standing.attack", total=result.target if is_spoken else result.total)
        return text("standing.defence", total=result.target) if check.rolls_defence else ""

    def offer_words(self, text: Translator, offer: Offer) -> tuple[str, str]:
        if offer.kind in tables.ACTIVITIES:
            return text(f"activity.{offer.kind}"), ""
        return super().offer_words(text, offer)

    def offer_warning(self, text: Translator, offer: Offer, answers: Values) -> str:
        answered = offer.answered(answers)
        # The penalty is the same whatever the dice show.
        lines = dict(answered.judge(answered.dice).result.lines)
        lasting = (*tables.CHARACTER_CONDITIONS, *tables.LIGHT)
        return dotted(
            *(f"{text(f'line.{name}')} {signed(lines[name])}" for name in lasting if name in lines),
            text("offer.untrained", penalty=lines["untrained"]) if "untrained" in lines else None,
        )

    def step_title(self, text: Translator, name: str) -> str:
        what = name.partition(".")[2]
        return text(f"activity.{what}" if what in tables.ACTIVITIES else f"step.{what}")

    def role_title(self, text: Translator, check: TwoD6Check, role: str) -> str:
        if check.defender_skill is None:
            return ""
        return _side_title(text, "attacker" if role == roles(check)[0] else "defender", check.role)

    def reference(self, form: Form) -> Mapping[str, h.Node]:
        from proba.games.two_d6.reference import topics

        return topics(form)

    def topic(self, check: TwoD6Check, result: Result) -> str:
        has_effects = any(effect.name != "opponent_fumble" for effect in result.effects)
        if result.outcome == "fumble" or has_effects:
            return "fumble"
        own = [reason for tally in result.tallies if tally.name == MAIN for reason in tally.reasons]
        if check.refused or any("untrained" in reason for reason in own[-1:]):
            return "untrained"
        if check.is_contest:
            return "contest"
        if any("luck" in reason for reason in own):
            return "luck"
        if result.outcome == "exceptional":
            return "special"
        return "opposed" if check.opposed else "check"

    def target(self, text: Translator, check: TwoD6Check) -> tuple[int, str] | None:
        other = None if check.refused else rules.opposition(check, _AVERAGE_FACES, _AVERAGE_FACES)
        if other is None:
            return None
        key = "chart.average" if check.rolls_defence else "chart.target"
        # A tie goes to a defender who rolls, and else to the attacker. The loser needs one more.
        main_defends = check.defending and check.opponent_total is not None
        loses_ties = check.is_contest != main_defends
        return other.total + loses_ties, text(key, target=other.total)

    def totals_title(self, text: Translator, check: TwoD6Check) -> str:
        is_attackers = check.defending and check.opponent_total is None
        return text("chart.attackers_totals") if is_attackers else super().totals_title(text, check)

    def comparisons(self, text: Translator, check: TwoD6Check) -> dict[str, dict[str, Check]]:
        unopposed: dict[str, Any] = dict.fromkeys(
            ("defender_skill", "opponent_total", "opponent_special", "passive")
        )
        if check.stands:
            return {}
        found: dict[str, dict[str, Check]] = {}
        if not (check.defending and check.opponent_total is None):
            found[text("chart.by_difficulty")] = {
                f"{text(f'difficulty.{name}')} {value}": replace(
                    check, difficulty=value, **unopposed
                )
                for value, name in tables.DIFFICULTIES.items()
            }
        field = "luck" if roles(check)[0] == OWN else "defender_luck"
        may_spend = field == "luck" or check.rolls_defence
        if may_spend and not check.refused and (check.difficulty or check.opposed):
            declared: int = getattr(check, field)
            amounts = sorted({0, *range(declared, min(declared + _FURTHER_LUCK, 99) + 1)})
            found[text("chart.by_luck")] = {
                text("chip.luck", luck=luck): TwoD6Check.from_values({**vars(check), field: luck})
                for luck in amounts
            }
        return found

    def verdict(self, text: Translator, outcome: str, defending: bool) -> Verdict:
        key = f"defence.{outcome}" if defending else f"outcome.{outcome}"
        return Verdict(text(key), _TONES[outcome][defending])

    def sentence(self, text: Translator, check: TwoD6Check, result: Result, name: str) -> str:
        if not check.defending or result.outcome == "refused":
            return ""
        fumbles = [effect.name for effect in result.effects]
        # The main roll is the defender's own if the attacker's was made elsewhere.
        own = "defender_fumble" if check.opponent_total is None else "fumble"
        has_fumbled = any(effect.startswith(own) for effect in fumbles)
        if result.outcome == "fumble":
            return text("defence.both_fumble" if has_fumbled else "defence.fumble")
        is_hit = result.outcome == "success" and check.is_combat
        return said_of(
            text, "fumbled" if has_fumbled else "hit" if is_hit else result.outcome, name
        )

    def big_number(self, text: Translator, check: TwoD6Check, result: Result) -> BigNumber:
        if result.total is None:
            return BigNumber(None, text("standing.refused"))
        if result.reached:
            rung = text(f"difficulty.{result.reached}")
            return BigNumber(result.total, text("standing.reaches", difficulty=rung))
        if result.target is None:
            key = "standing.below_ladder" if result.outcome == "open" else "standing.secret"
            return BigNumber(result.total, text(key))
        if check.defending and check.opponent_total is None:
            return BigNumber(result.target, text("standing.opponent", target=result.total))
        key = "standing.opponent" if check.opposed else "standing.against"
        return BigNumber(result.total, text(key, target=result.target))

    def odds_summary(
        self, text: Translator, check: TwoD6Check, odds: Mapping[str, Fraction]
    ) -> tuple[str, str]:
        if check.refused:
            return text("odds.refused"), ""
        chance = self.chance_to_win(check, odds)
        if check.defending and chance is not None:
            remark = odds_remark(text, odds, {"exceptional": "odds.overwhelmed"})
            return text("odds.defend", chance=text.percent(chance)), remark
        remark = odds_remark(
            text, odds, {"fumble": "odds.fumble", "exceptional": "odds.exceptional"}
        )
        if chance is None:
            return text("odds.open"), remark
        return text("odds.succeed", chance=text.percent(chance)), remark

    def chance_to_win(self, check: TwoD6Check, odds: Mapping[str, Fraction]) -> Fraction | None:
        if check.difficulty is None and not check.opposed:
            return None
        succeeds = chance_of(odds, *tables.SUCCESSES)
        return 1 - succeeds if check.defending else succeeds

    def tally_title(self, text: Translator, check: TwoD6Check, name: str) -> str:
        if check.defender_skill is None or name.endswith("support"):
            return text(f"tally.{name}")
        return _side_title(text, "attacker" if name == MAIN else name, check.role)


def _side_title(text: Translator, side: str, role: str) -> str:
    return text(f"tally.{side}.own" if side == role else f"tally.{side}")


VIEW = TwoD6View()
