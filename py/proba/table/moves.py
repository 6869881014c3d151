"""The GM's commands for a fight. Each writes one Move, so that each can be undone."""

from collections.abc import Sequence
from dataclasses import replace

from proba.core.character import Character
from proba.table.cast import cast_of
from proba.table.edits import as_run
from proba.table.entries import Move, MoveName, Stamp
from proba.table.fields import condition_change
from proba.table.fight import MOST_COMBATANTS, Combatant, Fight, FightChange
from proba.table.last_steps import has_rolled_this_turn
from proba.table.ledger import Recorded, record
from proba.table.refusal import Refusal
from proba.table.resting import MOST_CHANGES, filling, restorable
from proba.table.state import Table
from proba.table.turns import can_act, combatants, on_turn, with_next_turn


def _move(
    table: Table, stamp: Stamp, game: str, name: MoveName, fight: Fight, *about: Character
) -> Move | None:
    """None if it changes nothing."""
    before, after = table.fight(game), table.with_fight(game, fight).fight(game)
    change = FightChange.between(before, after)
    return Move(*stamp, game, name, cast=cast_of(about), fight=change) if before != after else None


def _record(
    table: Table, stamp: Stamp, game: str, name: MoveName, fight: Fight, *about: Character
) -> Recorded:
    move = _move(table, stamp, game, name, fight, *about)
    return record(table, move) if move else Recorded(table)


def _seated(table: Table, who: str) -> Character:
    return table.remote.find(who) or table.character(who)


def _combatant(table: Table, who: str) -> tuple[Character, Fight]:
    character = _seated(table, who)
    if who not in table.fight(character.game).order:
        raise Refusal("not_in_fight", name=character.name)
    return character, table.fight(character.game)


def join(table: Table, stamp: Stamp, game: str, who: Sequence[str]) -> Recorded:
    """They go last in the order. A quick opponent brings all their copies."""
    fight = table.fight(game)
    sheets = (_seated(table, one) for one in who)
    new = [one for sheet in sheets for one in sheet.individuals if one.id not in fight.order]
    # Those who have been deleted would otherwise take up room for good.
    present = tuple(one.id for one in combatants(table, game))
    order = fight.order if len(fight.order) + len(new) <= MOST_COMBATANTS else present
    order += tuple(one.id for one in new)
    if len(order) > MOST_COMBATANTS:
        raise Refusal("fight_is_full", limit=MOST_COMBATANTS)
    for one in new:
        fight = fight.with_combatant(one.id, has_left=False)
    if new and not present:
        fight = fight._replace(round=1, turn=new[0].id)
    return _record(table, stamp, game, "join", fight._replace(order=order), *new)


def leave(table: Table, stamp: Stamp, who: str) -> Recorded:
    character, fight = _combatant(table, who)
    if on_turn(table, character.game) == character:
        fight = with_next_turn(table, character.game)
    fight = _unaimed(fight, who).with_combatant(who, **Combatant(has_left=True)._asdict())
    order = tuple(one for one in fight.order if one != who)
    fight = fight._replace(order=order) if order else _ended(fight)
    return _record(table, stamp, character.game, "leave", fight, character)


def end(table: Table, stamp: Stamp, game: str, *, restores: bool, puts_out: bool) -> Recorded:
    """It can restore the opponents for their next fight, and put out the torch."""
    fight = _ended(table.fight(game))
    move = _move(table, stamp, game, "end", fight._replace(torch=None) if puts_out else fight)
    wounded = wounded_opponents(table, game) if restores else []
    changes = [filling(one, pool) for one in wounded for pool in restorable(one)]
    if len(changes) > MOST_CHANGES:
        raise Refusal("too_many", limit=MOST_CHANGES)
    over = tuple(condition_change(one, name, False) for one in wounded for name in one.conditions)
    if move is None:
        return Recorded(table)
    return record(table, replace(move, cast=cast_of(wounded), changes=tuple(changes), edits=over))


def wounded_opponents(table: Table, game: str) -> list[Character]:
    """Those who have left the fight too."""
    left = (table.find(who) for who, own in table.fight(game).combatants.items() if own.has_left)
    opponents = (one for one in (*combatants(table, game), *left) if one and one.copies)
    return [one for one in opponents if restorable(one) or one.conditions]


