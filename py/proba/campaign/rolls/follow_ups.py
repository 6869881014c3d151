"""The offers that a roll leaves open, and the command that takes one."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from proba import registry
from proba.campaign.fight.state import FightChange
from proba.campaign.journal.changes import Change, Participant
from proba.campaign.journal.chunks import Journal
from proba.campaign.journal.entries import FollowUp, Roll, Stamp, Undo
from proba.campaign.journal.ledger import Recorded, changes_for, record, reversal
from proba.campaign.journal.lookup import find_roll, find_thread, versions_of
from proba.campaign.journal.thread import Thread
from proba.campaign.refusal import Refusal
from proba.campaign.state import OWN_TABLE, Campaign
from proba.core.character import OWN, RIVAL, TARGET, Character
from proba.core.dice import Faces, accept_faces
from proba.core.errors import InvalidCheck
from proba.core.fields import Whole
from proba.core.offers import GIVE, HIT_DAMAGE, Aftermath, AnsweredOffer, Offer, Step, shared_kind

if TYPE_CHECKING:
    from proba.core.roll_table import RollTable


class Taking(NamedTuple):
    """An offer that is being taken. It has the dice of `kept`, from before a correction or undo."""

    offer: AnsweredOffer
    kept: FollowUp | None = None

    @property
    def summed(self) -> int:
        """How many of these dice the player has given as a sum, in place of their faces."""
        (offer, kept), judge_total = self, self.offer.judge_total
        if not (kept and not kept.faces and judge_total and kept.result.lines):
            return 0
        count = offer.dice_in(kept.result) if offer.dice_in else len(offer.dice)
        total = kept.result.lines[0].value
        if count > len(offer.dice) or not Whole(count, sum(offer.dice[:count])).allows(total):
            return 0
        # Other reasons mean other dice, as when damage is no longer doubled.
        return count if judge_total(total).result.reasons == kept.result.reasons else 0

    @property
    def kept_faces(self) -> Faces:
        return self.kept.faces if self.kept else ()

    @property
    def dice(self) -> tuple[int, ...]:
        """Those that are still to be thrown."""
        return self.offer.dice[self.summed or len(self.kept_faces) :]

    @property
    def takes_total(self) -> bool:
        return bool(self.offer.judge_total) and not (self.kept_faces or self.summed)

    def entry(
        self,
        campaign: Campaign,
        stamp: Stamp,
        thread: Thread[Roll],
        thrown: Faces | int,
        own_dice: bool,
    ) -> FollowUp:
        (offer, kept), roll, total = self, thread.entry, thrown
        if kept and self.summed:
            total = kept.result.lines[0].value + sum(accept_faces(thrown, self.dice))
        faces: Faces = ()
        if isinstance(total, int) and offer.judge_total:
            Whole(len(offer.dice), sum(offer.dice)).accept("dice", total)
            step = offer.judge_total(total)
        else:
            faces = (*self.kept_faces, *accept_faces(thrown, self.dice))
            step = offer.judge(faces[: len(offer.dice)])
        is_reroll = step.stands and bool(offer.dice)
        was_own = bool(kept and kept.own_dice and (self.kept_faces or self.summed))
        # A reroll takes back whatever the first result gave.
        gains = [change for change in thread.final().changes if is_reroll and change.by > 0]
        cast = {role: who.names_only for role, who in roll.cast.items() if role in (OWN, RIVAL)}
        return FollowUp(
            *stamp,
            roll.game,
            roll.id,
            step.name,
            step.result,
            step.check,
            step.stands,
            was_own or (own_dice and bool(self.dice)),
            kept.id if kept else None,
            throws=(faces,) if is_reroll or self.kept_faces else (),
            added_by_app=was_own and bool(self.dice) and not own_dice,
            formula=offer.formula,
            words=step.words,
            cast=cast | ({TARGET: Participant.of(step.taker)} if step.taker else {}),
            changes=reversal(gains) + changes_for(step.costs, roll.cast) + _wounds(step),
            fight=_lost_tick(campaign, roll, step),
        )


def _wounds(step: Step) -> tuple[Change, ...]:
    if not step.taker:
        return ()
    from proba.campaign.characters.opponent import Opponent

    return Opponent(step.taker).wounds(step.result.total or 0)


def _lost_tick(campaign: Campaign, roll: Roll, step: Step) -> FightChange | None:
    if not (step.lost_minutes or step.loses_round):
        return None
    from proba.campaign.fight.turns import lineup

    before, who = campaign.fight(roll.game), roll.at(OWN).individual or ""
    used = roll.fight_step.after.of(who).acted_round if roll.fight_step else 0
    fight = before.losing(who, step.lost_minutes, used or lineup(campaign, roll.game).fight.round)
    return FightChange.between(before, fight) if fight != before else None


def _within_reach(campaign: Campaign, roll: Roll, role: str) -> list[Character]:
    from proba.campaign.damage.wounds import within_reach

    return within_reach(campaign, roll.game, roll.at(role))


def with_formulas(thread: Thread[Roll]) -> Thread[Roll]:
    """Damage that has been rolled keeps its formula, although the roll itself had none."""
    roll = thread.entry
    for step in thread.follow_ups:
        if shared_kind(step.name) == HIT_DAMAGE and not roll.at(step.role).damage:
            who = roll.at(step.role)._replace(damage=step.formula)
            roll = replace(roll, cast={**roll.cast, step.role: who})
    return thread._replace(entry=roll)


def _formula(who: Participant, sheet: Character | None) -> str:
    """A skill that had no damage at the roll may have been given one since."""
    skill = sheet and sheet.skill(who.pick)
    return who.damage or (skill.damage if skill else "")


def _sheet(campaign: Campaign, game: str, who: Participant) -> Character | None:
    if not (campaign.remote.mark or who.is_remote):
        return campaign.find(who.individual)
    from proba.campaign.characters.opponent import Opponent

    opponent = Opponent.find(campaign, game, who)
    return opponent.taker if opponent else None


def open_offers(campaign: Campaign, thread: Thread[Roll]) -> dict[str, Offer]:
    """The offers that can still be taken, by name."""
    roll, final, own = with_formulas(thread).entry, thread.final(), thread.entry.at(OWN)
    if thread.undone or roll.is_call:
        return {}
    sheets = {role: _sheet(campaign, roll.game, who) for role, who in roll.cast.items()}
    levels = [
        change.left
        for entry in (roll, *thread.follow_ups)
        for change in entry.changes
        if change.pool == own.attribute
    ]
    fight = campaign.fight(roll.game)
    own_table = campaign.settings.get(roll.game, {}).get(OWN_TABLE.name)
    after = Aftermath(
        final.check or roll.check,
        final.result,
        {step.name: step.result for step in thread.follow_ups},
        {role: character for role, character in sheets.items() if character},
        own.attribute,
        levels[-1] if levels else own.level,
        sum(max(change.by, 0) for change in final.changes),
        own.has_points,
        {role: text for role, who in roll.cast.items() if (text := _formula(who, sheets[role]))},
        {step.name: taker for step in thread.follow_ups if (taker := step.at(TARGET).individual)},
        partial(_within_reach, campaign, roll),
        partial(_read_own_table, own_table) if own_table else None,
        fight.order,
        bool(fight.torch),
        {step.name for step in thread.follow_ups if step.is_unasked and not step.own_dice},
    )
    offers = registry.game(roll.game).offers(after)
    return {offer.name: offer for offer in offers if _can_be_taken(campaign, roll, offer)}


def _read_own_table(text: str) -> "RollTable | None":
    from proba.paste.roll_table import read_table

    with suppress(InvalidCheck):  # only a backup that was edited has one, and its screen says why
        return read_table(text)
    return None


def _can_be_taken(campaign: Campaign, roll: Roll, offer: Offer) -> bool:
    """Damage cannot be sent to a table that this phone has left."""
    is_sent = offer.kind == GIVE and roll.at(roll.sides[1]).is_remote
    return not is_sent or bool(campaign.remote.mark)


def find_offer(
    campaign: Campaign, roll_id: str, version: str, name: str
) -> tuple[Thread[Roll], Offer]:
    """`version` is the thread's as the player saw it."""
    thread = find_roll(campaign.journal, roll_id)
    if thread.version == version and (offer := open_offers(campaign, thread).get(name)):
        return thread, offer
    raise Refusal("stale_offer")


