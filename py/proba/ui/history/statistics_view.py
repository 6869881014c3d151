"""The history in figures: how the dice have fallen, and how each character has fared."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from proba import registry
from proba.campaign.statistics.fairness import FaceCount, face_counts
from proba.campaign.statistics.summary import Summary, bands
from proba.campaign.statistics.totals import statistics
from proba.markup import Translator, dotted, icon
from proba.markup import html as h
from proba.markup.charts import Column, columns, data_table, legend, share_bar
from proba.markup.game_view import Verdict, rank_of
from proba.ui.context import Page
from proba.ui.history.views import chosen_character, filter_chips
from proba.ui.shared.parts import Screen, column, empty_state


def screen(page: Page) -> Screen:
    text, chosen, summary = page.text, chosen_character(page), statistics(page.campaign.journal)
    counts = face_counts(summary.faces, chosen)
    cards = [*(_faces(text, count) for count in counts), *_outcomes(page, summary, chosen)]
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
    counted = list(zip(bands(sides), seen, strict=True))
    # Bands may differ in width by a face, so a column's height is for each of its faces.
    bars = [Column(str(band[-1]), [("fine", times / len(band))]) for band, times in counted]
    rows = [
        (_faces_in(band), str(times), str(round(count.expected * len(band))))
        for band, times in counted
    ]
    headings = (text("statistics.face"), text("statistics.rolled"), text("statistics.expected"))
    return h.section(".card.stack")[
        h.h2[title],
        h.p[text(f"fairness.{count.verdict}", count=sum(seen), enough=count.enough)],
        columns(title, bars, level=count.expected),
        h.p(".hint")[
            text("statistics.line"), len(seen) < sides and [" ", text("statistics.bands")]
        ],
        data_table(text, headings, rows),
    ]


def _faces_in(band: range) -> str:
    return f"{band[0]}–{band[-1]}" if band[1:] else str(band[0])


def _outcomes(page: Page, summary: Summary, chosen: str) -> Iterator[h.Element]:
    """From the player's side, as each roll finally stood."""
    text = page.text
    by_roller: dict[tuple[str, str | None], tuple[str, Counter[Verdict]]] = {}
    for (character, game, outcome, defending), times in summary.outcomes.items():
        if not chosen or character == chosen:
            sheet, words = page.campaign.find(character), text.within(game)
            name = sheet.name if sheet else summary.names.get(character or "")
            title = dotted(name or text("statistics.nobody"), words("name"))
            _, verdicts = by_roller.setdefault((game, character), (title, Counter()))
            verdicts[registry.view(game).verdict(words, outcome, defending)] += times
    places: dict[str | None, int] = {who.id: at for at, who in enumerate(page.campaign.characters)}
    for key in sorted(by_roller, key=lambda key: (places.get(key[1], len(places)), str(key))):
        title, verdicts = by_roller[key]
        ordered = sorted(verdicts.items(), key=lambda pair: (rank_of(pair[0].tone), pair[0].word))
        figures = [
            (*verdict, dotted(str(times), text.percent(Fraction(times, verdicts.total()))))
            for verdict, times in ordered
        ]
        yield h.section(".card.stack")[
            h.h2[title],
            share_bar([(verdict.tone, times) for verdict, times in ordered]),
            legend(figures),
        ]
