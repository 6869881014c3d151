"""What follows from a fight and the sheets: who is in it, whose turn it is, and their choices."""

from proba.core.character import OWN, Character, Pick, SavedCheck
from proba.table.fight import LAST_ROUND, Fight
from proba.table.state import Table


def combatants(table: Table, game: str) -> list[Character]:
    """In their order. Whoever has been deleted keeps their place, in case they are put back."""
    found = map(table.find_seated, table.fight(game).order)
    return [one for one in found if one and one.game == game and one.copies <= 1]


def bystanders(table: Table, game: str) -> list[Character]:
    """Who could join: whole sheets, or single copies once some of them are in the fight."""
    order, found = table.fight(game).order, []
    for sheet in (one for one in table.with_remote_sheets().characters if one.game == game):
        outside = [one for one in sheet.individuals if one.id not in order]
        found += [sheet] if len(outside) == len(sheet.individuals) else outside
    return sorted(found, key=lambda one: bool(one.copies))


def can_act(fight: Fight, who: str) -> bool:
    return not fight.of(who).is_down and fight.of(who).lost_round != fight.round


def on_turn(table: Table, game: str) -> Character | None:
    """If the turn is a deleted character's, it is the next one's."""
    fight, present = table.fight(game), combatants(table, game)
    rest = fight.order[fight.order.index(fight.turn) :] if fight.turn in fight.order else ()
    return next((one for one in present if one.id in rest), present[0] if present else None)


def with_next_turn(table: Table, game: str) -> Fight:
    """It passes over those who are down, lose this round or have attacked with their group."""
    fight, present = table.fight(game), [one.id for one in combatants(table, game)]
    if not (current := on_turn(table, game)):
        return fight
    for who in present[present.index(current.id) + 1 :]:
        if can_act(fight, who) and fight.of(who).acted_round != fight.round:
            return fight._replace(turn=who)
    fight = fight._replace(round=min(fight.round + 1, LAST_ROUND))
    return fight._replace(turn=next((who for who in present if can_act(fight, who)), present[0]))


def are_foes(one: Character, other: Character) -> bool:
    return bool(one.copies) != bool(other.copies)


def target_of(table: Table, attacker: Character) -> Character | None:
    """The one who was chosen, or else the only foe who is standing."""
    fight = table.fight(attacker.game)
    others = [one for one in combatants(table, attacker.game) if one.id != attacker.id]
    chosen = [one for one in others if one.id == fight.of(attacker.id).target]
    foes = [one for one in others if are_foes(one, attacker) and not fight.of(one.id).is_down]
    return chosen[0] if chosen else foes[0] if len(foes) == 1 else None


def attack_of(fight: Fight, attacker: Character) -> tuple[Pick, SavedCheck | None]:
    """What was chosen, or else their first skill with damage, or else their first."""
    chosen = fight.of(attacker.id).attack
    for saved in attacker.saved:
        if saved.id == chosen:
            return saved.picks.get(OWN, Pick()), saved
    for pick in (Pick(skill=chosen), Pick(chosen)) if chosen else ():
        if attacker.has(pick):
            return pick, None
    armed = (Pick(skill=skill.id) for skill in attacker.skills if skill.damage)
    return next(armed, attacker.first_pick()), None


def defence_of(character: Character) -> Pick | None:
    """None while there is a choice that nobody has made."""
    if character.defends_with and character.has(character.defends_with):
        return character.defends_with
    pick = character.first_pick()
    return pick if len(character.skills) <= 1 and character.has(pick) else None


def watched_of(fight: Fight, character: Character) -> Pick | None:
    """Their skill that stands for the one that the GM watches: as chosen, or of that name."""
    own, name = fight.of(character.id).watched, fight.watched.casefold()
    skills = [one for one in character.skills if one.id == own]
    skills += (one for one in character.skills if one.name.casefold() == name)
    return Pick(skill=skills[0].id) if skills else None


def squad_of(table: Table, attacker: Character) -> list[Character]:
    """The copies of the attacker's sheet who can act. On their turn, only those yet to have one."""
    fight, present = table.fight(attacker.game), combatants(table, attacker.game)
    if attacker == on_turn(table, attacker.game):
        present = present[present.index(attacker) :]
    return [one for one in present if one.sheet_id == attacker.sheet_id and can_act(fight, one.id)]
