"""What an attack does to its fight: it uses the attacker's turn, and shows one who was hidden."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from proba import registry
from proba.campaign.fight.state import FightChange
from proba.campaign.fight.turns import lineup
from proba.campaign.journal.actions import actions_of
from proba.campaign.journal.chunks import newest_first
from proba.campaign.journal.entries import Entry, Roll, Undo
from proba.campaign.journal.thread import is_roll
from proba.campaign.state import Campaign
from proba.core.character import RIVAL

_ENTRIES_SEARCHED = 100


class TurnEnd(NamedTuple):
    """A player's attack on their own phone, as the GM's phone and the others count it."""

    action: str  # the id of its first entry
    redone: int  # how many times
    game: str
    who: str
    round: str  # its key
    stands: bool


def attacker_of(roll: Roll) -> str | None:
    return roll.at(roll.sides[0]).individual if RIVAL in roll.cast and not roll.answers else None


def in_fight(campaign: Campaign, rolls: Sequence[Roll]) -> Roll:
    """The first of those rolls, with what they all do to the fight."""
    first, attackers = rolls[0], [*filter(None, map(attacker_of, rolls))]
    if campaign.remote.is_guest:
        turn = campaign.remote.turns.get(first.game)
        if not (turn and turn.waiting and attackers == [turn.waiting[0]]):
            return first
        return replace(first, round=turn.key, keeps_turn=_keeps_turn(campaign, first, turn.key))
    now = lineup(campaign, first.game)
    fight = stored = campaign.fight(first.game)
    if now.fight.turn in attackers:
        if _keeps_turn(campaign, first, now.fight.round_key):
            first = replace(first, round=now.fight.round_key, keeps_turn=True)
        else:
            fight = now.fight.having_acted(who for who in attackers if who in now.waiting)
    for who in (who for who in attackers if stored.of(who).is_hidden):
        # It is their turn of this round, which must not fall back to one that they have missed.
        fight = fight._replace(round=now.fight.round).with_combatant(who, is_hidden=False)
        fight = fight.having_acted([who])
    return replace(first, fight=FightChange.between(stored, fight)) if fight != stored else first


def with_new_target(campaign: Campaign, old: Roll, corrected: Roll) -> Roll:
    """The attacker's next attack is on the corrected target, unless they have chosen another."""
    fight, who = campaign.fight(old.game), attacker_of(old)
    was, target = (roll.at(roll.sides[1]).individual for roll in (old, corrected))
    is_same_attack = who == attacker_of(corrected) and fight.of(who).target == was
    if not (who and is_same_attack and target != was and target in fight.order):
        return corrected
    before, after = corrected.fight or FightChange()
    before = before.with_combatant(who, target=before.of(who).target or was)
    return replace(corrected, fight=FightChange(before, after.with_combatant(who, target=target)))


def _keeps_turn(campaign: Campaign, roll: Roll, round_key: str) -> bool:
    """Whether it declares more further actions than they have made in this turn."""
    key = registry.game(roll.game).form.further_actions
    if not (key and (further := getattr(roll.check, key))):
        return False
    recent = actions_of(islice(newest_first(campaign.journal), _ENTRIES_SEARCHED))
    earlier = (action.main.entry for action in recent if not action.main.undone)
    made = [
        entry
        for entry in earlier
        if isinstance(entry, Roll)
        and (entry.round, attacker_of(entry)) == (round_key, attacker_of(roll))
    ]
    return bool(len(made) < further)


def turn_ends(newest: Iterable[Entry]) -> Iterator[TurnEnd]:
    for action in actions_of(newest):
        main = action.main
        if is_roll(main) and main.entry.round and not main.entry.keeps_turn:
            roll, undos = main.entry, (e for e in action.entries if isinstance(e, Undo))
            redone = sum(undo.reason == "redo" for undo in undos)
            who = attacker_of(roll) or ""
            yield TurnEnd(action.first.id, redone, roll.game, who, roll.round, not main.undone)
