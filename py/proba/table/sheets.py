"""Commands that make and change characters and saved checks."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count
from typing import Any, Literal

from proba.core.character import LONGEST_NAME, SPARE, Character, Pick, SavedCheck, Trait
from proba.core.sheet import Pool
from proba.table.copies import with_copies, with_fresh_spare
from proba.table.entries import Adjustment, FollowUp, Roll, Stamp, Wound
from proba.table.fields import MOST_TRAITS, condition_change, with_value
from proba.table.journal import newest_first
from proba.table.ledger import damage_pool, following_maximums, pools_of
from proba.table.refusal import Refusal
from proba.table.state import Binned, Table

TraitKind = Literal["attributes", "skills", "counters"]

MOST_CHARACTERS = 200


def free_name(name: str, among: Sequence[Character | SavedCheck]) -> str:
    """The name, with a number after it if one of those has it."""
    taken = {one.name.casefold() for one in among}
    return next(one for one in _numbered(name) if one.casefold() not in taken)


def _numbered(name: str) -> Iterator[str]:
    return chain([name], (f"{name[: LONGEST_NAME - 6]} ({number})" for number in count(2)))


def _has_name(attributes: Iterable[Trait], name: str) -> bool:
    """Accents do not count, since a typed line may leave them out."""
    from proba.core.names import plain

    return plain(name) in {plain(one.name) for one in attributes}


def add_character(table: Table, character: Character, at: int = MOST_CHARACTERS) -> Table:
    if table.find(character.id):
        return table
    if len(table.characters) >= MOST_CHARACTERS:
        raise Refusal("too_many", limit=MOST_CHARACTERS)
    return table._replace(characters=(*table.characters[:at], character, *table.characters[at:]))


def delete_character(table: Table, stamp: Stamp, character_id: str) -> Table:
    gone = table.character(character_id)
    at = table.characters.index(gone)
    item = Binned(stamp.id, "character", stamp.time, characters=(gone,), at=at)
    kept = tuple(one for one in table.characters if one is not gone)
    return table.with_binned(item)._replace(characters=kept)


def edit_character(table: Table, character_id: str, name: str, value: object) -> Table:
    """Set its name, copies, Protection or notes, or one of its game's numbers."""
    character = table.character(character_id)
    if name == "copies" and isinstance(value, int):
        return with_copies(table, with_fresh_spare(character) if value > 1 else character, value)
    if name in ("name", "protection", "notes"):
        changed: dict[str, Any] = {name: value}
        return table.with_character(character._replace(**changed))
    changed_sheet = character._replace(values={**character.values, name: value})
    is_unused = partial(_is_unused, table)
    return table.with_character(following_maximums(character, changed_sheet, is_unused))


def _is_unused(table: Table, who: Character, pool: Pool) -> bool:
    """Whether it is empty only because play has never touched it."""
    return not (pool.amount or pool.most is not None) and not any(
        (change.character, change.pool) == (who.sheet_id, pool.key) and not change.is_set
        for entry in newest_first(table.journal, who.sheet_id, skim=True)
        if isinstance(entry, Roll | FollowUp | Wound | Adjustment)
        for change in entry.changes
    )


def set_condition(table: Table, character_id: str, condition: str, is_on: bool) -> Table:
    """On a quick opponent's sheet, it is set for all the copies."""
    character = table.character(character_id)
    others = character.each if character.copies > 1 else ()
    for who in (character, *(character.copy(int(number)) for number in others)):
        table = with_value(table, condition_change(who, condition, is_on))
    return table


def set_defending_skill(table: Table, character_id: str, pick: Pick) -> Table:
    return table.with_character(table.character(character_id)._replace(defends_with=pick))


def add_trait(table: Table, character_id: str, kind: str, trait: Trait, at: int) -> Table:
    character = table.character(character_id)
    traits = tuple(other for other in character.traits(kind) if other.id != trait.id)
    if len(traits) >= MOST_TRAITS:
        raise Refusal("too_many", limit=MOST_TRAITS)
    if kind == "attributes":
        names = _numbered(trait.name)
        trait = trait._replace(name=next(name for name in names if not _has_name(traits, name)))
    return table.with_character(character.with_traits(kind, (*traits[:at], trait, *traits[at:])))


def add_counter(
    table: Table, character_id: str, counter_id: str, name: str, most: int | None, amount: int
) -> Table:
    """It takes damage if no other does. A copy's counter goes on the sheet, for all the copies."""
    sheet = table.character(table.character(character_id).sheet_id)
    counter = Trait(counter_id, name, {"most": most})
    sheet = add_trait(table, sheet.id, "counters", counter, MOST_TRAITS).character(sheet.id)
    points = {key: held for key, held in {**sheet.points, counter_id: amount}.items() if held}
    takes_damage = sheet.damage_counter if damage_pool(sheet) else counter_id
    sheet = sheet._replace(points=points, damage_counter=takes_damage)
    if str(SPARE) in sheet.each:
        spare = sheet.copy(SPARE)
        sheet = sheet.with_copy(spare._replace(points={**spare.points, counter_id: amount}))
    return table.with_character(sheet)


