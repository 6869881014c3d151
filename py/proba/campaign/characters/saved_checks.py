"""Commands for saved checks."""

from typing import Any

from proba import registry
from proba.campaign.characters.sheets import bare, free_name
from proba.campaign.journal.entries import Stamp
from proba.campaign.journal.fields import MOST_TRAITS
from proba.campaign.refusal import Refusal
from proba.campaign.state import Binned, Campaign
from proba.core.character import OWN, SavedCheck
from proba.core.sheet import Sheet


def save_check(
    campaign: Campaign, stamp: Stamp, game: str, character_id: str | None, saved: SavedCheck
) -> Campaign:
    """A check saved under a name that is in use takes that one's place, which goes to the bin.

    It keeps that one's cost, and its damage unless it has its own.
    """
    for at, old in enumerate(campaign.saved_checks(game, character_id)):
        if old.name.casefold() == saved.name.casefold():
            campaign = remove_check(campaign, stamp, game, character_id, old.id)
            saved = saved._replace(
                damage=saved.damage or old.damage, cost=old.cost, paid_from=old.paid_from
            )
            fight = campaign.fight(game)
            for who in [key for key, own in fight.combatants.items() if own.attack == old.id]:
                campaign = campaign.with_fight(
                    game, campaign.fight(game).with_combatant(who, attack=saved.id)
                )
            return _insert_check(campaign, game, character_id, saved, at)
    return _insert_check(campaign, game, character_id, saved, MOST_TRAITS)


def add_check(
    campaign: Campaign,
    game: str,
    character_id: str | None,
    saved: SavedCheck,
    at: int = MOST_TRAITS,
) -> Campaign:
    """Beside any namesake, and under a name that tells them apart."""
    checks = campaign.saved_checks(game, character_id)
    if any(check.id == saved.id for check in checks):
        return campaign
    named = saved._replace(name=free_name(saved.name, checks))
    return _insert_check(campaign, game, character_id, named, at)


def remove_check(
    campaign: Campaign, stamp: Stamp, game: str, character_id: str | None, saved_id: str
) -> Campaign:
    checks, owner = campaign.saved_checks(game, character_id), campaign.find(character_id)
    for at, saved in enumerate(checks):
        if saved.id == saved_id:
            item = Binned(stamp.id, "check", stamp.time, at=at)
            if owner:
                owner = campaign.character(owner.sheet_id)
                item = item._replace(characters=(bare(owner)._replace(saved=(saved,)),))
            else:
                item = item._replace(saved={game: (saved,)})
            kept = checks[:at] + checks[at + 1 :]
            return with_saved(campaign.with_binned(item), game, character_id, kept)
    raise Refusal("gone")


def _insert_check(
    campaign: Campaign, game: str, character_id: str | None, saved: SavedCheck, at: int
) -> Campaign:
    checks = campaign.saved_checks(game, character_id)
    return with_saved(campaign, game, character_id, (*checks[:at], saved, *checks[at:]))


def with_saved(
    campaign: Campaign, game: str, character_id: str | None, checks: tuple[SavedCheck, ...]
) -> Campaign:
    if len(checks) > MOST_TRAITS:
        raise Refusal("too_many", limit=MOST_TRAITS)
    if character_id:
        sheet = campaign.character(campaign.character(character_id).sheet_id)  # copies share theirs
        return campaign.with_character(sheet._replace(saved=checks))
    saved = {**campaign.saved, game: checks}
    return campaign._replace(saved={game: kept for game, kept in saved.items() if kept})


def edit_check(
    campaign: Campaign, character_id: str, saved_id: str, name: str, value: Any
) -> Campaign:
    """Set its name, damage, cost, counter or pick, or its spell level."""
    character = campaign.character(character_id)

    sheet = registry.game(character.game).sheet

    def edited(check: SavedCheck) -> SavedCheck:
        if name == OWN:
            return check._replace(picks={**check.picks, OWN: value})
        if name not in SavedCheck._fields and value is None:  # it is no spell after all
            gone = {name, *sheet.spell}
            values = {key: held for key, held in check.values.items() if key not in gone}
            return check._replace(values=values, by_hand=tuple(sorted({*check.by_hand} - gone)))
        if name not in SavedCheck._fields:
            return as_spell(sheet, check, value)
        others = [other for other in character.saved if other.id != saved_id]
        changed: dict[str, Any] = {name: free_name(value, others) if name == "name" else value}
        check = check._replace(**changed)
        return check._replace(cost=check.cost or 1) if name == "paid_from" and value else check

    checks = (edited(check) if check.id == saved_id else check for check in character.saved)
    return with_saved(campaign, character.game, character_id, tuple(checks))


def as_spell(sheet: Sheet[Any], check: SavedCheck, level: int) -> SavedCheck:
    """So that a fumble is a burst of that level, whatever the skill's activity."""
    if not sheet.spell_level:
        return check
    values = {**check.values, **sheet.spell, sheet.spell_level: level}
    return check._replace(values=values, by_hand=tuple(sorted({*check.by_hand, *sheet.spell})))


def spell_level(sheet: Sheet[Any], check: SavedCheck) -> int | None:
    """None for a check that is no spell."""
    is_spell = sheet.spell and sheet.spell.items() <= check.values.items()
    return int(check.values.get(sheet.spell_level, 1)) if is_spell else None
