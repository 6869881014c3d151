"""The history in figures: how the dice have fallen, and how each character has fared."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

import htpy as h

from proba.core.character import OWN
from proba.markup import Translator, dotted, icon
from proba.markup.charts import Column, columns, data_table, legend, share_bar
from proba.markup.game_view import Verdict, rank_of
from proba.table import Entry
from proba.table.fairness import FaceCount, count_faces
from proba.table.threads import Thread, is_roll
from proba.ui.context import Page
from proba.ui.history.views import filter_chips, filtered_rows
from proba.ui.shared.parts import Screen, column, empty_state
from proba.ui.shared.words import judgement


def screen(page: Page) -> Screen:
    text, rows = page.text, list(filtered_rows(page))
    counts = count_faces(row.entry for row in rows)
    cards = [*(_faces(text, count) for count in counts), *_outcomes(page, rows)]
    body = column(
        filter_chips(page),
        h.div(".stack")[cards]
        if cards
        else empty_state(text, icon("chart-column"), "statistics.empty"),
    )
    return Screen(text("screen.statistics"), body, back="history")


def _faces(text: Translator, count: FaceCount) -> h.Element:
    sides, own_dice, seen = count
    title = text("statistics.own_dice" if own_dice else "statistics.app_dice", sides=sides)
    expected = round(count.expected)
    bars = [Column(str(face), [("fine", times)]) for face, times in enumerate(seen, 1)]
    rows = [(str(face), str(times), str(expected)) for face, times in enumerate(seen, 1)]
    headings = (text("statistics.face"), text("statistics.rolled"), text("statistics.expected"))
    return h.section(".card.stack")[
        h.h2[title],
        h.p[text(f"fairness.{count.verdict}", count=sum(seen), enough=count.enough)],
        columns(title, bars, level=count.expected),
        h.p(".hint")[text("statistics.line")],
        data_table(text, headings, rows),
    ]


def _outcomes(page: Page, rows: list[Thread[Entry]]) -> Iterator[h.Element]:
    """From the player's side, as each roll finally stood."""
    text = page.text
    by_roller: dict[tuple[str, str | None], tuple[str, Counter[Verdict]]] = {}
    for row in filter(is_roll, rows):
        if not row.undone:
            game, who = row.entry.game, row.entry.at(OWN)
            sheet = page.table.find(who.character)
            title = dotted(
                (sheet or who).name or text("statistics.nobody"), text.within(game)("name")
            )
            _, verdicts = by_roller.setdefault((game, who.character), (title, Counter()))
            verdicts[judgement(text, row.final())[0]] += 1
    for title, verdicts in by_roller.values():
        ordered = sorted(verdicts.items(), key=lambda pair: rank_of(pair[0].tone))
        figures = [
            (*verdict, dotted(str(times), text.percent(Fraction(times, verdicts.total()))))
            for verdict, times in ordered
        ]
        yield h.section(".card.stack")[
            h.h2[title],
            share_bar([(verdict.tone, times) for verdict, times in ordered]),
            legend(figures),
        ]