def remove_trait(
    table: Table, stamp: Stamp, character_id: str, kind: TraitKind, trait_id: str
) -> Table:
    character = table.character(character_id)
    traits = character.traits(kind)
    for at, trait in enumerate(traits):
        if trait.id == trait_id:
            part = _bare(character).with_traits(kind, (trait,))
            table = table.with_binned(Binned(stamp.id, kind, stamp.time, characters=(part,), at=at))
            return table.with_character(character.with_traits(kind, traits[:at] + traits[at + 1 :]))
    raise Refusal("gone")


def _bare(character: Character) -> Character:
    return Character(character.id, character.game, character.name, character.values)


def edit_trait(
    table: Table, character_id: str, kind: str, trait_id: str, name: str, value: object
) -> Table:
    def edited(trait: Trait) -> Trait:
        if name == "name":
            return trait._replace(name=str(value))
        if name == "damage":
            return trait._replace(damage=str(value))
        return trait._replace(values={**trait.values, name: value})

    character = table.character(character_id)
    if (kind, name) == ("attributes", "name"):
        others = (one for one in character.attributes if one.id != trait_id)
        if _has_name(others, str(value)):
            raise Refusal("attribute_exists", name=str(value))
    traits = (edited(trait) if trait.id == trait_id else trait for trait in character.traits(kind))
    changed = character.with_traits(kind, tuple(traits))
    character = following_maximums(character, changed, partial(_is_unused, table))
    if attribute := over_burned(character):
        raise Refusal("under_burned", attribute=attribute)
    return table.with_character(character)


def over_burned(character: Character) -> str | None:
    """The name of an attribute that has more levels burned than it has."""
    pools = (pool for one in (character, *character.individuals) for pool in pools_of(one).values())
    return next((pool.attribute for pool in pools if pool.attribute and pool.amount < 0), None)


def save_check(
    table: Table, stamp: Stamp, game: str, character_id: str | None, saved: SavedCheck
) -> Table:
    """A check saved under a name that is in use takes that one's place, which goes to the bin.

    It keeps that one's damage, unless it has its own.
    """
    for at, old in enumerate(table.saved_checks(game, character_id)):
        if old.name.casefold() == saved.name.casefold():
            table = remove_check(table, stamp, game, character_id, old.id)
            saved = saved._replace(damage=saved.damage or old.damage)
            fight = table.fight(game)
            for who in [key for key, own in fight.combatants.items() if own.attack == old.id]:
                table = table.with_fight(
                    game, table.fight(game).with_combatant(who, attack=saved.id)
                )
            return _insert_check(table, game, character_id, saved, at)
    return _insert_check(table, game, character_id, saved, MOST_TRAITS)


def add_check(
    table: Table, game: str, character_id: str | None, saved: SavedCheck, at: int = MOST_TRAITS
) -> Table:
    """Beside any namesake, and under a name that tells them apart."""
    checks = table.saved_checks(game, character_id)
    if any(one.id == saved.id for one in checks):
        return table
    named = saved._replace(name=free_name(saved.name, checks))
    return _insert_check(table, game, character_id, named, at)


def remove_check(
    table: Table, stamp: Stamp, game: str, character_id: str | None, saved_id: str
) -> Table:
    checks, owner = table.saved_checks(game, character_id), table.find(character_id)
    for at, saved in enumerate(checks):
        if saved.id == saved_id:
            item = Binned(stamp.id, "check", stamp.time, at=at)
            if owner:
                owner = table.character(owner.sheet_id)
                item = item._replace(characters=(_bare(owner)._replace(saved=(saved,)),))
            else:
                item = item._replace(saved={game: (saved,)})
            kept = checks[:at] + checks[at + 1 :]
            return with_saved(table.with_binned(item), game, character_id, kept)
    raise Refusal("gone")


def _insert_check(
    table: Table, game: str, character_id: str | None, saved: SavedCheck, at: int
) -> Table:
    checks = table.saved_checks(game, character_id)
    return with_saved(table, game, character_id, (*checks[:at], saved, *checks[at:]))


def with_saved(
    table: Table, game: str, character_id: str | None, checks: tuple[SavedCheck, ...]
) -> Table:
    if len(checks) > MOST_TRAITS:
        raise Refusal("too_many", limit=MOST_TRAITS)
    if character_id:
        sheet = table.character(table.character(character_id).sheet_id)  # copies share theirs
        return table.with_character(sheet._replace(saved=checks))
    saved = {**table.saved, game: checks}
    return table._replace(saved={game: kept for game, kept in saved.items() if kept})
