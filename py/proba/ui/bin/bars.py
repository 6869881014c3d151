"""What other screens show of the bin: Undo for what has just gone there."""

from proba.markup import button, icon
from proba.markup import html as h
from proba.ui.bin import actions, words
from proba.ui.context import Page
from proba.ui.shared.parts import bin_link

RECENT_MS = 10 * 60 * 1000


def undo_bar(page: Page, kind: str) -> h.Node:
    """For the newest item, if it is of that kind."""
    text, item = page.text, page.campaign.bin[-1] if page.campaign.bin else None
    if not item or item.kind != kind or abs(page.now - (item.time or 0)) > RECENT_MS:
        return None
    return h.div("#binned.card.offer-bar", role="status")[
        h.p[text("bin.moved", name=words.title(text, item))],
        h.div[
            button(actions.put_back(item.id), "tool")[icon("undo-2"), text("undo")],
            bin_link(page, "tool quiet"),
        ],
    ]
