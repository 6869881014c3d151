"""A game's fight in a line, for the screens that ask what should become of it."""

from proba.campaign.state import Campaign
from proba.markup import Translator, dotted

_MOST_NAMED = 6


def fight_words(text: Translator, campaign: Campaign, game: str, *, with_torch: bool = True) -> str:
    fight = campaign.fight(game)
    names = [character.name for character in map(campaign.find, fight.order) if character]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [text("chip.more", count=len(names) - _MOST_NAMED + 1)]
    torch = fight.torch if with_torch else None
    return dotted(
        text("session.round", round=fight.round) if fight.round else None,
        ", ".join(names),
        None if torch is None else text("session.torch_left", minutes=torch),
    )
