"""The command that puts a roll into the journal. It is given the faces."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from proba import registry
from proba.campaign.journal.changes import Participant
from proba.campaign.journal.chunks import newest_first
from proba.campaign.journal.entries import Asking, Roll, Stamp
from proba.campaign.journal.ledger import Recorded, changes_for, record
from proba.campaign.state import Campaign
from proba.core.character import OWN, RIVAL
from proba.core.check import Check
from proba.core.dice import Faces, accept_faces
from proba.core.result import OPEN, Result
from proba.core.sheet import Cost


class Attempt(NamedTuple):
    """A check, and who is in it."""

    check: Check
    cast: Mapping[str, Participant] = {}
    answers: str = ""  # the id of another phone's request

    @property
    def is_asked(self) -> bool:
        """Whether the roll is for another phone to make."""
        return OWN in self.cast and self.cast[OWN].is_remote

    @property
    def dice(self) -> tuple[int, ...]:
        return () if self.is_asked else registry.game(self.check.game).plan(self.check).dice

    def entry(self, stamp: Stamp, faces: Faces, own_dice: bool) -> Roll:
        check, cast, answers = self
        if self.is_asked:
            return Roll(*stamp, check.game, check, Result(OPEN), asks=Asking(), cast=cast)
        game = registry.game(check.game)
        result = game.resolve(check, faces)
        costs, own = game.sheet.declared(check), cast.get(OWN, Participant())
        if own.cost and own.paid_from and result.total is not None:
            costs.append(Cost(OWN, own.paid_from, -own.cost))
        changes = changes_for(costs + game.sheet.gained(check, result), cast)
        roll = Roll(*stamp, check.game, check, result, own_dice, cast=cast, changes=changes)
        return replace(roll, answers=answers) if answers else roll


def roll(
    campaign: Campaign,
    stamp: Stamp,
    attempts: Sequence[Attempt],
    faces: Faces,
    own_dice: bool = False,
    allow_overspend: bool = False,
    uses_turn: bool = True,
) -> Recorded:
    """Roll one attempt, or several as a group; they take the faces in turn.

    `allow_overspend` is for writing again a roll that the player has seen and another tab has
    overwritten. Such a roll is kept even if its points have been spent since. An attack `uses_turn`
    unless it only completes an earlier one.
    """
    recent = islice(newest_first(campaign.journal), 100)
    if allow_overspend and any(entry.id == stamp.id for entry in recent):
        return Recorded(campaign)
    rest = accept_faces(faces, [sides for attempt in attempts for sides in attempt.dice])
    entries = []
    for number, attempt in enumerate(attempts):
        own, rest = rest[: len(attempt.dice)], rest[len(attempt.dice) :]
        entry = attempt.entry(stamp.nth(number) if number else stamp, own, own_dice and bool(own))
        entries.append(replace(entry, group=stamp.id) if len(attempts) > 1 else entry)
    is_fight_on = entries[0].game in (*campaign.fights, *campaign.remote.turns)
    if uses_turn and is_fight_on and RIVAL in entries[0].cast:
        from proba.campaign.fight.attacks import in_fight

        entries[0] = in_fight(campaign, entries)
    recorded = record(campaign, *entries, allow_overspend=allow_overspend)
    if entries[0].answers:
        from proba.campaign.requests.answers import refuse_second_answer

        refuse_second_answer(recorded.campaign, recorded.entries[0])
    return recorded
