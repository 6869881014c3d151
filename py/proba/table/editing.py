"""Commands that only a character's sheet sends: order, counters, and an opponent's points."""

from proba import registry
from proba.core.character import Pick
from proba.table.journal import newest_first
from proba.table.refusal import Refusal
from proba.table.sheets import edit_trait, with_saved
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


def set_maximum(table: Table, character_id: str, counter_id: str, most: int | None) -> Table:
    """A counter that play has never changed is filled to its new maximum."""
    character = table.character(character_id)
    counter = next((one for one in character.counters if one.id == counter_id), None)
    if counter is None:
        raise Refusal("gone")
    amount = character.points.get(counter_id, 0)
    is_new = amount == (counter.values["most"] or 0) and not any(
        (change.character, change.pool) == (character_id, counter_id)
        for entry in newest_first(table.journal, counter_id, skim=True)
        for change in entry.changes
    )
    if is_new:
        points = {**character.points, counter_id: most or 0}
        filled = character._replace(points={key: held for key, held in points.items() if held})
        table = table.with_character(filled)
    return edit_trait(table, character_id, "counters", counter_id, "most", most)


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
