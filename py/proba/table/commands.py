"""Commands: each takes a table and returns the next one."""

from collections.abc import Callable

from proba.table.state import Entry, Table

Command = Callable[[Table], Table]


def record(table: Table, entry: Entry) -> Table:
    return table._replace(journal=(*table.journal, entry))


def change_setting(table: Table, game: str, name: str, value: object) -> Table:
    changed = {**table.settings.get(game, {}), name: value}
    return table._replace(settings={**table.settings, game: changed})


def clear_history(table: Table) -> Table:
    # A second tap, or a stale tab, must not replace what can be restored with nothing.
    if not table.journal:
        return table
    return table._replace(journal=(), cleared=table.journal)


def restore_history(table: Table) -> Table:
    return table._replace(journal=table.cleared + table.journal, cleared=())


def delete_cleared(table: Table) -> Table:
    return table._replace(cleared=())
