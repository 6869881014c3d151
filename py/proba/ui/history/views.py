"""The History screen: who rolled what, newest first."""

from collections.abc import Iterator
from itertools import islice

import htpy as h

from proba.markup import aria_bool, button, icon, icon_button
from proba.markup.dice import shape
from proba.table import Entry
from proba.table.journal import count_rows
from proba.table.threads import Thread, threads
from proba.ui.context import Page
from proba.ui.history import actions
from proba.ui.history.state import HistoryState
from proba.ui.roll.views.aftermath import row_context
from proba.ui.roll.views.rows import entry_list
from proba.ui.settings.alerts import backup_reminder
from proba.ui.shared.parts import Screen, column, empty_state, icon_link, settings_link

_ROWS_WORTH_A_BACKUP = 25
_BLANK_DICE = ((6, 2), (20, 20), (6, 5))


def screen(page: Page) -> Screen:
    text, has_rows = page.text, bool(page.table.journal)
    shown = page.get(HistoryState).rows
    rows = list(islice(filtered_rows(page), shown + 1))
    today = text.formats.day(page.now)
    blanks = h.div(".dice.ghosts")[(h.span(".die")[shape(*die)] for die in _BLANK_DICE)]
    body = column(
        bool(page.table.cleared) and _undo_offer(page),
        count_rows(page.table.journal) >= _ROWS_WORTH_A_BACKUP and backup_reminder(page),
        has_rows and filter_chips(page),
        entry_list(row_context(page), rows[:shown], today)
        or empty_state(text, blanks, "history.empty"),
        len(rows) > shown and button(actions.more(), id="more")[text("history.more")],
    )
    tools = [
        has_rows and icon_link("statistics", "chart-column", text("screen.statistics")),
        has_rows and icon_button(actions.clear(), "trash-2", text("history.clear")),
        settings_link(text),
    ]
    return Screen(text("screen.history"), body, tools)


def _chosen(page: Page) -> str:
    character = page.get(HistoryState).character
    return character if page.table.find(character) else ""


def filtered_rows(page: Page) -> Iterator[Thread[Entry]]:
    chosen, rows = _chosen(page), threads(page.table.journal)
    return (row for row in rows if not chosen or row.entry.involves(chosen))


def filter_chips(page: Page) -> h.Node:
    text, characters, chosen = page.text, page.table.characters, _chosen(page)
    options = [("", text("history.everyone")), *((one.id, one.name) for one in characters)]
    chips = (
        button(
            actions.show(value),
            "chip pick",
            id=f"show-{value}",
            aria_pressed=aria_bool(value == chosen),
        )[h.span(dir="auto")[name]]
        for value, name in options
    )
    frame = h.div("#filter.chips", role="group", aria_label=text("history.filter"))
    return bool(characters) and frame[chips]


def _undo_offer(page: Page) -> h.Node:
    text, cleared = page.text, page.table.cleared
    return h.div("#cleared.card.offer-bar", role="status")[
        h.p[text("history.cleared", count=count_rows(cleared))],
        button(actions.restore(), "tool")[icon("undo-2"), text("undo")],
        button(actions.delete_cleared(), "tool quiet")[text("delete_for_good")],
    ]
