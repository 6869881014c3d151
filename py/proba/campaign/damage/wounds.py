"""Who can be hurt, and what damage does to their sheet."""

from itertools import islice

from proba.campaign.characters.opponent import Opponent
from proba.campaign.fight.turns import lineup
from proba.campaign.journal.changes import Participant
from proba.campaign.journal.chunks import newest_first
from proba.campaign.state import Campaign
from proba.core.character import OWN, TARGET, Character

_ENTRIES_SEARCHED = 50


def within_reach(campaign: Campaign, game: str, attacker: Participant) -> list[Character]:
    """Everyone else with a counter for damage, the likeliest first."""
    now, own = lineup(campaign, game), campaign.find(attacker.individual)
    fight = now.fight
    others = [
        copy
        for sheet in (Opponent(other).taker for other in campaign.with_remote_sheets().characters)
        if sheet.game == game and sheet.takes_damage
        for copy in sheet.individuals
        if copy.id != attacker.individual and not fight.of(copy.id).is_hidden
    ]
    likeliest = others[1:] and (
        fight.of(attacker.individual).target or _last_struck(campaign, attacker)
    )

    def unlikeliness(character: Character) -> tuple[bool, ...]:
        is_ally = bool(character.copies) == bool(own and own.copies)
        return (
            character.id in now.down or campaign.remote.states.get(character.id) == "down",
            character.id != likeliest,
            character.id not in fight.order,
            is_ally,
        )

    return sorted(others, key=unlikeliness)


def _last_struck(campaign: Campaign, attacker: Participant) -> str | None:
    for entry in islice(newest_first(campaign.journal), _ENTRIES_SEARCHED):
        struck = entry.at(TARGET).individual
        if entry.at(OWN).individual == attacker.individual != struck and struck:
            return struck
    return None
