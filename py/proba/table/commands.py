"""Commands for the settings and notes."""

from proba.table.entries import Note, Stamp
from proba.table.ledger import Recorded, record
from proba.table.lookup import find_thread
from proba.table.state import Table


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
