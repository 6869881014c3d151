"""How a character is written into a roll's cast."""

from proba import registry
from proba.core.character import Character, Pick, SavedCheck
from proba.table.entries import Participant


def participant(character: Character, pick: Pick, by_hand: tuple[str, ...] = ()) -> Participant:
    sheet = registry.game(character.game).sheet
    attribute, skill = character.attribute(pick), character.skill(pick)
    pool = sheet.pools(character).get(attribute.id) if attribute else None
    return Participant.of(character)._replace(
        label=character.label(pick),
        attribute=attribute.id if attribute else None,
        skill=skill.id if skill else None,
        level=pool.amount if pool else None,
        by_hand=by_hand,
        damage=skill.damage if skill else "",
        has_points=sheet.has_points(character),
    )


def using_saved(who: Participant, saved: SavedCheck) -> Participant:
    return who._replace(label=saved.name, damage=saved.damage or who.damage)
