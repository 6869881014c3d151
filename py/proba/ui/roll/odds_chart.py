"""The odds in pictures: the totals, and what other inputs would give."""

from collections import defaultdict
from fractions import Fraction

from proba import registry
from proba.core.check import Check
from proba.markup import Translator, icon, number
from proba.markup import html as h
from proba.markup.charts import Column, Mark, columns, data_table, legend, meters
from proba.ui.context import Page
from proba.ui.play.state import RollState
from proba.ui.play.views.odds_bar import odds_of, worst_first
from proba.ui.shared.parts import Screen, column, empty_state


def screen(page: Page) -> Screen:
    resolved, shared = page.get(RollState).read(page.campaign), page.text
    text, view = shared.within(resolved.game), registry.view(resolved.game)
    if not resolved.attempts:
        body = column(empty_state(shared, icon("chart-column"), "odds.empty"))
        return Screen(shared("screen.odds"), body, back="roll")
    check = resolved.attempts[0].check
    odds = odds_of(check)
    outcomes = [
        (*view.verdict(text, outcome, check.defending), text.percent(odds[outcome]))
        for outcome in worst_first(text, view, check, odds)
    ]
    body = column(
        h.section(".card.stack")[
            h.h2[view.odds_summary(text, check, odds)[0]], _totals(text, check), legend(outcomes)
        ],
        (
            h.section(".card.stack.section")[
                h.h2[title], meters(text, title, _rows(text, check, others))
            ]
            for title, others in view.comparisons(text, check).items()
        ),
    )
    return Screen(shared("screen.odds"), body, back="roll")


def _rows(
    text: Translator, check: Check, others: dict[str, Check]
) -> list[tuple[str, Fraction, bool]]:
    view = registry.view(check.game)
    chances = {label: view.chance_to_win(other, odds_of(other)) for label, other in others.items()}
    return [
        (label, chance or Fraction(0), others[label] == check) for label, chance in chances.items()
    ]


def _totals(text: Translator, check: Check) -> h.Node:
    view = registry.view(check.game)
    by_total: dict[int, dict[str, Fraction]] = defaultdict(dict)
    for (total, outcome), chance in sorted(registry.game(check.game).plan(check).spread().items()):
        by_total[total][outcome] = chance
    if not by_total:
        return None
    totals = range(min(by_total), max(by_total) + 1)
    bars, rows = [], []
    for total in totals:
        parts = [
            (view.verdict(text, outcome, check.defending), by_total[total][outcome])
            for outcome in worst_first(text, view, check, by_total[total])
        ]
        bars.append(
            Column(number(total), [(verdict.tone, float(chance)) for verdict, chance in parts])
        )
        percent = text.percent(sum(by_total[total].values(), Fraction(0)))
        rows.append((number(total), percent, ", ".join(verdict.word for verdict, _ in parts)))
    target = view.target(text, check)
    mark = Mark(target[0] - totals.start, target[1]) if target else None
    title = view.totals_title(text, check)
    headings = [text.shared(key) for key in ("result.total", "chart.chance", "csv.outcome")]
    return [h.h3(".caption")[title], columns(title, bars, mark), data_table(text, headings, rows)]
