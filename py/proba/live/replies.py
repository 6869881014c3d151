"""Replies: what this phone says of the requests that it has had, and hears of its own.

A reply travels as the Answer that the asking phone will write, with the request's id in `answers`,
and the entry that asked in `about`.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import get_args
from zlib import crc32

from proba import registry
from proba.campaign.journal.changes import Participant
from proba.campaign.journal.entries import Answer, AnswerState, Wound
from proba.campaign.journal.thread import is_roll
from proba.campaign.requests.outgoing import is_news
from proba.campaign.requests.request import Request, action_in
from proba.core.character import OWN
from proba.core.check import Check
from proba.core.dice import Faces
from proba.core.errors import InvalidCheck
from proba.core.result import MAIN, OPEN, Result
from proba.live.books import Answered, Asked, Books
from proba.live.public import as_shown
from proba.live.snapshot import TOTAL, Snapshot

# The one reason for an outcome that is not the dice's.
_PAID = "rule.paid"
_rank = get_args(AnswerState).index


def reply(
    request_id: str, game: str, done: Answered, *, is_void: bool, is_hosts: bool
) -> Answer | None:
    """None while there is nothing to say. `is_void`: the request no longer asks for anything."""
    threads, thread = (*done.answers, *done.declines), done.answer
    if not (threads or is_void):
        return None
    state: AnswerState = "declined" if done.is_declined else "void" if is_void else "waiting"
    changed = max((thread.last_time for thread in threads), default=0)
    about = action_in(request_id), (done.asker or request_id,)
    said = Answer(request_id, changed, game, *about, state, changed=changed, answers=request_id)
    if thread is None:
        return said
    said = replace(
        said,
        state="kept" if done.is_kept else "answered",
        made=thread.entry.as_of or thread.entry.time,
    )
    if not is_roll(thread):
        return replace(
            said, amount=thread.entry.amount if isinstance(thread.entry, Wound) else None
        )
    final, label = as_shown(thread.final(), is_hosts=is_hosts), thread.entry.at(OWN).label
    said = replace(said, check=final.check, result=final.result, own_dice=thread.thrown.own_dice)
    return replace(said, cast={OWN: Participant(label=label)} if label else {})


def news(
    books: Books, peers: Mapping[str, Snapshot], speakers: Mapping[str, str]
) -> Iterator[tuple[str, Answer]]:
    """Replies to this phone's requests that its journal lacks, each with the entry that asked.

    `speakers` has, for each character who is at the table now, the one phone that answers for it.
    """
    best: dict[str, Answer] = {}
    # One who is no longer at the table may have been on two phones.
    for phone, answer in ((key, said) for key in peers for said in peers[key].replies):
        asked = books.asked(answer.answers)
        if not asked or speakers.get(asked.request.to, phone) != phone:
            continue
        if answer.answers not in best or _rank(answer.state) > _rank(best[answer.answers].state):
            best[answer.answers] = answer
    for answer in best.values():
        if (asked := books.asked(answer.answers)) and (checked := _if_new(asked, answer)):
            yield asked.entry.id, checked


def receipt(said: Answer) -> str:
    """What the asker says back, so that the reply need not be repeated for ever."""
    return f"{crc32(ascii((said.answers, said.state, said.changed)).encode()):08x}"


def receipts(books: Books, peers: Iterable[Snapshot]) -> Iterator[str]:
    """For the replies to this phone's requests that have nothing more to tell it."""
    for answer in (other for snapshot in peers for other in snapshot.replies):
        if (asked := books.asked(answer.answers)) and not _if_new(asked, answer):
            yield receipt(answer)


def _if_new(asked: Asked, said: Answer) -> Answer | None:
    known = asked.thread.answer_to(asked.entry)
    if said.state == "declined" and asked.entry.id not in said.about:
        return None  # the same has been asked again since
    if known and said.changed and (known.changed, known.state) == (said.changed, said.state):
        return None  # as most are, and checking one is slow
    checked = _checked(asked.request, said)
    return checked if is_news(known, checked) else None


def _checked(request: Request, said: Answer) -> Answer:
    """It goes in the journal, so it may have only what an Answer has, and a result by the rules."""
    bare = Answer(
        said.id, said.time, request.game, said.parent, (), said.state, changed=said.changed
    )
    if said.state not in ("answered", "kept"):
        return bare
    bare = replace(bare, made=said.made)
    if request.kind == "damage":
        return replace(bare, amount=said.amount)
    check, label, wanted = said.check, said.at(OWN).label, (request.game, request.kind == "attack")
    is_fitting = check and (check.game, check.is_defence) == wanted
    if not (check and said.result and is_fitting and (result := _verdict(check, said.result))):
        return bare
    cast = {OWN: Participant(label=label)} if label else {}
    return replace(bare, check=check, result=result, own_dice=said.own_dice, cast=cast)


def _verdict(check: Check, result: Result) -> Result | None:
    if check.is_defence and result.outcome == OPEN:
        return None
    if [name for name, _ in result.lines] == [TOTAL]:  # the GM's, which has no sum to judge
        own = (tally._replace(reasons=()) for tally in result.tallies if tally.name == MAIN)
        return Result(result.outcome, tuple(islice(own, 1))) if check.is_defence else None
    judged = _judged(check, result.dice)
    if judged and _PAID in result.reasons:
        return replace(judged, outcome=result.outcome, reasons=(_PAID,), effects=())
    return judged


@lru_cache(maxsize=200)
def _judged(check: Check, dice: Faces) -> Result | None:
    try:
        return registry.game(check.game).resolve(check, dice)
    except InvalidCheck:
        return None
