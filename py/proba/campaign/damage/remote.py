"""Damage, healing and gifts that are sent to another phone, or taken from one."""

from collections.abc import Sequence
from dataclasses import replace

from proba.campaign.characters.opponent import Opponent
from proba.campaign.characters.rest import filling, restorable
from proba.campaign.journal.changes import Change, FieldChange, Participant
from proba.campaign.journal.entries import Aid, AidKind, Entry, Stamp, Wound
from proba.campaign.journal.fields import sheet_differences
from proba.campaign.journal.ledger import Recorded, record
from proba.campaign.requests.answers import answers_in, refuse_second_answer
from proba.campaign.requests.incoming import answer_to
from proba.campaign.requests.request import Request, action_in
from proba.campaign.state import Campaign
from proba.campaign.undo.commands import undo_of
from proba.core.character import OWN, RIVAL, TEMPORARY, Character, Trait
from proba.core.names import plain


def stopped_by_protection(taker: Character | None, request: Request) -> int:
    return min(taker.protection or 0, request.damage) if taker and request.is_protected else 0


def take_damage(
    campaign: Campaign,
    stamp: Stamp,
    request: Request,
    amount: int | None,
    instead_of: Request | None,
) -> Recorded:
    """With no `amount`, it is what gets past their Protection."""
    taker = campaign.character(request.to)
    if request.aid:
        return _take_aid(campaign, stamp, request, request.aid, taker)
    stopped = stopped_by_protection(taker, request)
    if amount is None or amount == request.damage - stopped:
        amount = request.damage - stopped
    else:
        stopped = 0
    cast = {OWN: Participant.of(taker)} | (
        {RIVAL: request.attacker} if request.attacker.name else {}
    )
    changes = Opponent(taker).wounds(amount)
    wound = Wound(
        *stamp, taker.game, amount, stopped, cast=cast, changes=changes, answers=request.id
    )
    entries: list[Entry] = [replace(wound, follows=_earlier_answer(campaign, request))]
    if instead_of:
        old = answer_to(campaign, instead_of)
        corrected = replace(entries[0], as_of=old.entry.as_of or old.entry.time)
        entries = [undo_of(old, stamp.nth(1), "corrected"), corrected]
    recorded = record(campaign, *entries)
    refuse_second_answer(recorded.campaign, recorded.entries[-1])
    return recorded


def _earlier_answer(campaign: Campaign, damage: Request) -> str:
    """The id of the defence that let it through, or of the same damage as it was taken before."""
    threads = list(answers_in(campaign.journal, action_in(damage.id)))
    defences = (
        thread for thread in threads if thread.entry.answers == damage.after and not thread.undone
    )
    wounds = (thread for thread in threads if thread.entry.answers.startswith(f"{damage.series}~"))
    return next((thread.entry.id for thread in (*defences, *wounds)), "")


def send_damage(campaign: Campaign, stamp: Stamp, taker: Character, amount: int) -> Recorded:
    return record(campaign, Wound(*stamp, taker.game, amount, cast={OWN: Participant.of(taker)}))


def send_aid(
    campaign: Campaign, stamp: Stamp, taker: Character, what: AidKind, amount: int
) -> Recorded:
    return record(
        campaign, Aid(*stamp, taker.game, amount, what=what, cast={OWN: Participant.of(taker)})
    )


def give(
    campaign: Campaign, stamp: Stamp, takers: Sequence[Character], item: str, amount: int
) -> Recorded:
    gifts = (
        Aid(
            *stamp.nth(at),
            who.game,
            amount,
            what="gift",
            item=item,
            cast={OWN: Participant.of(who)},
        )
        for at, who in enumerate(takers)
    )
    return record(campaign, *gifts)


def _gift(taker: Character, item: str, new_id: str) -> tuple[str, tuple[FieldChange, ...]]:
    """The counter of that name, and the edit that adds it as gear if they have none."""
    for counter in taker.counters:
        if plain(counter.name) == plain(item):
            return counter.id, ()
    new = Trait(new_id, item.strip() or "?", {"most": None}, is_gear=True)
    return new_id, tuple(sheet_differences(taker, taker._replace(counters=(*taker.counters, new))))


def _take_aid(
    campaign: Campaign, stamp: Stamp, request: Request, what: AidKind, taker: Character
) -> Recorded:
    edits: tuple[FieldChange, ...] = ()
    if what == "gift":
        pool, edits = _gift(taker, request.item, stamp.id)
        changes: tuple[Change, ...] = (Change.of(taker, pool, request.damage),)
    elif what == "rest":
        changes = tuple(filling(taker, pool) for pool in restorable(taker))
    else:
        pool = TEMPORARY if what == "temporary" else taker.damage_counter or ""
        changes = (Change.of(taker, pool, request.damage),) if taker.takes_damage else ()
    cast = {OWN: Participant.of(taker)}
    aid = Aid(
        *stamp,
        taker.game,
        request.damage,
        what=what,
        cast=cast,
        item=request.item,
        changes=changes,
        edits=edits,
        answers=request.id,
    )
    recorded = record(campaign, replace(aid, follows=_earlier_answer(campaign, request)))
    refuse_second_answer(recorded.campaign, aid)
    return recorded
