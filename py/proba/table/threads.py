"""An entry read together with all that came of it later: follow-ups, undos and notes."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from proba.table.journal import Entry, Journal, newest_first
from proba.table.refusal import Refusal

# How far back `latest_rolls` looks. Reading a long history whole would take seconds.
ROWS_SEARCHED = 200


class Thread(NamedTuple):
    entry: Entry
    later: tuple[Entry, ...] = ()  # those with the same root, oldest first

    def undo_of(self, entry: Entry) -> Entry | None:
        return next(self._about(entry, "undo"), None)

    @property
    def undone(self) -> Entry | None:
        return self.undo_of(self.entry)

    @property
    def note(self) -> str:
        notes = list(self._about(self.entry, "note"))
        return notes[-1].text if notes else ""

    @property
    def steps(self) -> list[Entry]:
        """The follow-ups that have not been undone."""
        return [entry for entry in self.later if entry.kind == "step" and not self.undo_of(entry)]

    @property
    def standing(self) -> Entry:
        """The entry whose result counts: the roll, or a follow-up that replaced its result."""
        return next((step for step in reversed(self.steps) if step.stands), self.entry)

    @property
    def state(self) -> str:
        """Changes with each step or undo, so that a tap on a stale screen can be told."""
        return [self.entry, *(entry for entry in self.later if entry.kind != "note")][-1].id

    def _about(self, entry: Entry, kind: str) -> Iterator[Entry]:
        return (later for later in self.later if later.kind == kind and entry.id in later.about)


def threads(journal: Journal) -> Iterator[Thread]:
    """Every row of the history, newest first."""
    later: dict[str, tuple[Entry, ...]] = {}
    for entry in newest_first(journal):
        if entry.is_row:
            yield Thread(entry, later.get(entry.root, ()))
        if entry.parent:
            later[entry.parent] = (entry, *later.get(entry.parent, ()))


def find_thread(journal: Journal, entry_id: str) -> Thread:
    for thread in threads(journal):
        if thread.entry.id == entry_id:
            return thread
    raise Refusal("gone")


def latest_rolls(
    journal: Journal, wanted: Callable[[Entry], bool] = lambda roll: True
) -> list[Thread]:
    """The newest wanted roll, or all the rolls of its group, in the order that they were made."""
    latest: list[Thread] = []
    for looked_at, thread in enumerate(threads(journal)):
        roll = thread.entry
        if not latest and looked_at >= ROWS_SEARCHED:
            break
        if roll.kind != "roll":
            continue
        if latest and roll.group != latest[0].entry.group:
            break
        if latest or wanted(roll):
            latest.append(thread)
            if not roll.group:
                break
    # A member's corrected roll gives way to its correction.
    replaced = {thread.entry.corrects for thread in latest}
    return [thread for thread in reversed(latest) if thread.entry.id not in replaced]
