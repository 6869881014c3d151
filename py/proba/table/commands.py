"""Commands for the settings, notes, and clearing the history."""

from proba.table.entries import Note, Stamp
from proba.table.journal import count_rows
from proba.table.ledger import Recorded, record
from proba.table.state import Table
from proba.table.threads import find_thread


def change_setting(table: Table, game: str, name: str, value: object) -> Table:
    """None takes the setting back to its default."""
    changed = {**table.settings.get(game, {}), name: value}
    settings = {**table.settings, game: {key: v for key, v in changed.items() if v is not None}}
    return table._replace(settings={key: values for key, values in settings.items() if values})


def write_note(table: Table, stamp: Stamp, entry_id: str, text: str) -> Recorded:
    thread = find_thread(table.journal, entry_id)
    if text == thread.note:
        return Recorded(table)
    entry = thread.entry
    return record(table, Note(*stamp, entry.game, entry.root, (entry.id,), text))


def clear_history(table: Table) -> Table:
    return table._replace(journal=(), cleared=table.cleared + table.journal)


def restore_history(table: Table) -> Table:
    return table._replace(journal=table.cleared + table.journal, cleared=())


def delete_cleared(table: Table) -> Table:
    return table._replace(cleared=())


def delete_old_rolls(table: Table, keep: int) -> Table:
    """Free room, keeping at least the newest `keep` rows."""
    start = len(table.journal)
    while start and count_rows(table.journal[start:]) < keep:
        start -= 1
    return table._replace(journal=table.journal[start:])
