"""The commands that ask something of another phone, and that write down its answers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from proba import registry
from proba.campaign.journal.changes import Participant
from proba.campaign.journal.entries import REQUEST_ONLY, Answer, Asking, Entry, Roll, Stamp
from proba.campaign.journal.ledger import Recorded, record
from proba.campaign.journal.lookup import find_thread
from proba.campaign.journal.thread import Thread
from proba.campaign.requests.request import Request, is_asking, request_of
from proba.campaign.state import Campaign
from proba.core.character import OWN
from proba.core.check import Check
from proba.core.errors import InvalidCheck
from proba.core.result import OPEN, Result


def call(
    campaign: Campaign, stamp: Stamp, check: Check, asked: Sequence[Participant], asks: Asking
) -> Recorded:
    """One roll for each, as a group, so that one Undo withdraws the call."""
    rolls = (
        Roll(
            *(stamp.nth(number) if number else stamp),
            check.game,
            check,
            Result(OPEN),
            group=stamp.id if asked[1:] else None,
            asks=asks,
            cast={OWN: who},
        )
        for number, who in enumerate(asked)
    )
    return record(campaign, *rolls)


def hear(campaign: Campaign, time: int, entry_id: str, reply: Answer) -> Recorded:
    """Write another phone's reply to that entry's request, unless it is old news."""
    journal = tuple(item for part in reversed(campaign.journals) for item in part)
    thread = find_thread(journal, find_thread(journal, entry_id).entry.root)
    earlier = [
        entry for entry in thread.later if isinstance(entry, Answer) and entry_id in entry.about
    ]
    if not is_news(earlier[-1] if earlier else None, reply):
        return Recorded(campaign)
    stamp = Stamp(f"{entry_id}~{len(earlier)}", max(time, thread.last_time))
    answer = replace(reply, id=stamp.id, time=stamp.time, parent=thread.entry.id, about=(entry_id,))
    return record(
        campaign,
        replace(answer, game=thread.entry.game, answers="", audience=thread.entry.audience),
    )


def is_news(known: Answer | None, reply: Answer) -> bool:
    if known is None or known.state in ("waiting", "void"):
        return reply.state not in ("waiting", known and known.state)
    said = ("state", "check", "result", "own_dice", "amount", "cast")
    is_same = all(getattr(known, name) == getattr(reply, name) for name in said)
    # An older one is from a snapshot that was kept, or from a phone that never had the answer.
    return not is_same and reply.changed >= known.changed


def carried_answer(
    campaign: Campaign, before: Thread[Roll], old: Entry, after: Thread[Entry], new: Entry
) -> Answer | None:
    """Another phone's answer holds for a correction that asks it nothing new.

    Away from that table it cannot be asked again, so its defence is put against the new total.
    """
    answer = before.answer_to(old)
    if not (answer and is_asking(new)):
        return None
    is_away = old.audience.removesuffix(REQUEST_ONLY) != campaign.remote.mark
    if answer.state == "declined" and not is_away:  # that holds only for the entry that asked
        return None
    was = request_of(before, old)._replace(attacker=Participant())
    now = request_of(after, new)._replace(attacker=Participant())
    if was != now:
        if not (is_away and was.to == now.to):
            return None
        answer = _judged_here(answer, new) if isinstance(new, Roll) else _taken(answer, was)
    return answer and replace(
        answer, id=f"{new.id}~0", time=new.time, parent=new.root, about=(new.id,)
    )


def _judged_here(answer: Answer, attack: Roll) -> Answer | None:
    if not (answer.check and answer.result):
        return None
    with suppress(InvalidCheck):
        view = registry.view(attack.game)
        if check := view.against_defence(attack.check, answer.check, answer.result):
            outcome = registry.game(attack.game).resolve(check, attack.result.dice).outcome
            return replace(answer, result=replace(answer.result, outcome=outcome))
    return None


def _taken(answer: Answer, damage: Request) -> Answer:
    """What they took is what they took."""
    return replace(answer, amount=damage.damage if answer.amount is None else answer.amount)
