"""Finding threads in the journal."""

from collections.abc import Callable, Iterator
from itertools import islice

from proba.table.entries import Entry, Note, Roll
from proba.table.journal import Journal, newest_first
from proba.table.refusal import Refusal
from proba.table.thread import Thread, is_roll, threads_of

# How far back `latest_rolls` looks. Reading a long history whole would take seconds.
ROWS_SEARCHED = 200


def threads(journal: Journal, character: str = "") -> Iterator[Thread[Entry]]:
    """The rows of the history, newest first: all of them, or those that involve a character."""
    words = (character, Note.kind) if character else ()
    for thread in threads_of(newest_first(journal, *words, skim=bool(character))):
        if thread.entry.is_row and (not character or thread.entry.involves(character)):
            yield thread


def find_entry(journal: Journal, entry_id: str) -> Entry | None:
    return next((one for one in newest_first(journal, entry_id) if one.id == entry_id), None)


def find_thread(journal: Journal, entry_id: str) -> Thread[Entry]:
    if entry := find_entry(journal, entry_id):
        for thread in threads_of(newest_first(journal, entry.root)):
            if thread.entry.id == entry_id:
                return thread
    raise Refusal("gone")


def find_roll(journal: Journal, entry_id: str) -> Thread[Roll]:
    if is_roll(thread := find_thread(journal, entry_id)):
        return thread
    raise Refusal("gone")


def versions_of(journal: Journal, roll: Roll) -> list[Thread[Roll]]:
    """The roll as it was first made and each correction of it, undone or not. Oldest first."""
    while roll.corrects and isinstance(older := find_entry(journal, roll.corrects), Roll):
        if older.time > roll.time or older.corrects == roll.id:
            break  # only a backup that was edited can run in a circle
        roll = older
    found, ids = [], [roll.id]
    for roll_id in ids:
        found.append(find_roll(journal, roll_id))
        for one in newest_first(journal, roll_id):
            if one.id == roll_id:
                break
            if isinstance(one, Roll) and one.corrects == roll_id and one.id not in ids:
                ids.append(one.id)
    return sorted(found, key=lambda thread: thread.entry.time)


def latest_rolls(
    journal: Journal, wanted: Callable[[Roll], bool] = lambda roll: True
) -> list[Thread[Roll]]:
    """The newest wanted roll, or all the rolls of its group, in the order that they were made."""
    for thread in filter(is_roll, islice(threads(journal), ROWS_SEARCHED)):
        if wanted(thread.entry) and not _has_given_way(thread):
            return group_of(journal, thread.entry.group) if thread.entry.group else [thread]
    return []


def group_of(journal: Journal, group: str) -> list[Thread[Roll]]:
    """Its rolls in the order that they were made. A correction replaces what it corrects."""
    members = []
    for entry in newest_first(journal, group):
        if isinstance(entry, Roll) and entry.group == group:
            members.append(find_roll(journal, entry.id))
        if entry.id == group:
            break
    return [thread for thread in reversed(members) if not _has_given_way(thread)]


def _has_given_way(thread: Thread[Roll]) -> bool:
    """Whether another version of the roll stands in its place."""
    return bool(thread.undone and thread.undone.reason in ("corrected", "reverted"))
