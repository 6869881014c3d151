"""Commands for saved checks."""

from proba.campaign.characters.sheets import bare, free_name
from proba.campaign.journal.entries import Stamp
from proba.campaign.journal.fields import MOST_TRAITS
from proba.campaign.refusal import Refusal
from proba.campaign.state import Binned, Campaign
from proba.core.character import SavedCheck


def save_check(
    campaign: Campaign, stamp: Stamp, game: str, character_id: str | None, saved: SavedCheck
) -> Campaign:
    """A check saved under a name that is in use takes that one's place, which goes to the bin.

    It keeps that one's damage, unless it has its own.
    """
    for at, old in enumerate(campaign.saved_checks(game, character_id)):
        if old.name.casefold() == saved.name.casefold():
            campaign = remove_check(campaign, stamp, game, character_id, old.id)
            saved = saved._replace(damage=saved.damage or old.damage)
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


def set_check_damage(campaign: Campaign, character_id: str, saved_id: str, damage: str) -> Campaign:
    character = campaign.character(character_id)
    checks = (
        check._replace(damage=damage) if check.id == saved_id else check
        for check in character.saved
    )
    return with_saved(campaign, character.game, character_id, tuple(checks))
