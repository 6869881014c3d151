"""A player's view of the GM's fight, in one line above the result."""

from itertools import islice

from proba.campaign.requests.remote import Turn
from proba.campaign.state import Campaign
from proba.markup import Translator, dotted, icon
from proba.markup import html as h

_NAMED_AFTER = 2


def turn_strip(
    text: Translator, campaign: Campaign, game: str, turn: Turn, is_aimed: bool = True
) -> h.Element:
    queue = filter(None, map(campaign.find_seated, (*turn.waiting, *turn.following)))
    first, after = next(queue, None), islice(queue, _NAMED_AFTER)
    is_own = bool(first and not first.is_remote)
    whose = first and (
        text("fight.your_turn") if is_own else text("fight.turn_of", name=first.name)
    )
    if attacks := sum(request.kind == "attack" for request in campaign.remote.requests):
        is_own, whose = True, text("fight.defend_first", count=attacks)
    names = ", ".join(who.name for who in after if who != first)
    scene, own = campaign.scenes.get(game, {}), text.within(game)
    light = own(f"line.{scene['light']}") if "light" in scene else None
    round_name = text("move.round", round=turn.round) if turn.round else None
    torch = None
    if turn.torch is not None:
        torch = (
            text("fight.torch_short", minutes=turn.torch) if turn.torch else text("fight.torch_out")
        )
    return h.p("#turn", class_={"own": is_own})[
        icon("swords"),
        h.strong(dir="auto")[whose],
        " ",
        h.span[
            h.span[dotted(round_name, light, torch)],
            " ",
            h.span[text("fight.tap_target")]
            if is_own and not (is_aimed or attacks)
            else names and h.span(dir="auto")[text("fight.then", names=names)],
        ],
    ]
