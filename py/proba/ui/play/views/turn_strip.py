"""A player's view of the GM's fight, in one line above the result."""

from itertools import islice

from proba.campaign.requests.remote import Turn
from proba.campaign.state import Campaign
from proba.core.character import Character
from proba.markup import Translator, dotted, icon
from proba.markup import html as h

_NAMED_AFTER = 2


def turn_strip(
    text: Translator, campaign: Campaign, game: str, turn: Turn, is_aimed: bool = True
) -> h.Element:
    is_own, headline, more = _order(text, campaign, turn)
    if attacks := sum(request.kind == "attack" for request in campaign.remote.requests):
        is_own, headline = True, text("fight.defend_first", count=attacks)
    elif is_own and not is_aimed:
        more = text("fight.tap_target")
    return h.p("#turn", class_={"own": is_own})[
        icon("swords"),
        h.strong(dir="auto")[headline],
        " ",
        h.span[h.span[_scene(text, campaign, game, turn)], " ", more and h.span(dir="auto")[more]],
    ]


def _order(text: Translator, campaign: Campaign, turn: Turn) -> tuple[bool, str, str]:
    """Whether it is this phone's turn, the headline, and the rest."""
    queue = filter(None, map(campaign.find_seated, (*turn.waiting, *turn.following)))
    if not (first := next(queue, None)):
        return False, "", ""
    whose = text("fight.turn_of", name=first.name) if first.is_remote else text("fight.your_turn")
    names = ", ".join(who.name for who in islice(queue, _NAMED_AFTER) if who != first)
    then = names and text("fight.then", names=names)
    skipping = _seated(campaign, turn.skipping)
    is_own_skip = not all(who.is_remote for who in skipping)
    if is_own_skip and all(who.is_remote for who in _seated(campaign, turn.waiting)):
        return False, text("fight.you_skip"), dotted(whose, then)
    skips = (text("fight.skipper", name=who.name) for who in skipping)
    return not first.is_remote, whose, dotted(then, *skips)


def _seated(campaign: Campaign, ids: tuple[str, ...]) -> list[Character]:
    return [who for who in map(campaign.find_seated, ids) if who]


def _scene(text: Translator, campaign: Campaign, game: str, turn: Turn) -> str:
    scene = campaign.scenes.get(game, {})
    light = text.within(game)(f"line.{scene['light']}") if "light" in scene else None
    torch = None
    if turn.torch is not None:
        torch = (
            text("fight.torch_short", minutes=turn.torch) if turn.torch else text("fight.torch_out")
        )
    return dotted(text("move.round", round=turn.round) if turn.round else None, light, torch)
