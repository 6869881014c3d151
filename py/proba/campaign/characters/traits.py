"""Commands for a sheet's attributes, skills and counters."""

from collections.abc import Iterable
from functools import partial
from typing import Literal

from proba.campaign.characters.sheets import bare, is_untouched, numbered
from proba.campaign.journal.entries import Stamp
from proba.campaign.journal.fields import MOST_TRAITS
from proba.campaign.journal.ledger import damage_pool, following_maximums, pools_of
from proba.campaign.refusal import Refusal
from proba.campaign.state import Binned, Campaign
from proba.core.character import SPARE, Character, Pick, Trait

TraitKind = Literal["attributes", "skills", "counters"]


def _has_name(attributes: Iterable[Trait], name: str) -> bool:
    """Accents do not count, since a typed line may leave them out."""
    from proba.core.names import plain

    return plain(name) in {plain(attribute.name) for attribute in attributes}


def add_trait(campaign: Campaign, character_id: str, kind: str, trait: Trait, at: int) -> Campaign:
    character = campaign.character(character_id)
    traits = tuple(other for other in character.traits(kind) if other.id != trait.id)
    if len(traits) >= MOST_TRAITS:
        raise Refusal("too_many", limit=MOST_TRAITS)
    if kind == "attributes":
        names = numbered(trait.name)
        trait = trait._replace(name=next(name for name in names if not _has_name(traits, name)))
    return campaign.with_character(character.with_traits(kind, (*traits[:at], trait, *traits[at:])))


def add_counter(
    campaign: Campaign,
    character_id: str,
    counter_id: str,
    name: str,
    most: int | None,
    amount: int,
    is_gear: bool = False,
) -> Campaign:
    """Unless it is gear, it takes damage if no other does.

    A copy's counter goes on the sheet, for all the copies."""
    sheet = campaign.character(campaign.character(character_id).sheet_id)
    counter = Trait(counter_id, name, {"most": most}, is_gear=is_gear)
    sheet = add_trait(campaign, sheet.id, "counters", counter, MOST_TRAITS).character(sheet.id)
    points = {key: held for key, held in {**sheet.points, counter_id: amount}.items() if held}
    takes_damage = sheet.damage_counter if damage_pool(sheet) or is_gear else counter_id
    sheet = sheet._replace(points=points, damage_counter=takes_damage)
    if str(SPARE) in sheet.each:
        spare = sheet.copy(SPARE)
        sheet = sheet.with_copy(spare._replace(points={**spare.points, counter_id: amount}))
    return campaign.with_character(sheet)


def remove_trait(
    campaign: Campaign, stamp: Stamp, character_id: str, kind: TraitKind, trait_id: str
) -> Campaign:
    character = campaign.character(character_id)
    traits = character.traits(kind)
    for at, trait in enumerate(traits):
        if trait.id == trait_id:
            part = bare(character).with_traits(kind, (trait,))
            campaign = campaign.with_binned(
                Binned(stamp.id, kind, stamp.time, characters=(part,), at=at)
            )
            return campaign.with_character(
                character.with_traits(kind, traits[:at] + traits[at + 1 :])
            )
    raise Refusal("gone")


def edit_trait(
    campaign: Campaign, character_id: str, kind: str, trait_id: str, name: str, value: object
) -> Campaign:
    def edited(trait: Trait) -> Trait:
        if name == "name":
            return trait._replace(name=str(value))
        if name == "is_gear":
            return trait._replace(is_gear=bool(value))
        if name == "damage":
            return trait._replace(damage=str(value))
        return trait._replace(values={**trait.values, name: value})

    character = campaign.character(character_id)
    if (kind, name) == ("attributes", "name"):
        others = (trait for trait in character.attributes if trait.id != trait_id)
        if _has_name(others, str(value)):
            raise Refusal("attribute_exists", name=str(value))
    traits = (edited(trait) if trait.id == trait_id else trait for trait in character.traits(kind))
    changed = character.with_traits(kind, tuple(traits))
    character = following_maximums(character, changed, partial(is_untouched, campaign))
    if attribute := over_burned(character):
        raise Refusal("under_burned", attribute=attribute)
    return campaign.with_character(character)


def over_burned(character: Character) -> str | None:
    """The name of an attribute that has more levels burned than it has."""
    pools = (
        pool for other in (character, *character.individuals) for pool in pools_of(other).values()
    )
    return next((pool.attribute for pool in pools if pool.attribute and pool.amount < 0), None)


def move_skill(campaign: Campaign, character_id: str, skill_id: str, by: int) -> Campaign:
    """It stops at either end of the list."""
    character = campaign.character(character_id)
    skills = list(character.skills)
    for at, skill in enumerate(skills):
        if skill.id == skill_id:
            skills.insert(max(at + by, 0), skills.pop(at))
            return campaign.with_character(character._replace(skills=tuple(skills)))
    raise Refusal("gone")


def set_defends(campaign: Campaign, character_id: str, skill_id: str, is_on: bool) -> Campaign:
    character = campaign.character(character_id)
    if is_on == ((character.defends_with or Pick()).skill == skill_id):
        return campaign
    pick = Pick(skill=skill_id) if is_on else None
    return campaign.with_character(character._replace(defends_with=pick))


def set_takes_damage(
    campaign: Campaign, character_id: str, counter_id: str, is_on: bool
) -> Campaign:
    character = campaign.character(character_id)
    if is_on == (character.damage_counter == counter_id):
        return campaign
    return campaign.with_character(character._replace(damage_counter=counter_id if is_on else None))
