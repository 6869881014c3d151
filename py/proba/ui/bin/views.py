"""The Bin screen."""

from proba.campaign.state import Binned
from proba.markup import button, dotted, icon
from proba.markup import html as h
from proba.ui.bin import actions, words
from proba.ui.bin.state import Emptying
from proba.ui.context import Page
from proba.ui.shared.parts import Screen, column, empty_state


def screen(page: Page) -> Screen:
    text, items = page.text, page.campaign.bin[::-1]
    if asked := [item for item in items if item.id in page.get(Emptying).ids]:
        body = _question(page, asked)
    elif items:
        body = h.div(".stack")[
            h.p(".hint")[text("bin.hint")],
            h.ul(".entries")[(_row(page, item) for item in items)],
            h.div(".chips")[
                button(actions.ask_to_empty(), id="empty-bin")[icon("trash-2"), text("bin.ask")]
            ],
        ]
    else:
        body = empty_state(text, icon("trash-2"), "bin.empty", way_on=False)
    return Screen(text("screen.bin"), column(body), back="settings")


def _row(page: Page, item: Binned) -> h.Element:
    text, title = page.text, words.title(page.text, item)
    day = None if item.time is None else text.formats.local(item.time)[:16]
    label = f"{text('bin.put_back')}: {title}"
    return h.li(".binned", id=f"binned-{item.id}")[
        h.div[
            h.strong(dir="auto")[title],
            " ",
            h.small[words.details(text, item)],
            " ",
            day and h.small[day],
        ],
        button(actions.put_back(item.id), "tool", aria_label=label)[
            icon("undo-2"), text("bin.put_back")
        ],
    ]


def _question(page: Page, items: list[Binned]) -> h.Element:
    text = page.text
    lines = (h.li[dotted(words.title(text, item), words.details(text, item))] for item in items)
    return h.section("#emptying.card.stack", tabindex=-1)[
        h.h2[text("bin.question")],
        h.ul(".facts")[lines],
        h.p(".hint")[text("bin.final")],
        h.div(".chips")[
            button(actions.keep(), "chip solid")[text("bin.keep")],
            button(actions.empty(), id="delete-for-good")[icon("trash-2"), text("delete_for_good")],
        ],
    ]
