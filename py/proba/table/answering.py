"""What a live table adds to the writing of entries: who may see them, and what they answer."""

from collections.abc import Sequence
from dataclasses import replace

from proba.core.character import TARGET
from proba.table.entries import (
    REQUEST_ONLY,
    SECRET,
    ChildEntry,
    DiceRoll,
    Entry,
    FollowUp,
    NewSession,
    Roll,
    Undo,
    Wound,
)
from proba.table.lookup import find_entry
from proba.table.refusal import Refusal
from proba.table.state import Table

# Marks in `Table.answered`. After the id of the entry that asked: that was turned down. After a
# request's id: it was withdrawn, and the player has chosen to keep its effect.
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
            if entry.answers in table.answered.split():
                raise Refusal("answered")
            table = with_answered(table, entry.answers)
    return table, tuple(marked)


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
        is_sent = isinstance(entry, FollowUp) and entry.at(TARGET).is_remote
        return mark + REQUEST_ONLY if is_sent and audience != mark else audience
    if not isinstance(entry, Roll | DiceRoll | Wound | NewSession):
        return ""
    # An answer carries the verdict, and a call shows nobody's dice.
    if (
        not is_secret
        or entry.answers
        or not isinstance(entry, Roll | DiceRoll)
        or getattr(entry, "is_call", False)
    ):
        return mark
    return mark + REQUEST_ONLY if entry.has_remote else SECRET
