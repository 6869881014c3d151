"""A quiet reminder to make a backup."""

import htpy as h

from proba.markup.buttons import button
from proba.markup.icons import icon
from proba.table.journal import count_rows
from proba.ui.session import Session

_WEEK = 7 * 24 * 60 * 60 * 1000
_ROWS_WORTH_KEEPING = 25


def backup_reminder(session: Session) -> h.Node:
    """Each screen speaks up only for what it shows."""
    table, text = session.table, session.text
    has_history = count_rows(table.journal) >= _ROWS_WORTH_KEEPING
    has_something = has_history if session.screen == "history" else table.characters
    last_heard = max(table.backed_up or 0, table.reminded or 0)
    if not has_something or session.world.now() - last_heard < _WEEK:
        return None
    return h.div("#reminder.card.offer-bar")[
        h.p[last_backup(session), session.device.evicts and [" ", text("backup.seven_days")]],
        h.div[
            button("transfer.export", "tool")[icon("download"), text("backup.export")],
            button("transfer.remind_later", "tool quiet")[text("backup.later")],
        ],
    ]


def last_backup(session: Session) -> str:
    text, time = session.text, session.table.backed_up
    return text("backup.never") if time is None else text("backup.last", day=text.formats.day(time))
