"""Commands that put a roll, or a follow-up of one, into the journal. They are given the faces."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from proba import registry
from proba.core.character import OWN, RIVAL
from proba.core.check import Check
from proba.core.dice import Faces, accept_faces
from proba.core.fields import Whole
from proba.core.offers import Aftermath, Offer
from proba.table.entries import FollowUp, Participant, Roll, Stamp
from proba.table.journal import newest_first
from proba.table.ledger import Recorded, changes_for, record, reversal
from proba.table.refusal import Refusal
from proba.table.state import Table
from proba.table.threads import Thread, find_roll


class Attempt(NamedTuple):
    """A check, and who is in it."""

    check: Check
    cast: Mapping[str, Participant] = {}

    @property
    def dice(self) -> tuple[int, ...]:
        return registry.game(self.check.game).plan(self.check).dice

    def entry(self, stamp: Stamp, faces: Faces, own_dice: bool) -> Roll:
        check, cast = self
        game = registry.game(check.game)
        result = game.resolve(check, faces)
        changes = changes_for(game.sheet.declared(check) + game.sheet.gained(check, result), cast)
        return Roll(*stamp, check.game, check, result, own_dice, cast=cast, changes=changes)


def roll(
    table: Table,
    stamp: Stamp,
    attempts: Sequence[Attempt],
    faces: Faces,
    own_dice: bool = False,
    allow_overspend: bool = False,
) -> Recorded:
    """Roll one attempt, or several as a group; they take the faces in turn.

    `allow_overspend` is for writing again a roll that the player has seen and another tab has
    overwritten. Such a roll is kept even if its points have been spent since.
    """
    recent = islice(newest_first(table.journal), 100)
    if allow_overspend and any(entry.id == stamp.id for entry in recent):
        return Recorded(table)
    rest = accept_faces(faces, [sides for attempt in attempts for sides in attempt.dice])
    entries = []
    for number, attempt in enumerate(attempts):
        own, rest = rest[: len(attempt.dice)], rest[len(attempt.dice) :]
        entry = attempt.entry(stamp.nth(number) if number else stamp, own, own_dice and bool(own))
        entries.append(replace(entry, group=stamp.id) if len(attempts) > 1 else entry)
    return record(table, *entries, allow_overspend=allow_overspend)


def open_offers(table: Table, thread: Thread[Roll]) -> dict[str, Offer]:
    """The offers that can still be taken, by name."""
    roll, final, own = thread.entry, thread.final(), thread.entry.at(OWN)
    if thread.undone:
        return {}
    seated = {seat: table.find(who.character) for seat, who in roll.cast.items()}
    levels = [
        change.left
        for entry in (roll, *thread.follow_ups)
        for change in entry.changes
        if change.pool == own.attribute
    ]
    after = Aftermath(
        final.check or roll.check,
        final.result,
        {one.name: one.result for one in thread.follow_ups},
        {seat: character for seat, character in seated.items() if character},
        own.attribute,
        levels[-1] if levels else own.level,
    )
    return {offer.name: offer for offer in registry.game(roll.game).offers(after)}


def find_offer(table: Table, roll_id: str, version: str, name: str) -> tuple[Thread[Roll], Offer]:
    """`version` is the thread's as the player saw it."""
    thread = find_roll(table.journal, roll_id)
    if thread.version == version and (offer := open_offers(table, thread).get(name)):
        return thread, offer
    raise Refusal("stale_offer")


def take_offer(
    table: Table,
    stamp: Stamp,
    roll_id: str,
    version: str,
    name: str,
    answers: Mapping[str, Any],
    thrown: Faces | int,
    own_dice: bool = False,
    corrects: str | None = None,
) -> Recorded:
    """`thrown` is the faces, or their sum where the offer takes that."""
    thread, offer = find_offer(table, roll_id, version, name)
    roll, answered = thread.entry, offer.answered(answers)
    if isinstance(thrown, int) and answered.judge_total:
        Whole(len(answered.dice), sum(answered.dice)).accept("dice", thrown)
        step = answered.judge_total(thrown)
    else:
        step = answered.judge(accept_faces(thrown, answered.dice))
    is_reroll = step.stands and bool(answered.dice)
    # A reroll takes back whatever the first result gave.
    gains = [change for change in thread.final().changes if is_reroll and change.by > 0]
    entry = FollowUp(
        *stamp,
        roll.game,
        roll.id,
        step.name,
        step.result,
        step.check,
        step.stands,
        own_dice and bool(answered.dice),
        corrects,
        throws=(step.result.dice,) if is_reroll else (),
        cast={seat: who.names_only for seat, who in roll.cast.items() if seat in (OWN, RIVAL)},
        changes=reversal(gains) + changes_for(step.costs, roll.cast),
    )
    return record(table, entry)
