"""The GM's commands for a fight. Each writes one Move, so that each can be undone."""

from collections.abc import Sequence
from dataclasses import replace

from proba.campaign.characters.rest import MOST_CHANGES, filling, restorable
from proba.campaign.fight.state import MOST_COMBATANTS, Combatant, Fight, FightChange
from proba.campaign.fight.turns import can_act, combatants, on_turn, with_next_turn
from proba.campaign.journal.cast import cast_of
from proba.campaign.journal.edits import as_run
from proba.campaign.journal.entries import Move, MoveName, Stamp
from proba.campaign.journal.fields import condition_change
from proba.campaign.journal.ledger import Recorded, record
from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign
from proba.campaign.undo.last_steps import has_rolled_this_turn
from proba.core.character import Character


def _move(
    campaign: Campaign, stamp: Stamp, game: str, name: MoveName, fight: Fight, *about: Character
) -> Move | None:
    """None if it changes nothing."""
    before, after = campaign.fight(game), campaign.with_fight(game, fight).fight(game)
    change = FightChange.between(before, after)
    return Move(*stamp, game, name, cast=cast_of(about), fight=change) if before != after else None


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
    return character, campaign.fight(character.game)


def join(campaign: Campaign, stamp: Stamp, game: str, who: Sequence[str]) -> Recorded:
    """They go last in the order. A quick opponent brings all their copies."""
    fight = campaign.fight(game)
    sheets = (_seated(campaign, sheet_id) for sheet_id in who)
    new = [copy for sheet in sheets for copy in sheet.individuals if copy.id not in fight.order]
    # Those who have been deleted would otherwise take up room for good.
    present = tuple(combatant.id for combatant in combatants(campaign, game))
    order = fight.order if len(fight.order) + len(new) <= MOST_COMBATANTS else present
    order += tuple(other.id for other in new)
    if len(order) > MOST_COMBATANTS:
        raise Refusal("fight_is_full", limit=MOST_COMBATANTS)
    for character in new:
        fight = fight.with_combatant(character.id, has_left=False)
    if new and not present:
        fight = fight._replace(round=1, turn=new[0].id)
    return _record(campaign, stamp, game, "join", fight._replace(order=order), *new)


def leave(campaign: Campaign, stamp: Stamp, who: str) -> Recorded:
    character, fight = _combatant(campaign, who)
    if on_turn(campaign, character.game) == character:
        fight = with_next_turn(campaign, character.game)
    fight = _unaimed(fight, who).with_combatant(who, **Combatant(has_left=True)._asdict())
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


def next_turn(campaign: Campaign, stamp: Stamp, game: str) -> Recorded:
    fight = with_next_turn(campaign, game)
    if fight.round != campaign.fight(game).round:
        return _record(campaign, stamp, game, "round", fight)
    return _record(
        campaign, stamp, game, "turn", fight, *filter(None, [campaign.find_seated(fight.turn)])
    )


def give_turn(campaign: Campaign, stamp: Stamp, who: str) -> Recorded:
    character, fight = _combatant(campaign, who)
    return _record(campaign, stamp, character.game, "turn", fight._replace(turn=who), character)


def place(campaign: Campaign, stamp: Stamp, who: str, position: int) -> Recorded:
    """Put them at that place among those present. A round that has only begun starts anew."""
    character, fight = _combatant(campaign, who)
    game = character.game
    present = [combatant.id for combatant in combatants(campaign, game)]
    first = next((part for part in present if can_act(fight, part)), None)
    has_begun = fight.turn != first or has_rolled_this_turn(campaign, game)
    order = [part for part in present if part != who]
    order.insert(max(position, 0), who)
    turn = fight.turn if has_begun else next((who for who in order if can_act(fight, who)), who)
    absent = (part for part in fight.order if part not in order)
    fight = fight._replace(order=(*order, *absent), turn=turn)
    return _record(campaign, stamp, game, "order", fight, character)


def aim(campaign: Campaign, stamp: Stamp, who: str, target: str | None) -> Recorded:
    character, fight = _combatant(campaign, who)
    fight = fight.with_combatant(who, target=target and _combatant(campaign, target)[0].id)
    return _record(campaign, stamp, character.game, "target", fight, character)


def choose_attack(campaign: Campaign, stamp: Stamp, who: str, attack: str | None) -> Recorded:
    character, fight = _combatant(campaign, who)
    fight = fight.with_combatant(who, attack=attack)
    return _record(campaign, stamp, character.game, "attack", fight, character)


def set_down(campaign: Campaign, stamp: Stamp, who: str, is_down: bool) -> Recorded:
    """Whoever goes down on their turn, before they have attacked, passes it on."""
    character, fight = _combatant(campaign, who)
    game = character.game
    fight = (_unaimed(fight, who) if is_down else fight).with_combatant(who, is_down=is_down)
    if (
        is_down
        and on_turn(campaign, game) == character
        and not has_rolled_this_turn(campaign, game)
    ):
        fight = with_next_turn(campaign.with_fight(game, fight), game)
    return _record(campaign, stamp, character.game, "down" if is_down else "up", fight, character)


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
