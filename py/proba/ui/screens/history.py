"""The History screen: rolls by day, newest first, each opening to its explanation."""

from collections.abc import Sequence
from itertools import groupby, islice

import htpy as h

from proba import registry
from proba.markup.explanation import tray, workings
from proba.markup.icons import icon
from proba.markup.text import number
from proba.table.state import Entry, count_entries
from proba.ui.links import write_link
from proba.ui.screens.parts import Screen, draw_entry, empty_state
from proba.ui.session import Session


def history_screen(session: Session) -> Screen:
    text = session.world.text
    entries = list(islice(session.store.newest_first(), session.history_rows + 1))
    body = h.div(".scroller")[
        _undo_offer(session),
        entry_list(session, entries[: session.history_rows])
        if entries
        else empty_state(text, "scroll-text", "history.empty"),
        len(entries) > session.history_rows
        and h.button("#more.chip", type="button", data_action="more_history")[text("history.more")],
    ]
    clear = (
        bool(entries)
        and h.button(".tool", type="button", data_action="clear_history")[
            icon("trash-2"), text("history.clear")
        ]
    )
    return Screen(text("screen.history"), body, clear)


def entry_list(session: Session, entries: Sequence[Entry]) -> h.Node:
    text = session.world.text
    today = text.formats.day(session.world.now())
    return [
        [
            h.h2(".caption.day")[text("history.today") if day == today else day],
            h.ol(".entries")[
                [
                    h.li(id=f"entry-{entry.id}", data_entry=entry.id)[
                        draw_entry(session, entry, _row)
                    ]
                    for entry in of_day
                ]
            ],
        ]
        for day, of_day in groupby(entries, lambda entry: text.formats.day(entry.time))
    ]


def _undo_offer(session: Session) -> h.Node:
    text, cleared = session.world.text, session.store.table.cleared
    return (
        bool(cleared)
        and h.div("#cleared.card", role="status")[
            h.p[text("history.cleared", count=count_entries(cleared))],
            h.button(".tool", type="button", data_action="restore_history")[
                icon("undo-2"), text("history.undo")
            ],
            h.button(".tool.quiet", type="button", data_action="delete_cleared")[
                text("history.delete")
            ],
        ]
    )


def _row(session: Session, entry: Entry) -> h.Element:
    check, result = entry.check, entry.result
    text, view = session.world.text.within(check.game), registry.view(check.game)
    word, tone = view.verdict(text, check, result.outcome)
    score, caption = view.standing(text, check, result)
    is_open = entry.id in session.open_entries
    faces = [", ".join(map(str, tally.faces)) for tally in result.tallies if tally.faces]
    details = [
        text("name"),
        *([text.shared("history.dice", faces=" / ".join(faces))] if faces else []),
        text.formats.clock(entry.time),
    ]
    return h.div(".entry", data_tone=tone)[
        h.button(
            type="button",
            data_action="toggle_entry",
            data_id=entry.id,
            aria_expanded="true" if is_open else "false",
        )[
            h.b(".score")["–" if score is None else number(score)],
            " ",
            h.span[h.strong[word], " ", caption],
            " ",
            h.small[" · ".join(details)],
            icon("chevron-down"),
        ],
        is_open
        and h.div(".explanation.roomy")[
            tray(text, view, check, result),
            workings(text, view, check, result),
            h.a(".chip", href=write_link(check))[icon("rotate-ccw"), text.shared("history.again")],
        ],
    ]
