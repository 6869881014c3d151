"""What a live table adds to the writing of entries: who may see them, and what they answer."""

from collections.abc import Sequence
from dataclasses import replace

from proba.table.entries import SECRET, ChildEntry, DiceRoll, Entry, NewSession, Roll, Undo, Wound
from proba.table.lookup import find_entry
from proba.table.refusal import Refusal
from proba.table.state import Table

# Marks after a request's id in `Table.answered`: it was turned down, or it was withdrawn and the
# player has chosen to keep its effect.
DECLINED, KEPT = "~no", "~kept"
_MOST_REMEMBERED = 600


def at_live_table(table: Table, entries: Sequence[Entry]) -> tuple[Table, tuple[Entry, ...]]:
    """Refuses a second answer to a request."""
    marked: list[Entry] = []
    for entry in entries:
        marked.append(replace(entry, audience=_audience(table, entry, marked)))
        if isinstance(entry, Undo) and entry.reopens:
            table = without_answered(table, entry.reopens)
        if entry.answers:
            if not is_open(table, entry.answers):
                raise Refusal("answered")
            table = with_answered(table, entry.answers)
    return table, tuple(marked)


def is_open(table: Table, request_id: str) -> bool:
    return {request_id, request_id + DECLINED}.isdisjoint(table.answered.split())


def with_answered(table: Table, marked_id: str) -> Table:
    return table._replace(
        answered=" ".join([*table.answered.split(), marked_id][-_MOST_REMEMBERED:])
    )


def without_answered(table: Table, marked_id: str) -> Table:
    return table._replace(
        answered=" ".join(one for one in table.answered.split() if one != marked_id)
    )


def _audience(table: Table, entry: Entry, beside: Sequence[Entry]) -> str:
    """What follows a roll, or corrects it, is as secret as that roll."""
    mark, is_secret, *_ = table.remote
    if source := entry.root if isinstance(entry, ChildEntry) else getattr(entry, "corrects", None):
        first = next((one for one in beside if one.id == source), None)
        first = first or find_entry(table.journal, source)
        audience = first.audience if first else ""
        return mark if entry.has_remote and audience != mark and _is_sent(entry) else audience
    if not isinstance(entry, Roll | DiceRoll | Wound | NewSession):
        return ""
    is_own = isinstance(entry, Roll | DiceRoll) and not (entry.has_remote or entry.answers)
    return SECRET if is_secret and is_own else mark


def _is_sent(entry: Entry) -> bool:
    """Damage for another phone has to travel, even if the roll behind it does not."""
    return not isinstance(entry, Roll)
