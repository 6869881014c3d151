"""The odds above the gold button."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

from proba import registry
from proba.core.character import OWN
from proba.core.check import Check
from proba.core.result import OPEN
from proba.markup import Translator
from proba.markup import html as h
from proba.markup.game_view import GameView, rank_of


@lru_cache(maxsize=16)
def odds_of(check: Check) -> Mapping[str, Fraction]:
    return registry.game(check.game).odds(check)


def worst_first(
    text: Translator, view: GameView[Any], check: Check, outcomes: Iterable[str]
) -> list[str]:
    """For this player, who may be on the defending side."""
    return sorted(
        outcomes, key=lambda name: rank_of(view.verdict(text, name, check.defending).tone)
    )


def odds_bar(
    text: Translator,
    view: GameView[Any],
    checks: Sequence[Check],
    otherwise: str,
    *,
    open_words: str = "",
) -> h.Element:
    """For a group, the odds of one of its rolls picked at random.

    `open_words` is the headline if there is nothing to roll against.
    """
    if not checks:
        return h.div("#odds")[h.p(".unseen")[h.span[otherwise]], h.div(".bar")]
    check = checks[0]
    odds = _average_odds(checks) if len(checks) > 1 else odds_of(check)
    headline, remark = view.odds_summary(text, check, odds)
    if open_words and OPEN in odds:
        headline = open_words
    if len(checks) > 1:
        remark = text.shared("group.average")
    segments = []
    for outcome in worst_first(text, view, check, odds):
        (word, tone), chance = view.verdict(text, outcome, check.defending), odds[outcome]
        label = text.shared("odds.segment", outcome=word, chance=text.percent(chance))
        hooks = {"data_outcome": outcome, "data_chance": str(chance), "data_tone": tone}
        style = f"flex-grow:{float(chance) * 100:.2f}"
        segments.append(h.span(**hooks, style=style, role="img", aria_label=label, title=label))
    return h.div("#odds")[
        h.p(".unseen")[h.b[headline], " ", h.span[without_points(text, view, check) or remark]],
        h.div(".bar")[segments],
    ]


def chance_words(text: Translator, view: GameView[Any], checks: Sequence[Check]) -> str:
    """Empty if there is nothing to win."""
    chances = [view.chance_to_win(check, odds_of(check)) for check in checks]
    known = [chance for chance in chances if chance is not None]
    return text.percent(sum(known, Fraction(0)) / len(known)) if known else ""


def _average_odds(checks: Sequence[Check]) -> Mapping[str, Fraction]:
    odds: dict[str, Fraction] = {}
    for check, count in Counter(checks).items():
        for outcome, chance in odds_of(check).items():
            odds[outcome] = odds.get(outcome, 0) + chance * count / len(checks)
    return odds


def without_points(text: Translator, view: GameView[Any], check: Check) -> str | None:
    """The odds without the points being spent: the player's, or else the opponent's."""
    sheet = registry.game(check.game).sheet
    costs = [cost for cost in sheet.declared(check) if cost.pool in sheet.points]
    if not costs:
        return None
    cost = min(costs, key=lambda cost: cost.role != OWN)
    thrifty = replace(check, **{cost.field: None})
    odds = odds_of(thrifty)
    chance = view.chance_to_win(thrifty, odds)
    if chance is None:
        return text("odds.open_without", remark=view.odds_summary(text, thrifty, odds)[1])
    return text(f"odds.without.{cost.field}", chance=text.percent(chance))
