"""The odds above the Roll button."""

from typing import Any

import htpy as h

from proba import registry
from proba.core.check import Check
from proba.markup.game_view import GameView
from proba.markup.text import Translator


def odds_bar(text: Translator, view: GameView[Any], check: Check | None) -> h.Element:
    odds = registry.game(check.game).odds(check) if check else {}
    headline, remark = (
        view.odds_summary(text, check, odds) if check else ("", text.shared("odds.unknown"))
    )
    segments = []
    for outcome, chance in odds.items():
        word, tone = view.verdict(text, check, outcome)
        label = text.shared("odds.segment", outcome=word, chance=text.percent(chance))
        segments.append(
            h.span(
                data_outcome=outcome,
                data_chance=str(chance),
                data_tone=tone,
                style=f"flex-grow:{float(chance) * 100:.2f}",
                role="img",
                aria_label=label,
                title=label,
            )
        )
    return h.div("#odds")[h.p[h.b[headline], " ", h.span[remark]], h.div(".bar")[segments]]
