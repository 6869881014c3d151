"""How a fight has gone, in the few facts that the story keeps."""

from proba.campaign.fight.state import FightSummary
from proba.campaign.fight.turns import lineup
from proba.campaign.journal.lookup import find_entry
from proba.campaign.state import Campaign


def summary_of(campaign: Campaign, game: str, time: int) -> FightSummary | None:
    """Of the one that is on, if any, were it to end at that time."""
    fight, now = campaign.fight(game), lineup(campaign, game)
    if not fight.order:
        return None
    first = find_entry(campaign.journal, fight.id) if fight.id else None
    seen = [who for who in now.everyone if not fight.of(who.id).is_hidden]
    return FightSummary(
        max(time - first.time, 0) if first else 0,
        max([1, *(own.acted_round for own in fight.combatants.values())]),
        tuple(who.name for who in seen if who.copies),
        tuple(who.name for who in seen if who.id in now.down),
    )