def taking(journal: Journal, thread: Thread[Roll], name: str, offer: AnsweredOffer) -> Taking:
    return Taking(offer, last_taken(journal, thread, name, offer.formula))


def last_taken(journal: Journal, thread: Thread[Roll], name: str, formula: str) -> FollowUp | None:
    """That follow-up as it was before a correction or an undo, if it had that formula.

    The player's own dice are dropped with their step, since they may have been tapped wrong.
    """
    if not (thread.entry.corrects or any(isinstance(entry, Undo) for entry in thread.later)):
        return None
    taken = [
        (entry, version.undo_of(entry))
        for version in versions_of(journal, thread.entry)
        for entry in version.later
        if isinstance(entry, FollowUp) and (entry.name, entry.formula) == (name, formula)
    ]
    step, undo = max(reversed(taken), key=lambda pair: pair[0].time, default=(None, None))
    return None if step and step.own_dice and undo and step.root not in undo.about else step


def take_offer(
    campaign: Campaign,
    stamp: Stamp,
    roll_id: str,
    version: str,
    name: str,
    answers: Mapping[str, Any],
    thrown: Faces | int,
    own_dice: bool = False,
) -> Recorded:
    """`thrown` is the faces that it lacks, or their sum where the offer takes that."""
    thread, offer = find_offer(campaign, roll_id, version, name)
    taken = taking(campaign.journal, thread, name, offer.answered(answers))
    step = replace(
        taken.entry(campaign, stamp, thread, thrown, own_dice), is_unasked=offer.is_automatic
    )
    if not (offer.reroll and thread.follow_ups):
        return record(campaign, step)
    from proba.campaign.undo.commands import undo_of

    # The damage that the first result did by itself is taken back. Its dice are kept for a new hit.
    damage = find_thread(campaign.journal, thread.follow_ups[0].id)
    return record(campaign, undo_of(damage, stamp.nth(0), "corrected"), step)