def _ended(fight: Fight) -> Fight:
    return Fight(torch=fight.torch)


def _unaimed(fight: Fight, who: str) -> Fight:
    """Those who were attacking them must choose again."""
    for attacker in [key for key, own in fight.combatants.items() if own.target == who]:
        fight = fight.with_combatant(attacker, target=None)
    return fight


def next_turn(table: Table, stamp: Stamp, game: str) -> Recorded:
    fight = with_next_turn(table, game)
    if fight.round != table.fight(game).round:
        return _record(table, stamp, game, "round", fight)
    return _record(
        table, stamp, game, "turn", fight, *filter(None, [table.find_seated(fight.turn)])
    )


def give_turn(table: Table, stamp: Stamp, who: str) -> Recorded:
    character, fight = _combatant(table, who)
    return _record(table, stamp, character.game, "turn", fight._replace(turn=who), character)


def place(table: Table, stamp: Stamp, who: str, position: int) -> Recorded:
    """Put them at that place among those present. A round that has only begun starts anew."""
    character, fight = _combatant(table, who)
    game = character.game
    present = [one.id for one in combatants(table, game)]
    first = next((one for one in present if can_act(fight, one)), None)
    has_begun = fight.turn != first or has_rolled_this_turn(table, game)
    order = [one for one in present if one != who]
    order.insert(max(position, 0), who)
    turn = fight.turn if has_begun else next((one for one in order if can_act(fight, one)), who)
    absent = (one for one in fight.order if one not in order)
    fight = fight._replace(order=(*order, *absent), turn=turn)
    return _record(table, stamp, game, "order", fight, character)


def aim(table: Table, stamp: Stamp, who: str, target: str | None) -> Recorded:
    character, fight = _combatant(table, who)
    fight = fight.with_combatant(who, target=target and _combatant(table, target)[0].id)
    return _record(table, stamp, character.game, "target", fight, character)


def choose_attack(table: Table, stamp: Stamp, who: str, attack: str | None) -> Recorded:
    character, fight = _combatant(table, who)
    fight = fight.with_combatant(who, attack=attack)
    return _record(table, stamp, character.game, "attack", fight, character)


def set_down(table: Table, stamp: Stamp, who: str, is_down: bool) -> Recorded:
    """Whoever goes down on their turn, before they have attacked, passes it on."""
    character, fight = _combatant(table, who)
    game = character.game
    fight = (_unaimed(fight, who) if is_down else fight).with_combatant(who, is_down=is_down)
    if is_down and on_turn(table, game) == character and not has_rolled_this_turn(table, game):
        fight = with_next_turn(table.with_fight(game, fight), game)
    return _record(table, stamp, character.game, "down" if is_down else "up", fight, character)


def set_skipping(table: Table, stamp: Stamp, who: str, skips: bool) -> Recorded:
    """Whether they lose the next round."""
    character, fight = _combatant(table, who)
    fight = fight.with_combatant(who, lost_round=fight.round + 1 if skips else 0)
    return _record(table, stamp, character.game, "skip", fight, character)


def set_remark(table: Table, stamp: Stamp, who: str, remark: str) -> Recorded:
    character, fight = _combatant(table, who)
    fight = fight.with_combatant(who, remark=remark)
    return _record(table, stamp, character.game, "remark", fight, character)


def watch(table: Table, stamp: Stamp, game: str, name: str) -> Recorded:
    """Show the skill of that name on every row."""
    fight = table.fight(game)._replace(watched=name)
    for who in fight.combatants:
        fight = fight.with_combatant(who, watched=None)
    return _record(table, stamp, game, "watched", fight)


def watch_own(table: Table, stamp: Stamp, who: str, skill: str | None) -> Recorded:
    """For a sheet on which the watched skill has another name."""
    character, fight = _combatant(table, who)
    for one in combatants(table, character.game):
        if one.sheet_id == character.sheet_id:
            fight = fight.with_combatant(one.id, watched=skill)
    return _record(table, stamp, character.game, "watched", fight, character)


def set_torch(table: Table, stamp: Stamp, game: str, minutes: int | None) -> Recorded:
    """None takes the torch away."""
    return as_run(_record(table, stamp, game, "torch", table.fight(game)._replace(torch=minutes)))
