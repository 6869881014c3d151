"""Judging a roll and its follow-ups again, each with the dice that it had."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from typing import Any

from proba import registry
from proba.campaign.journal.changes import FieldChange, Participant
from proba.campaign.journal.entries import Entry, FollowUp, Note, Roll, Stamp
from proba.campaign.journal.fields import scene_change, value_of
from proba.campaign.journal.ledger import Recorded, pools_of, record
from proba.campaign.journal.lookup import find_roll, versions_of
from proba.campaign.journal.thread import Thread
from proba.campaign.refusal import Refusal
from proba.campaign.rolls.checks import Attempt
from proba.campaign.rolls.follow_ups import Taking, last_taken, open_offers, with_formulas
from proba.campaign.state import Campaign
from proba.campaign.statistics.summary import throws_of
from proba.campaign.undo.commands import undo_of
from proba.core.character import OWN, RIVAL, TARGET, TEMPORARY, Character, Pick, Trait
from proba.core.dice import Faces, accept_faces
from proba.core.offers import GIVE, Offer, shared_kind

# Gives faces for dice that were never thrown.
_Throw = Callable[[tuple[int, ...]], Faces]


def sheets_at(campaign: Campaign, roll: Roll) -> Campaign:
    """The campaign with each attribute that the roll tested at the level that it had then."""
    for who in roll.cast.values():
        campaign = _at_level(campaign, who.individual, who.attribute or "", who.level)
    return campaign


def _at_level(
    campaign: Campaign, character_id: str | None, key: str, level: int | None
) -> Campaign:
    character = campaign.find(character_id)
    pool = pools_of(character).get(key) if character else None
    if not (character and pool and level is not None):
        return campaign
    held = character.points.get(key, 0) + level - pool.amount
    return campaign.with_character(character._replace(points={**character.points, key: held}))


def missing_dice(campaign: Campaign, roll_id: str, attempt: Attempt) -> tuple[int, ...]:
    """The dice that the corrected check and its follow-ups need, and do not have."""
    missing: list[int] = []

    def note(dice: tuple[int, ...]) -> Faces:
        missing.extend(dice)
        return (1,) * len(dice)  # no offer's dice depend on the faces that are added

    thread = with_formulas(find_roll(campaign.journal, roll_id))
    list(
        _judged(
            campaign,
            Stamp("", 0),
            thread,
            _with_absent(campaign, thread.entry, attempt),
            note,
            False,
        )
    )
    return tuple(missing)


def correct(
    campaign: Campaign,
    stamp: Stamp,
    entry_id: str,
    attempt: Attempt,
    extra: Faces,
    own_dice: bool = False,
    lasting: Sequence[FieldChange] = (),
) -> Recorded:
    """Undo a roll and judge its dice by another check. `extra` are the faces that it lacks.

    `lasting` is what the correction also changes of the scene and the sheets.
    """
    thread = with_formulas(find_roll(campaign.journal, entry_id))
    undoing = undo_of(thread, stamp.nth(0), "corrected")
    if thread.entry.game != attempt.check.game or thread.entry.asks:
        raise Refusal("gone")
    attempt = _with_absent(campaign, thread.entry, attempt)
    _refuse_added_points(thread.entry, attempt)
    _refuse_swapped_dice(thread.entry, attempt)
    rest = iter(accept_faces(extra, missing_dice(campaign, entry_id, attempt)))

    def throw(dice: tuple[int, ...]) -> Faces:
        return tuple(islice(rest, len(dice)))

    entries: list[Entry] = [undoing]
    for old, new in _judged(campaign, stamp, thread, attempt, throw, own_dice):
        entries.append(replace(new, as_of=_first_made(campaign, thread.entry, old)))
        if thread.answer_to(old):
            from proba.campaign.requests.outgoing import carried_answer

            entries += filter(
                None, [carried_answer(campaign, thread, old, Thread(entries[1]), new)]
            )
        if note := Thread(old, thread.later).note:
            noted = stamp.nth(100 + len(entries))
            entries.append(Note(*noted, new.game, stamp.id, (new.id,), note))
    # Undoing an earlier correction would take back what that one changed of the scene.
    kept = (edit._replace(after=value_of(campaign, edit)) for edit in thread.entry.edits)
    edits = {(edit.part, edit.field, edit.who.individual): edit for edit in (*kept, *lasting)}
    entries[1] = replace(entries[1], edits=tuple(edits.values()))
    return record(campaign, *entries)


def _first_made(campaign: Campaign, roll: Roll, part: Entry) -> int:
    """When the roll or follow-up was. A correction of format 3 does not say so itself."""
    if part.as_of is None and roll.corrects and part.step == roll.step:
        return versions_of(campaign.journal, roll)[0].entry.time
    return part.counts_from


def amend(campaign: Campaign, stamp: Stamp, entry_id: str, flag: str) -> Recorded:
    """Turn on a flag of the scene that was forgotten, for that roll and from now on."""
    roll = find_roll(campaign.journal, entry_id).entry
    attempt = Attempt(replace(roll.check, **{flag: True}), roll.cast)
    lasting = [scene_change(campaign, roll.game, flag, True)]
    return correct(campaign, stamp, entry_id, attempt, (), lasting=lasting)


def _judged(
    campaign: Campaign,
    stamp: Stamp,
    thread: Thread[Roll],
    attempt: Attempt,
    throw: _Throw,
    own: bool,
) -> Iterator[tuple[Entry, Entry]]:
    """The roll, and each follow-up that is still on offer: as it was, and as it is now."""
    roll = _corrected(campaign, stamp, thread.entry, attempt, throw, own)
    yield thread.entry, roll
    new = Thread(roll)
    for number, old in enumerate(thread.follow_ups, 1):
        sheets = _before(sheets_at(campaign, thread.entry), old)
        # One that can be repeated has another number, if an earlier one has fallen away.
        offers = {name.partition("-")[0]: offer for name, offer in open_offers(sheets, new).items()}
        offer = offers.get(old.name.partition("-")[0])
        if offer and (answers := _answers(offer, old)) is not None:
            # An undone correction may have added dice to it.
            answered = offer.answered(answers)
            kept = last_taken(campaign.journal, thread, old.name, answered.formula)
            is_longer = kept and old.faces and kept.faces[: len(old.faces)] == old.faces
            is_same = old.formula == answered.formula and not is_longer
            taking = Taking(answered, old if is_same else kept)
            step = taking.entry(sheets, stamp.nth(number), new, throw(taking.dice), own)
            step = replace(step, is_unasked=old.is_unasked)
            if old.fight and old.at(OWN).individual == step.at(OWN).individual:
                step = replace(step, fight=old.fight_step)  # the same round is lost, no later one
            new = Thread(roll, (*new.later, step))
            yield old, step


def _before(campaign: Campaign, step: FollowUp) -> Campaign:
    """The campaign as the follow-up found it, with those who have been deleted since."""
    campaign = campaign._replace(characters=campaign.characters + campaign.deleted)
    for change in step.changes:
        if change.attribute is not None and change.left is not None:
            campaign = _at_level(campaign, change.individual, change.pool, change.left - change.by)
    if lost := step.fight_step:
        campaign = campaign.with_fight(step.game, lost.opposite.applied(campaign.fight(step.game)))
    if (who := step.at(TARGET)).is_remote:  # they may have gone down or left since
        from proba.campaign.characters.opponent import Opponent

        others = (
            character for character in campaign.remote.characters if character.id != who.individual
        )
        everyone = (Opponent.named(who.individual or "", step.game, who.name).sheet, *others)
        mark = (
            campaign.remote.mark or step.audience
        )  # the damage stays, although the table has ended
        return campaign._replace(remote=campaign.remote._replace(mark=mark, characters=everyone))
    taker = campaign.find(step.at(TARGET).character)
    return campaign.with_character(_as_struck(taker, step)) if taker else campaign


def _as_struck(taker: Character, step: FollowUp) -> Character:
    """With the Protection, counter and copies that they had, as far as the wound shows them."""
    taker = taker._replace(copies=max(taker.copies, step.at(TARGET).copy))
    lines = dict(step.result.lines)
    stopped, is_ignored = -lines.get("protection", 0), bool(step.result.reasons)
    if shared_kind(step.name) == GIVE and not is_ignored:
        is_all = stopped == lines["damage"]
        taker = taker._replace(
            protection=max(stopped, taker.protection or 0) if is_all else stopped
        )
    absorbed = sum(-wound.step for wound in step.changes if wound.pool == TEMPORARY)
    left = sum(wound.left or 0 for wound in step.changes if wound.pool == TEMPORARY)
    struck = taker.copy(step.at(TARGET).copy) if taker.copies > 1 else taker
    if struck.points.get(TEMPORARY, 0) != absorbed + left:
        struck = struck._replace(points={**struck.points, TEMPORARY: absorbed + left})
        taker = taker.with_copy(struck) if struck.number else struck
    for wound in (change for change in step.changes if change.pool != TEMPORARY):
        if wound.pool not in pools_of(taker):
            taker = taker._replace(counters=(Trait(wound.pool, "", {"most": None}),))
        taker = taker._replace(damage_counter=wound.pool)
    return taker


def _corrected(
    campaign: Campaign, stamp: Stamp, roll: Roll, attempt: Attempt, throw: _Throw, own_dice: bool
) -> Roll:
    # Unused dice are kept, so that correcting twice is no way to get new ones.
    versions = (thread.entry for thread in versions_of(campaign.journal, roll))
    source = max((roll, *versions), key=lambda roll: sum(map(len, throws_of(roll))))
    wanted = (throw.dice for throw in registry.game(roll.game).plan(attempt.check).throws)
    faces: Faces = ()
    throws, has_added = [], False
    for dice, kept in zip_longest(wanted, throws_of(source), fillvalue=()):
        has_added |= len(dice) > len(kept)
        throws.append((*kept, *throw(dice[len(kept) :])))
        faces += throws[-1][: len(dice)]
    attempt = attempt._replace(
        cast={k: _as_then(who, roll.at(k)) for k, who in attempt.cast.items()}
    )
    if OWN not in attempt.cast and roll.at(OWN).label and not roll.at(OWN).character:
        attempt = attempt._replace(cast={**attempt.cast, OWN: roll.at(OWN)})
    corrected = replace(
        attempt.entry(stamp, faces, source.own_dice or (own_dice and has_added)),
        corrects=roll.id,
        throws=tuple(throws),
        dice_from=None if source is roll else source.id,
        added_by_app=source.own_dice and has_added and not own_dice,
        group=roll.group,
        fight=roll.fight_step,
        round=roll.round,
        keeps_turn=roll.keeps_turn,
        audience=roll.audience,
        answers=attempt.answers or roll.answers,
    )
    if roll.game not in campaign.fights:
        return corrected
    from proba.campaign.fight.attacks import with_new_target

    return with_new_target(campaign, roll, corrected)


def _as_then(who: Participant, was: Participant) -> Participant:
    """With the same pick, the label, damage and cost stay: they may have been a saved check's."""
    if who.pick != was.pick:
        return who
    who = who._replace(cost=was.cost, paid_from=was.paid_from)
    return who._replace(label=was.label or who.label, damage=was.damage or who.damage)


