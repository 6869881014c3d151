"""This phone's answers to other phones' requests, as the journal has them."""

from collections.abc import Iterator

from proba.table.entries import Entry
from proba.table.journal import Journal, newest_first
from proba.table.lookup import find_thread, part_about
from proba.table.refusal import Refusal
from proba.table.requests import action_in
from proba.table.state import Table
from proba.table.thread import Thread


def answers_in(journal: Journal, action: str) -> Iterator[Thread[Entry]]:
    """This phone's answers to the requests of one action, undone or not. Newest first."""
    for entry in newest_first(part_about(journal, action), action):
        if entry.answers and action_in(entry.answers) == action:
            yield find_thread(part_about(journal, action, entry.id), entry.id)


def standing_answers(table: Table, request_id: str) -> list[Thread[Entry]]:
    """The answers to that request's whole action."""
    found = answers_in(table.journal, action_in(request_id))
    return [thread for thread in found if not thread.undone]


def refuse_second_answer(table: Table, entry: Entry) -> None:
    """After the entry has been written, or brought back. Another tab may have been first."""
    standing = standing_answers(table, entry.answers)
    if [one.entry.answers for one in standing].count(entry.answers) > 1:
        raise Refusal("answered")
