"""Looking through the history, notes, and clearing it."""

from functools import partial

from proba.table import commands
from proba.table.journal import NOTE
from proba.table.threads import find_thread
from proba.ui.actions import Event
from proba.ui.session import HISTORY_PAGE, Session


def more(session: Session, event: Event) -> None:
    session.history_rows += HISTORY_PAGE


def show(session: Session, event: Event) -> None:
    session.history_filter, session.history_rows = event["character"], HISTORY_PAGE


def note(session: Session, event: Event) -> None:
    words = session.inputs.finished(event, NOTE)
    thread = find_thread(session.table.journal, event["id"])
    stamp = session.stamp(max(entry.time for entry in (thread.entry, *thread.later)))
    session.store.apply(partial(commands.write_note, stamp=stamp, entry_id=event["id"], text=words))


def clear(session: Session, event: Event) -> None:
    session.store.apply(commands.clear_history)
    session.roll = session.roll.in_game(session.roll.game)


def restore(session: Session, event: Event) -> None:
    session.store.apply(commands.restore_history)


def delete_cleared(session: Session, event: Event) -> None:
    session.store.apply(commands.delete_cleared, frees=True)