def _answers(offer: Offer, step: FollowUp) -> dict[str, Any] | None:
    """What the player answered to the offer's questions, as far as the follow-up shows."""
    if offer.recall:
        return offer.recall(step.result, step.at(TARGET).individual)
    known = {name: value for effect in step.result.effects for name, value in effect.numbers}
    known = {name: known[shown] for name, shown in offer.shown_as.items() if shown in known}
    known |= vars(step.check) if step.check else {}
    return {name: known[name] for name in offer.asks} if known.keys() >= {*offer.asks} else None


def _refuse_added_points(roll: Roll, attempt: Attempt) -> None:
    """Points are declared before the dice are seen, so a correction may only drop them."""
    sheet = registry.game(roll.game).sheet
    added: Counter[tuple[str, str | None, str]] = Counter()
    for sign, (check, cast) in ((+1, attempt[:2]), (-1, (roll.check, roll.cast))):
        for cost in sheet.declared(check):
            payer = cast.get(cost.role, Participant()).individual
            added[cost.field, payer, cost.pool] -= sign * cost.by
    for (_, _, pool), more in added.items():
        if more > 0 and pool in sheet.points:
            raise Refusal("adds_points", game=roll.game, pool=pool)


def _refuse_swapped_dice(roll: Roll, attempt: Attempt) -> None:
    game = registry.game(roll.game)
    for throw, faces in zip(game.plan(roll.check).throws, throws_of(roll), strict=False):
        roles = {game.sheet.thrower(check, throw.name) for check in (roll.check, attempt.check)}
        if faces and len(roles) > 1:
            raise Refusal("swaps_dice")


def _with_absent(campaign: Campaign, roll: Roll, attempt: Attempt) -> Attempt:
    """A deleted character or skill cannot be on the form, but the roll is still theirs."""
    game, cast = registry.game(roll.game), dict(attempt.cast)
    given = {name: value for name, value in vars(attempt.check).items() if value is not None}
    unused_fields = game.form.unused_fields(game.form.complete(game.form.from_check(given)))
    in_use = {
        OWN,
        *({RIVAL} - unused_fields),
        *(cost.role for cost in game.sheet.declared(attempt.check)),
    }
    for role in in_use & roll.cast.keys():
        was, now = roll.cast[role], cast.get(role)
        sheet = campaign.find(was.individual)
        is_gone = not sheet or (was.skill and not sheet.skill(was.pick))
        if is_gone and (not now or now.pick == Pick(character=was.individual)):
            cast[role] = was
    return attempt._replace(cast=cast)
