"""The GM's commands for a fight. Each writes one Move, so that each can be undone."""

from collections.abc import Sequence
from dataclasses import replace

from proba.campaign.characters.rest import MOST_CHANGES, filling, restorable
from proba.campaign.fight.state import MOST_COMBATANTS, Combatant, Fight, FightChange
from proba.campaign.fight.summary import summary_of
from proba.campaign.fight.turns import combatants, is_spent, lineup
from proba.campaign.journal.cast import cast_of
from proba.campaign.journal.edits import as_run
from proba.campaign.journal.entries import Edit, Move, MoveName, Stamp
from proba.campaign.journal.fields import condition_change, scene_change
from proba.campaign.journal.ledger import Recorded, record
from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign
from proba.core.character import Character


def _move(
    campaign: Campaign, stamp: Stamp, game: str, name: MoveName, fight: Fight, *about: Character
) -> Move | None:
    """None if it changes nothing."""
    before, after = campaign.fight(game), campaign.with_fight(game, fight).fight(game)
    if after in (before, lineup(campaign, game).fight):
        return None
    summary = None if after.order else summary_of(campaign, game, stamp.time)
    change = FightChange.between(before, after)
    return Move(*stamp, game, name, summary, cast=cast_of(about), fight=change)


def _record(
    campaign: Campaign, stamp: Stamp, game: str, name: MoveName, fight: Fight, *about: Character
) -> Recorded:
    move = _move(campaign, stamp, game, name, fight, *about)
    return record(campaign, move) if move else Recorded(campaign)


def _seated(campaign: Campaign, who: str) -> Character:
    return campaign.remote.find(who) or campaign.character(who)


def _combatant(campaign: Campaign, who: str) -> tuple[Character, Fight]:
    character = _seated(campaign, who)
    if who not in campaign.fight(character.game).order:
        raise Refusal("not_in_fight", name=character.name)
    return character, lineup(campaign, character.game).fight


def join(
    campaign: Campaign, stamp: Stamp, game: str, who: Sequence[str], is_hidden: bool = False
) -> Recorded:
    fight, new = _joined(campaign, stamp, game, who, who if is_hidden else ())
    return _record(campaign, stamp, game, "join", fight, *new)


def start_encounter(
    campaign: Campaign, stamp: Stamp, encounter_id: str, party: Sequence[str]
) -> Recorded:
    """Its light is set, and its opponents and the party join the fight, all in one step."""
    if not (encounter := campaign.encounter(encounter_id)):
        raise Refusal("gone")
    game, light = encounter.game, encounter.light
    edits = (scene_change(campaign, game, "light", light),) if light else ()
    opponents = list(filter(campaign.find, encounter.opponents))
    if not opponents:
        return record(campaign, Edit(*stamp, game, edits=edits)) if edits else Recorded(campaign)
    fight, new = _joined(campaign, stamp, game, [*party, *opponents], encounter.hidden)
    move = _move(campaign, stamp, game, "join", fight._replace(encounter=encounter.id), *new)
    return record(campaign, replace(move, edits=edits)) if move else Recorded(campaign)


def _joined(
    campaign: Campaign, stamp: Stamp, game: str, who: Sequence[str], hidden: Sequence[str]
) -> tuple[Fight, list[Character]]:
    """They go last in the order. A quick opponent brings all their copies."""
    fight = lineup(campaign, game).fight
    sheets = (_seated(campaign, sheet_id) for sheet_id in who)
    new = [copy for sheet in sheets for copy in sheet.individuals if copy.id not in fight.order]
    # Those who have been deleted would otherwise take up room for good.
    present = tuple(combatant.id for combatant in combatants(campaign, game))
    order = fight.order if len(fight.order) + len(new) <= MOST_COMBATANTS else present
    order += tuple(other.id for other in new)
    if len(order) > MOST_COMBATANTS:
        raise Refusal("fight_is_full", limit=MOST_COMBATANTS)
    for character in new:
        hides = (character.id in hidden or character.sheet_id in hidden) and not character.is_remote
        fight = fight.with_combatant(character.id, has_left=False, is_hidden=hides)
    if new and not fight.order:
        fight = fight._replace(round=1, id=stamp.id)
    return fight._replace(order=order), new


def leave(campaign: Campaign, stamp: Stamp, who: str) -> Recorded:
    character, fight = _combatant(campaign, who)
    gone = Combatant(has_left=True, acted_round=fight.of(who).acted_round)
    fight = _unaimed(fight, who).with_combatant(who, **gone._asdict())
    order = tuple(part for part in fight.order if part != who)
    fight = fight._replace(order=order) if order else _ended(fight)
    return _record(campaign, stamp, character.game, "leave", fight, character)


def end(campaign: Campaign, stamp: Stamp, game: str, *, restores: bool, puts_out: bool) -> Recorded:
    """It can restore the opponents for their next fight, and put out the torch."""
    fight = _ended(campaign.fight(game))
    move = _move(campaign, stamp, game, "end", fight._replace(torch=None) if puts_out else fight)
    wounded = wounded_opponents(campaign, game) if restores else []
    changes = [filling(character, pool) for character in wounded for pool in restorable(character)]
    if len(changes) > MOST_CHANGES:
        raise Refusal("too_many", limit=MOST_CHANGES)
    over = tuple(
        condition_change(character, name, False)
        for character in wounded
        for name in character.conditions
    )
    if move is None:
        return Recorded(campaign)
    return record(
        campaign, replace(move, cast=cast_of(wounded), changes=tuple(changes), edits=over)
    )


