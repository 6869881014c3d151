"""Who is in a group roll, and what each of them rolls."""

from collections.abc import Mapping, Sequence

from proba.core.character import NO_SKILL, OWN, RIVAL, Character, Pick, alias_key
from proba.form.resolved import ResolvedForm

Group = Mapping[str, Pick]


def everyone(resolved: ResolvedForm) -> list[Character]:
    return [
        character for character in resolved.campaign.characters if character.game == resolved.game
    ]


def rivals(resolved: ResolvedForm) -> list[Character]:
    """Who can be the opponent. Copies are told apart once they can be wounded, or differ."""
    own, cast_sheet = resolved.character, resolved.sheets.get(RIVAL)
    rollers = {own.id if own else None, *(resolved.draft.group or ())}
    return [
        character
        for sheet in everyone(resolved)
        if sheet.id not in rollers
        for character in (sheet.individuals if _are_apart(sheet, cast_sheet) else (sheet,))
        if character.id not in rollers
    ]


def _are_apart(sheet: Character, cast_sheet: Character | None) -> bool:
    if cast_sheet and cast_sheet.sheet_id == sheet.id:
        return bool(cast_sheet.number)
    return sheet.takes_damage or bool(sheet.each and sheet.copies > 1)


def candidates(resolved: ResolvedForm) -> list[Character]:
    """Everyone but the opponent."""
    rival = resolved.sheets.get(RIVAL)
    return [
        character
        for character in everyone(resolved)
        if not (rival and rival.sheet_id == character.id)
    ]


def start(resolved: ResolvedForm) -> Group:
    """An opponent starts a group of its own copies; otherwise all the players' characters join."""
    others, own = everyone(resolved), resolved.character
    members = (
        [own] if own and own.copies else [character for character in others if not character.copies]
    )
    model = own if OWN in resolved.picks else None
    return {
        character.sheet_id: matching_pick(character, model, resolved.picks.get(OWN, Pick()))
        for character in members or others
    }


def toggled(resolved: ResolvedForm, character: Character) -> Group:
    group = dict(resolved.draft.group or {})
    if group.pop(character.id, None) is None:
        leaders = ((resolved.campaign.find(member), pick) for member, pick in group.items())
        group[character.id] = matching_pick(character, *next(leaders, (None, Pick())))
    return group


def same_pick_for_all(resolved: ResolvedForm, pick: Pick) -> Group:
    model = resolved.campaign.find(pick.character)
    members = (member.sheets[OWN] for member in resolved.members)
    return {member.id: matching_pick(member, model, pick) for member in members}


def matching_pick(character: Character, model: Character | None, pick: Pick) -> Pick:
    """Their pick that matches the model's. A quick opponent uses its one skill for anything."""
    found = character.pick_like(model, pick) if model else None
    if not model or (character.copies and not (found and (found.skill or not pick.skill))):
        return character.first_pick()
    return found or Pick(character.attributes[0].id if character.attributes else None)


def unmatched(sheet: Character, picks: Sequence[tuple[Character, Pick]]) -> str | None:
    """The skill that others in the group roll, if nobody has said whether this sheet has it."""
    own = next((pick for member, pick in picks if member.id == sheet.id), Pick())
    skills = (member.skill(pick) for member, pick in picks if not member.copies)
    name = next((skill.name for skill in skills if skill), None)
    if not name or own.skill or sheet.copies or not sheet.skills or sheet.pick_named(name, None):
        return None
    return None if sheet.aliases.get(alias_key(name)) == NO_SKILL else name
