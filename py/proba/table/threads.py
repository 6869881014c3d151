"""An entry together with the later ones about it: follow-ups, undos and notes."""

from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeGuard, TypeVar

from proba.table.entries import ChildEntry, Entry, FollowUp, Note, Roll, Undo
from proba.table.journal import Journal, newest_first
from proba.table.refusal import Refusal

# How far back `latest_rolls` looks. Reading a long history whole would take seconds.
ROWS_SEARCHED = 200

EntryT_co = TypeVar("EntryT_co", bound=Entry, covariant=True)


class Thread(NamedTuple, Generic[EntryT_co]):
    entry: EntryT_co
    later: tuple[Entry, ...] = ()  # those with the same root, oldest first

    def undo_of(self, entry: Entry) -> Undo | None:
        undos = (one for one in self.later if isinstance(one, Undo) and entry.id in one.about)
        return next(undos, None)

    @property
    def undone(self) -> Undo | None:
        return self.undo_of(self.entry)

    @property
    def note(self) -> str:
        notes = [one for one in self.later if isinstance(one, Note) and self.entry.id in one.about]
        return notes[-1].text if notes else ""

    @property
    def follow_ups(self) -> list[FollowUp]:
        """Those that have not been undone."""
        return [one for one in self.later if isinstance(one, FollowUp) and not self.undo_of(one)]

    def final(self) -> EntryT_co | FollowUp:
        """The entry whose result counts: the roll, or a follow-up that replaced its result."""
        return next((one for one in reversed(self.follow_ups) if one.stands), self.entry)

    @property
    def version(self) -> str:
        """The id of the newest entry, notes apart. An offer from an older version is refused."""
        return [self.entry, *(one for one in self.later if not isinstance(one, Note))][-1].id

    @property
    def last_time(self) -> int:
        return max(entry.time for entry in (self.entry, *self.later))


def is_roll(thread: Thread[Entry]) -> TypeGuard[Thread[Roll]]:
    return isinstance(thread.entry, Roll)


def threads(journal: Journal) -> Iterator[Thread[Entry]]:
    """Every row of the history, newest first."""
    later: dict[str, tuple[Entry, ...]] = {}
    for entry in newest_first(journal):
        if entry.is_row:
            yield Thread(entry, later.get(entry.root, ()))
        if isinstance(entry, ChildEntry):
            later[entry.parent] = (entry, *later.get(entry.parent, ()))


def find_thread(journal: Journal, entry_id: str) -> Thread[Entry]:
    for thread in threads(journal):
        if thread.entry.id == entry_id:
            return thread
    raise Refusal("gone")


def find_roll(journal: Journal, entry_id: str) -> Thread[Roll]:
    if is_roll(thread := find_thread(journal, entry_id)):
        return thread
    raise Refusal("gone")


def latest_rolls(
    journal: Journal, wanted: Callable[[Roll], bool] = lambda roll: True
) -> list[Thread[Roll]]:
    """The newest wanted roll, or all the rolls of its group, in the order that they were made."""
    latest: list[Thread[Roll]] = []
    for looked_at, thread in enumerate(threads(journal)):
        if not latest and looked_at >= ROWS_SEARCHED:
            break
        if not is_roll(thread):
            continue
        if latest and thread.entry.group != latest[0].entry.group:
            break
        if latest or wanted(thread.entry):
            latest.append(thread)
            if not thread.entry.group:
                break
    # In a group, a correction replaces the roll that it corrects.
    replaced = {thread.entry.corrects for thread in latest}
    return [thread for thread in reversed(latest) if thread.entry.id not in replaced]