def wounded_opponents(campaign: Campaign, game: str) -> list[Character]:
    """Those who have left the fight too."""
    left = (
        campaign.find(who) for who, own in campaign.fight(game).combatants.items() if own.has_left
    )
    opponents = (
        character
        for character in (*combatants(campaign, game), *left)
        if character and character.copies
    )
    return [opponent for opponent in opponents if restorable(opponent) or opponent.conditions]


def _ended(fight: Fight) -> Fight:
    return Fight(torch=fight.torch)


def _unaimed(fight: Fight, who: str) -> Fight:
    """Those who were attacking them must choose again."""
    for attacker in [key for key, own in fight.combatants.items() if own.target == who]:
        fight = fight.with_combatant(attacker, target=None)
    return fight


def turn_ended(campaign: Campaign, stamp: Stamp, game: str, who: str) -> Move | None:
    now = lineup(campaign, game)
    return _move(
        campaign, stamp, game, "turn", now.fight.having_acted([who]), _seated(campaign, who)
    )


def next_turn(campaign: Campaign, stamp: Stamp, game: str) -> Recorded:
    """The one whose turn it is makes no attack."""
    who = lineup(campaign, game).fight.turn
    move = turn_ended(campaign, stamp, game, who) if who else None
    return record(campaign, move) if move else Recorded(campaign)


def give_turn(campaign: Campaign, stamp: Stamp, who: str) -> Recorded:
    """Even if they have had it. The one who had it acts afterwards."""
    character, fight = _combatant(campaign, who)
    own = fight.of(who)
    lost = 0 if own.lost_round == fight.round else own.lost_round
    fight = fight.with_combatant(
        who, acted_round=min(own.acted_round, fight.round - 1), lost_round=lost
    )
    return _record(campaign, stamp, character.game, "turn", fight._replace(turn=who), character)


def place(campaign: Campaign, stamp: Stamp, who: str, position: int) -> Recorded:
    """Put them at that place among those present. A round that has only begun starts anew."""
    character, fight = _combatant(campaign, who)
    game = character.game
    present = [combatant.id for combatant in combatants(campaign, game)]
    has_begun = any(fight.of(part).acted_round == fight.round for part in present)
    order = [part for part in present if part != who]
    order.insert(max(position, 0), who)
    turn = fight.turn if has_begun else None
    absent = (part for part in fight.order if part not in order)
    fight = fight._replace(order=(*order, *absent), turn=turn)
    return _record(campaign, stamp, game, "order", fight, character)


def aim(campaign: Campaign, stamp: Stamp, attackers: Sequence[str], target: str | None) -> Recorded:
    character, fight = _combatant(campaign, attackers[0])
    for who in attackers:
        fight = fight.with_combatant(who, target=target and _combatant(campaign, target)[0].id)
    return _record(campaign, stamp, character.game, "target", fight, character)


def choose_attack(campaign: Campaign, stamp: Stamp, who: str, attack: str | None) -> Recorded:
    character, fight = _combatant(campaign, who)
    fight = fight.with_combatant(who, attack=attack)
    return _record(campaign, stamp, character.game, "attack", fight, character)


def set_down(campaign: Campaign, stamp: Stamp, who: str, is_down: bool) -> Recorded:
    character, fight = _combatant(campaign, who)
    fights_on = bool(character.copies) and is_spent(character) and not is_down
    fight = fight.with_combatant(who, is_down=is_down, fights_on=fights_on)
    return _record(campaign, stamp, character.game, "down" if is_down else "up", fight, character)


def set_hidden(campaign: Campaign, stamp: Stamp, who: str, is_hidden: bool) -> Recorded:
    """Until they appear they have no turn, and the other phones know nothing of them."""
    character, fight = _combatant(campaign, who)
    fight = fight.with_combatant(who, is_hidden=is_hidden)
    return _record(
        campaign, stamp, character.game, "hide" if is_hidden else "show", fight, character
    )


def lose_tick(campaign: Campaign, stamp: Stamp, who: str, minutes: int, after: int) -> Recorded:
    """A player's catch, on another phone: those minutes of the torch, or else the next round."""
    character, fight = _combatant(campaign, who)
    changed = fight.losing(who, minutes, after)
    return _record(
        campaign, stamp, character.game, "torch" if minutes else "skip", changed, character
    )


def set_skipping(campaign: Campaign, stamp: Stamp, who: str, skips: bool) -> Recorded:
    """Whether they lose the next round."""
    character, fight = _combatant(campaign, who)
    fight = fight.with_combatant(who, lost_round=fight.round + 1 if skips else 0)
    return _record(campaign, stamp, character.game, "skip", fight, character)


def set_remark(campaign: Campaign, stamp: Stamp, who: str, remark: str) -> Recorded:
    character, fight = _combatant(campaign, who)
    fight = fight.with_combatant(who, remark=remark)
    return _record(campaign, stamp, character.game, "remark", fight, character)


def watch(campaign: Campaign, stamp: Stamp, game: str, name: str) -> Recorded:
    """Show the skill of that name on every row."""
    fight = campaign.fight(game)._replace(watched=name)
    for who in fight.combatants:
        fight = fight.with_combatant(who, watched=None)
    return _record(campaign, stamp, game, "watched", fight)


def watch_own(campaign: Campaign, stamp: Stamp, who: str, skill: str | None) -> Recorded:
    """For a sheet on which the watched skill has another name."""
    character, fight = _combatant(campaign, who)
    for combatant in combatants(campaign, character.game):
        if combatant.sheet_id == character.sheet_id:
            fight = fight.with_combatant(combatant.id, watched=skill)
    return _record(campaign, stamp, character.game, "watched", fight, character)


def set_torch(campaign: Campaign, stamp: Stamp, game: str, minutes: int | None) -> Recorded:
    """None takes the torch away."""
    return as_run(
        _record(campaign, stamp, game, "torch", campaign.fight(game)._replace(torch=minutes))
    )
