"""Commands that make and change characters, their pools and saved checks."""

from proba.core.character import OWN, Character, Pick, SavedCheck, Trait
from proba.table.entries import Adjustment, Change, Participant, Stamp
from proba.table.ledger import Recorded, pools_of, record
from proba.table.refusal import Refusal
from proba.table.state import Table

MOST_CHARACTERS = 200
# Of each: a character's attributes, skills and saved checks.
MOST_TRAITS = 200


def add_character(table: Table, character: Character) -> Table:
    if table.find(character.id):
        return table
    if len(table.characters) >= MOST_CHARACTERS:
        raise Refusal("too_many", limit=MOST_CHARACTERS)
    return table._replace(characters=(*table.characters, character))


def delete_character(table: Table, character_id: str) -> Table:
    gone = table.character(character_id)
    kept = tuple(one for one in table.characters if one is not gone)
    return table._replace(characters=kept, deleted=(*table.deleted, gone))


def restore_character(table: Table, character_id: str) -> Table:
    for deleted in table.deleted:
        if deleted.id == character_id:
            return add_character(forget_character(table, character_id), deleted)
    raise Refusal("no_character")


def forget_character(table: Table, character_id: str) -> Table:
    return table._replace(deleted=tuple(one for one in table.deleted if one.id != character_id))


def edit_character(table: Table, character_id: str, name: str, value: object) -> Table:
    """Set the character's name, its number of copies, or one of its game's numbers."""
    character = table.character(character_id)
    if name == "name":
        return table.with_character(character._replace(name=str(value)))
    if name == "copies" and isinstance(value, int):
        return table.with_character(character._replace(copies=value))
    return table.with_character(character._replace(values={**character.values, name: value}))


def set_condition(table: Table, character_id: str, condition: str, is_on: bool) -> Table:
    character = table.character(character_id)
    others = {*character.conditions} - {condition}
    conditions = tuple(sorted(others | {condition} if is_on else others))
    return table.with_character(character._replace(conditions=conditions))


def set_defending_skill(table: Table, character_id: str, pick: Pick) -> Table:
    return table.with_character(table.character(character_id)._replace(defends_with=pick))


def add_trait(table: Table, character_id: str, kind: str, trait: Trait, at: int) -> Table:
    character = table.character(character_id)
    traits = tuple(other for other in character.traits(kind) if other.id != trait.id)
    if len(traits) >= MOST_TRAITS:
        raise Refusal("too_many", limit=MOST_TRAITS)
    return table.with_character(character.with_traits(kind, (*traits[:at], trait, *traits[at:])))


def remove_trait(table: Table, character_id: str, kind: str, trait_id: str) -> Table:
    character = table.character(character_id)
    kept = tuple(trait for trait in character.traits(kind) if trait.id != trait_id)
    return table.with_character(character.with_traits(kind, kept))


def edit_trait(
    table: Table, character_id: str, kind: str, trait_id: str, name: str, value: object
) -> Table:
    def edited(trait: Trait) -> Trait:
        if name == "name":
            return trait._replace(name=str(value))
        return trait._replace(values={**trait.values, name: value})

    character = table.character(character_id)
    traits = (edited(trait) if trait.id == trait_id else trait for trait in character.traits(kind))
    character = character.with_traits(kind, tuple(traits))
    for pool in pools_of(character).values():
        if pool.amount < 0:
            raise Refusal("under_burned", attribute=pool.attribute or "")
    return table.with_character(character)


def set_pool(table: Table, stamp: Stamp, character_id: str, key: str, amount: int) -> Recorded:
    """Adjust a pool by hand, which the journal notes."""
    character = table.character(character_id)
    pool = pools_of(character).get(key)
    if pool is None:
        raise Refusal("gone")
    by = amount - pool.amount
    if by > pool.room:
        raise Refusal("over_maximum", most=pool.amount + pool.room)
    if not by:
        return Recorded(table)
    cast = {OWN: Participant(character.name, character=character.id)}
    change = Change(key, by, character.id, character.name)
    return record(table, Adjustment(*stamp, character.game, cast=cast, changes=(change,)))


def save_check(table: Table, game: str, character_id: str | None, saved: SavedCheck) -> Table:
    """A check saved under a name that is in use takes that one's place."""
    checks = {one.name.casefold(): one for one in table.saved_checks(game, character_id)}
    checks[saved.name.casefold()] = saved
    if len(checks) > MOST_TRAITS:
        raise Refusal("too_many", limit=MOST_TRAITS)
    return _with_saved(table, game, character_id, tuple(checks.values()))


def remove_check(table: Table, game: str, character_id: str | None, saved_id: str) -> Table:
    kept = tuple(one for one in table.saved_checks(game, character_id) if one.id != saved_id)
    return _with_saved(table, game, character_id, kept)


def _with_saved(
    table: Table, game: str, character_id: str | None, checks: tuple[SavedCheck, ...]
) -> Table:
    if character_id:
        return table.with_character(table.character(character_id)._replace(saved=checks))
    saved = {**table.saved, game: checks}
    return table._replace(saved={game: kept for game, kept in saved.items() if kept})
