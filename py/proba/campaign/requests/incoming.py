"""The commands that answer another phone's request, and what the journal says of one."""

from collections.abc import Iterator
from dataclasses import replace

from proba import registry
from proba.campaign.journal.chunks import Journal, newest_first
from proba.campaign.journal.entries import Decline, Entry, Roll, Stamp
from proba.campaign.journal.ledger import Recorded, record
from proba.campaign.journal.lookup import find_thread, part_about
from proba.campaign.journal.thread import Thread
from proba.campaign.refusal import Refusal
from proba.campaign.requests.answers import standing_answers
from proba.campaign.requests.request import Request, action_in
from proba.campaign.rolls.checks import Attempt
from proba.campaign.state import Campaign
from proba.core.character import RIVAL


def declines_in(journal: Journal, request_id: str, asker: str) -> Iterator[Thread[Entry]]:
    """Of the request, or of taking back its answer. Newest first."""
    keys = action_in(request_id), asker or request_id
    for entry in newest_first(part_about(journal, *keys), *keys):
        if isinstance(entry, Decline) and (
            request_id in (entry.request, entry.keeps) or (asker and entry.asker == asker)
        ):
            yield find_thread(part_about(journal, *keys, entry.id), entry.id)


def answer_to(campaign: Campaign, request: Request) -> Thread[Entry]:
    for thread in standing_answers(campaign, request.id):
        if thread.entry.answers == request.id:
            return thread
    raise Refusal("answer_gone")


def decline(
    campaign: Campaign, stamp: Stamp, asked: Request | None, taken: Request | None
) -> Recorded:
    """Turn down what is `asked`, and keep the answer to the withdrawn request that was `taken`."""
    request = asked or taken
    assert request
    entry = Decline(*stamp, request.game, keeps=taken.id if taken else "")
    return record(campaign, replace(entry, asker=asked.entry, request=asked.id) if asked else entry)


def defence_again(campaign: Campaign, old: Request, new: Request) -> tuple[Roll, Attempt]:
    """The defence against an attack, and the same against its correction."""
    roll, model = answer_to(campaign, old).entry, registry.game(new.game).form
    if not isinstance(roll, Roll):
        raise Refusal("gone")
    own = {name: value for name, value in roll.check.to_dict().items() if name not in old.fields}
    check = model.build(model.complete(model.from_check({**own, **new.fields})))
    return roll, Attempt(check, {**roll.cast, RIVAL: new.attacker}, new.id)
