"""This phone's answers to other phones' requests, as the journal has them."""

from collections.abc import Iterator

from proba.campaign.journal.chunks import Journal, newest_first
from proba.campaign.journal.entries import Entry
from proba.campaign.journal.lookup import find_thread, part_about
from proba.campaign.journal.thread import Thread
from proba.campaign.refusal import Refusal
from proba.campaign.requests.request import action_in
from proba.campaign.state import Campaign


def answers_in(journal: Journal, action: str) -> Iterator[Thread[Entry]]:
    """This phone's answers to the requests of one action, undone or not. Newest first."""
    for entry in newest_first(part_about(journal, action), action):
        if entry.answers and action_in(entry.answers) == action:
            yield find_thread(part_about(journal, action, entry.id), entry.id)


def standing_answers(campaign: Campaign, request_id: str) -> list[Thread[Entry]]:
    """The answers to that request's whole action."""
    found = answers_in(campaign.journal, action_in(request_id))
    return [thread for thread in found if not thread.undone]


def refuse_second_answer(campaign: Campaign, entry: Entry) -> None:
    """After the entry has been written, or brought back. Another tab may have been first."""
    standing = standing_answers(campaign, entry.answers)
    if [thread.entry.answers for thread in standing].count(entry.answers) > 1:
        raise Refusal("answered")
