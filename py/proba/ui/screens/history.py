"""The History screen: who rolled what, newest first."""

from collections.abc import Iterator
from itertools import islice

import htpy as h

from proba.markup.buttons import button, icon_button, truth
from proba.markup.dice import shape
from proba.markup.icons import icon
from proba.table.journal import count_rows
from proba.table.threads import Thread, threads
from proba.ui.screens.entries import entry_list
from proba.ui.screens.parts import (
    Screen,
    empty_state,
    icon_link,
    link,
    page,
    row_context,
    settings_link,
)
from proba.ui.screens.reminder import backup_reminder
from proba.ui.session import Session


def screen(session: Session) -> Screen:
    text, has_rows = session.text, bool(session.table.journal)
    rows = list(islice(filtered_rows(session), session.history_rows + 1))
    today = text.formats.day(session.world.now())
    blanks = h.div(".dice.ghosts")[
        (h.span(".die")[shape(*die)] for die in ((6, 2), (20, 20), (6, 5)))
    ]
    body = page(
        _undo_offer(session),
        backup_reminder(session),
        has_rows and filter_chips(session),
        entry_list(row_context(session), rows[: session.history_rows], today)
        if rows
        else empty_state(
            text, blanks, "history.empty", link("roll", "dices", text("empty.go_roll"))
        ),
        len(rows) > session.history_rows
        and button("history.more", id="more")[text("history.more")],
    )
    tools = [
        has_rows and icon_link("statistics", "chart-column", text("screen.statistics")),
        has_rows and icon_button("history.clear", "trash-2", text("history.clear")),
        settings_link(text),
    ]
    return Screen(text("screen.history"), body, tools)


def _chosen(session: Session) -> str:
    return session.history_filter if session.table.find(session.history_filter) else ""


def filtered_rows(session: Session) -> Iterator[Thread]:
    chosen = _chosen(session)
    rows = threads(session.table.journal)
    return (row for row in rows if not chosen or row.entry.involves(chosen))


def filter_chips(session: Session) -> h.Node:
    text, characters = session.text, session.table.characters
    options = [("", text("history.everyone")), *((one.id, one.name) for one in characters)]
    return (
        bool(characters)
        and h.div("#filter.chips", role="group", aria_label=text("history.filter"))[
            (
                button(
                    "history.show",
                    "chip pick",
                    id=f"show-{value}",
                    data_character=value,
                    aria_pressed=truth(value == _chosen(session)),
                )[h.span(dir="auto")[name]]
                for value, name in options
            )
        ]
    )


def _undo_offer(session: Session) -> h.Node:
    text, cleared = session.text, session.table.cleared
    return (
        bool(cleared)
        and h.div("#cleared.card.offer-bar", role="status")[
            h.p[text("history.cleared", count=count_rows(cleared))],
            button("history.restore", "tool")[icon("undo-2"), text("undo")],
            button("history.delete_cleared", "tool quiet")[text("delete_for_good")],
        ]
    )
