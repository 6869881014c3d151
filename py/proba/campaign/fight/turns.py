"""What follows from a fight and the sheets: who is in it, whose turn it is, and their choices."""

from proba.campaign.fight.state import LAST_ROUND, Fight
from proba.campaign.state import Campaign
from proba.core.character import OWN, Character, Pick, SavedCheck


def combatants(campaign: Campaign, game: str) -> list[Character]:
    """In their order. Whoever has been deleted keeps their place, in case they are put back."""
    found = map(campaign.find_seated, campaign.fight(game).order)
    return [
        character
        for character in found
        if character and character.game == game and character.copies <= 1
    ]


def bystanders(campaign: Campaign, game: str) -> list[Character]:
    """Who could join: whole sheets, or single copies once some of them are in the fight."""
    order, found = campaign.fight(game).order, []
    for sheet in (
        character
        for character in campaign.with_remote_sheets().characters
        if character.game == game
    ):
        outside = [copy for copy in sheet.individuals if copy.id not in order]
        found += [sheet] if len(outside) == len(sheet.individuals) else outside
    return sorted(found, key=lambda character: bool(character.copies))


def can_act(fight: Fight, who: str) -> bool:
    return not fight.of(who).is_down and fight.of(who).lost_round != fight.round


def on_turn(campaign: Campaign, game: str) -> Character | None:
    """If the turn is a deleted character's, it is the next one's."""
    fight, present = campaign.fight(game), combatants(campaign, game)
    rest = fight.order[fight.order.index(fight.turn) :] if fight.turn in fight.order else ()
    return next(
        (character for character in present if character.id in rest),
        present[0] if present else None,
    )


def with_next_turn(campaign: Campaign, game: str) -> Fight:
    """It passes over those who are down, lose this round or have attacked with their group."""
    fight, present = (
        campaign.fight(game),
        [combatant.id for combatant in combatants(campaign, game)],
    )
    if not (current := on_turn(campaign, game)):
        return fight
    for who in present[present.index(current.id) + 1 :]:
        if can_act(fight, who) and fight.of(who).acted_round != fight.round:
            return fight._replace(turn=who)
    fight = fight._replace(round=min(fight.round + 1, LAST_ROUND))
    return fight._replace(turn=next((who for who in present if can_act(fight, who)), present[0]))


def are_foes(character: Character, other: Character) -> bool:
    return bool(character.copies) != bool(other.copies)


def target_of(campaign: Campaign, attacker: Character) -> Character | None:
    """The one who was chosen, or else the only foe who is standing."""
    fight = campaign.fight(attacker.game)
    others = [
        combatant
        for combatant in combatants(campaign, attacker.game)
        if combatant.id != attacker.id
    ]
    chosen = [character for character in others if character.id == fight.of(attacker.id).target]
    foes = [
        character
        for character in others
        if are_foes(character, attacker) and not fight.of(character.id).is_down
    ]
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
    skills = [skill for skill in character.skills if skill.id == own]
    skills += (skill for skill in character.skills if skill.name.casefold() == name)
    return Pick(skill=skills[0].id) if skills else None


def squad_of(campaign: Campaign, attacker: Character) -> list[Character]:
    """The copies of the attacker's sheet who can act. On their turn, only those yet to have one."""
    fight, present = campaign.fight(attacker.game), combatants(campaign, attacker.game)
    if attacker == on_turn(campaign, attacker.game):
        present = present[present.index(attacker) :]
    return [
        character
        for character in present
        if character.sheet_id == attacker.sheet_id and can_act(fight, character.id)
    ]
