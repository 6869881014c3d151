"""How characters are written into an entry's cast."""

from collections.abc import Iterable

from proba import registry
from proba.campaign.journal.changes import Participant
from proba.core.character import OWN, Character, Pick, SavedCheck


def cast_of(characters: Iterable[Character]) -> dict[str, Participant]:
    """The first has the player's own role. The history's filter finds an entry by its cast."""
    distinct = dict.fromkeys(map(Participant.of, characters))
    return {f"{OWN}-{at + 1}" if at else OWN: who for at, who in enumerate(distinct)}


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
    who = who._replace(label=saved.name, damage=saved.damage or who.damage)
    return who._replace(cost=saved.cost, paid_from=saved.paid_from) if saved.cost else who
