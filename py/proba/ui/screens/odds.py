"""The odds above the Roll button."""

from typing import Any, get_args

import htpy as h

from proba import registry
from proba.core.check import Check
from proba.markup.game_view import GameView, Tone
from proba.markup.text import Translator


def odds_bar(text: Translator, view: GameView[Any], check: Check | None) -> h.Element:
    odds = registry.game(check.game).odds(check) if check else {}
    headline, remark = (
        view.odds_summary(text, check, odds) if check else ("", text.shared("odds.unknown"))
    )
    verdicts = {outcome: view.verdict(text, check, outcome) for outcome in odds}
    segments = []
    # Worst first for this player, who may be on the defending side.
    for outcome in sorted(odds, key=lambda outcome: get_args(Tone).index(verdicts[outcome].tone)):
        (word, tone), chance = verdicts[outcome], odds[outcome]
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
