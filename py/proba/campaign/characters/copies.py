"""Changing how many a quick opponent is. A lone one is the sheet itself, and no copy of it."""

from proba import registry
from proba.campaign.fight.state import FightChange
from proba.campaign.imports.twins import renamed_fight
from proba.campaign.state import Campaign
from proba.core.character import SPARE, Character, copy_id


def with_copies(campaign: Campaign, sheet: Character, copies: int) -> Campaign:
    """The lone one and the first of several are the same combatant, with the same wounds.

    Nothing else changes, so the others come back as they left.
    """
    changed, first = sheet._replace(copies=copies), copy_id(sheet.id, 1)
    if sheet.copies == 1 < copies:
        shared = with_spare(sheet).copy(SPARE)
        others = {number: own for number, own in sheet.each.items() if int(number) != SPARE}
        changed = changed._replace(points=shared.points, conditions=shared.conditions, each=others)
        changed, names = changed.with_copy(sheet._replace(number=1)), {sheet.id: first}
    elif sheet.copies > 1 == copies:
        lone = sheet.copy(1)
        others = {number: own for number, own in sheet.each.items() if number != "1"}
        changed = changed._replace(points=lone.points, conditions=lone.conditions, each=others)
        changed, names = changed.with_copy(sheet._replace(number=SPARE)), {first: sheet.id}
    else:
        return campaign.with_character(changed)
    fight = renamed_fight(campaign.fight(sheet.game), names, with_copies=False)
    return campaign.with_character(changed).with_fight(sheet.game, fight)


def with_fresh_spare(sheet: Character) -> Character:
    """A lone opponent's copies are to be as they are, but unhurt and with no conditions."""
    if sheet.copies != 1:
        return sheet
    points = dict(sheet.points)
    for pool in registry.game(sheet.game).sheet.pools(sheet).values():
        if pool.most is not None:
            points[pool.key] = points.get(pool.key, 0) + pool.room
    return sheet.with_copy(sheet._replace(points=points, conditions=(), number=SPARE))


def with_spare(sheet: Character) -> Character:
    return sheet if str(SPARE) in sheet.each else with_fresh_spare(sheet)


def holder(sheet: Character, number: int) -> Character:
    """A copy, present or not, or for SPARE whoever holds what they share."""
    if not sheet.copies or number == (SPARE if sheet.copies > 1 else 1):
        return sheet
    return with_spare(sheet).copy(number)


def numbers_of(*sheets: Character) -> list[int]:
    """The copies that are present or have something of their own. The rest go with the spare."""
    known = ({*range(1, sheet.copies + 1), *map(int, sheet.each)} for sheet in sheets)
    return sorted(set().union(*known) - {SPARE})


def renumbered(campaign: Campaign, change: FightChange) -> FightChange:
    """With a lone opponent as the first copy if they are now several, and the other way round."""
    names = {
        character.id: copy_id(character.id, 1)
        for character in campaign.characters
        if character.copies > 1
    }
    names |= {
        copy_id(character.id, 1): character.id
        for character in campaign.characters
        if character.copies == 1
    }
    return FightChange(*(renamed_fight(fight, names, with_copies=False) for fight in change))
