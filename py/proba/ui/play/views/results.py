"""The latest result, and on a tablet the rows before it."""

from itertools import islice

from proba.campaign.journal import lookup
from proba.campaign.journal.entries import Roll
from proba.campaign.journal.thread import Thread
from proba.markup import html as h
from proba.markup import region
from proba.ui.play.views import result
from proba.ui.play.views.row_context import RowContext

_EARLIER_ROWS_BESIDE_FORM = 5


@region("results")
def results(
    rows: RowContext,
    rolls: list[Thread[Roll]],
    shown: h.Node,
    card: result.Card,
    today: str | None,
    below: h.Node = None,
) -> h.Node:
    return h.div("#results")[
        h.div("#latest")[shown, bool(rolls) and result.latest(rows, rolls, card), below],
        today is not None and _earlier(rows, {thread.entry.id for thread in rolls}, today),
    ]


def _earlier(rows: RowContext, on_card: set[str], today: str) -> h.Node:
    from proba.ui.play.views.rows import entry_list

    others = (row for row in lookup.rows(rows.campaign.journal) if row.main.entry.id not in on_card)
    return entry_list(rows, list(islice(others, _EARLIER_ROWS_BESIDE_FORM)), today)
