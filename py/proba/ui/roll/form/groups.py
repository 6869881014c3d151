"""Who is in a group roll, and what each of them rolls."""

from collections.abc import Mapping

from proba.core.character import OWN, RIVAL, Character, Pick
from proba.ui.roll.form.reading import Reading

Group = Mapping[str, Pick]


def everyone(reading: Reading) -> list[Character]:
    return [one for one in reading.table.characters if one.game == reading.game]


def rivals(reading: Reading) -> list[Character]:
    """Who can be the opponent. Copies are told apart once they can be wounded, or differ."""
    own, seated = reading.character, reading.sheets.get(RIVAL)
    rollers = {own.id if own else None, *(reading.draft.group or ())}
    return [
        one
        for sheet in everyone(reading)
        if sheet.id not in rollers
        for one in (sheet.individuals if _are_apart(sheet, seated) else (sheet,))
        if one.id not in rollers
    ]


def _are_apart(sheet: Character, seated: Character | None) -> bool:
    if seated and seated.sheet_id == sheet.id:
        return bool(seated.number)
    return sheet.takes_damage or bool(sheet.each and sheet.copies > 1)


def candidates(reading: Reading) -> list[Character]:
    """Everyone but the opponent."""
    rival = reading.sheets.get(RIVAL)
    return [one for one in everyone(reading) if not (rival and rival.sheet_id == one.id)]


def start(reading: Reading) -> Group:
    """An opponent starts a group of its own copies; otherwise all the players' characters join."""
    others, own = everyone(reading), reading.character
    members = [own] if own and own.copies else [one for one in others if not one.copies]
    model = own if OWN in reading.picks else None
    return {
        one.sheet_id: matching_pick(one, model, reading.picks.get(OWN, Pick()))
        for one in members or others
    }


def toggled(reading: Reading, character: Character) -> Group:
    group = dict(reading.draft.group or {})
    if group.pop(character.id, None) is None:
        leaders = ((reading.table.find(member), pick) for member, pick in group.items())
        group[character.id] = matching_pick(character, *next(leaders, (None, Pick())))
    return group


def same_pick_for_all(reading: Reading, pick: Pick) -> Group:
    model = reading.table.find(pick.character)
    members = (member.sheets[OWN] for member in reading.members)
    return {one.id: matching_pick(one, model, pick) for one in members}


def matching_pick(character: Character, model: Character | None, pick: Pick) -> Pick:
    """Their pick that matches the model's. A quick opponent uses its one skill for anything."""
    found = character.pick_like(model, pick) if model else None
    if not model or (character.copies and not (found and (found.skill or not pick.skill))):
        return character.first_pick()
    return found or Pick(character.attributes[0].id if character.attributes else None)
