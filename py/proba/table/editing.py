"""Commands that only a character's sheet sends: order, counters, and an opponent's points."""

from proba import registry
from proba.core.character import Pick
from proba.table.refusal import Refusal
from proba.table.sheets import with_saved
from proba.table.state import Table


def move_skill(table: Table, character_id: str, skill_id: str, by: int) -> Table:
    """It stops at either end of the list."""
    character = table.character(character_id)
    skills = list(character.skills)
    for at, skill in enumerate(skills):
        if skill.id == skill_id:
            skills.insert(max(at + by, 0), skills.pop(at))
            return table.with_character(character._replace(skills=tuple(skills)))
    raise Refusal("gone")


def set_defends(table: Table, character_id: str, skill_id: str, is_on: bool) -> Table:
    character = table.character(character_id)
    if is_on == ((character.defends_with or Pick()).skill == skill_id):
        return table
    pick = Pick(skill=skill_id) if is_on else None
    return table.with_character(character._replace(defends_with=pick))


def set_takes_damage(table: Table, character_id: str, counter_id: str, is_on: bool) -> Table:
    character = table.character(character_id)
    if is_on == (character.damage_counter == counter_id):
        return table
    return table.with_character(character._replace(damage_counter=counter_id if is_on else None))


def give_points(table: Table, character_id: str, is_on: bool) -> Table:
    """Taking them away clears their amount and maximum, either of which would give them back."""
    character = table.character(character_id)._replace(is_given_points=is_on)
    for key in () if is_on else registry.game(character.game).sheet.points:
        points = {pool: held for pool, held in character.points.items() if pool != key}
        values = {**character.values, f"most_{key}": None}
        character = character._replace(points=points, values=values)
        for copy in [character.copy(int(number)) for number in character.each]:
            character = character.with_copy(copy._replace(points={**copy.points, key: 0}))
    return table.with_character(character)


def set_check_damage(table: Table, character_id: str, saved_id: str, damage: str) -> Table:
    character = table.character(character_id)
    checks = (one._replace(damage=damage) if one.id == saved_id else one for one in character.saved)
    return with_saved(table, character.game, character_id, tuple(checks))
