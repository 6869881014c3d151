"""The history in figures: how the dice have fallen, and how each character has fared."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

import htpy as h

from proba.core.character import OWN
from proba.markup.charts import Column, columns, data_table, legend, share_bar
from proba.markup.game_view import Verdict, rank_of
from proba.markup.icons import icon
from proba.markup.text import Translator, dotted
from proba.table.fairness import FaceCount, count_faces
from proba.table.journal import Who
from proba.table.threads import Thread
from proba.ui.screens.history import filter_chips, filtered_rows
from proba.ui.screens.parts import Screen, empty_state, link, page
from proba.ui.session import Session
from proba.ui.words import judgement


def screen(session: Session) -> Screen:
    text, rows = session.text, list(filtered_rows(session))
    counts = count_faces(row.entry for row in rows)
    cards = [*(_faces(text, count) for count in counts), *_outcomes(session, rows)]
    way_back = link("roll", "dices", text("empty.go_roll"))
    body = page(
        filter_chips(session),
        h.div(".stack")[cards]
        if cards
        else empty_state(text, icon("chart-column"), "statistics.empty", way_back),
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


def _outcomes(session: Session, rows: list[Thread]) -> Iterator[h.Element]:
    """From the player's side, as each roll finally stood."""
    text = session.text
    by_roller: dict[tuple[str, str | None], tuple[str, Counter[Verdict]]] = {}
    for row in rows:
        if row.entry.kind == "roll" and not row.undone:
            game, who = row.entry.game, row.entry.cast.get(OWN, Who())
            sheet = session.table.find(who.character)
            title = dotted(
                (sheet or who).name or text("statistics.nobody"), text.within(game)("name")
            )
            _, verdicts = by_roller.setdefault((game, who.character), (title, Counter()))
            verdicts[judgement(text, row.standing)[0]] += 1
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
