"""The GM gives gear, money or experience to one player, or to each."""

from collections.abc import Sequence

from proba.campaign.damage import remote
from proba.core.character import NAME
from proba.core.fields import Slot, Whole
from proba.core.sheet import POINTS
from proba.markup import button, dotted
from proba.markup import html as h
from proba.markup.inputs import number_input, text_input
from proba.ui.action import Action, Context, PageEffects
from proba.ui.context import Page
from proba.ui.live.state import LiveState
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.notices import inform
from proba.ui.shared.words import title_words

_AMOUNT = Slot("amount", Whole(1, POINTS.high), 1)


def form(page: Page) -> h.Node:
    text, inputs, players = page.text, page.get(Inputs), page.campaign.remote.characters
    if not players:
        return h.p(".hint")[text("live.nobody")]
    return [
        h.div(".columns")[
            text_input(inputs.input(text, "gift-name", text("gift.what"), NAME)),
            number_input(inputs.input(text, "gift-amount", text("damage.amount"), _AMOUNT)),
        ],
        h.div(".chips")[
            bool(players[1:])
            and button(give([who.id for who in players]), "chip solid", id="give-all")[
                text("gift.each")
            ],
            (
                button(give([who.id]), data_give=who.name, dir="auto")[
                    text("gift.to", name=who.name)
                ]
                for who in players
            ),
        ],
    ]


@Action
def give(ctx: Context, who: Sequence[str]) -> PageEffects:
    inputs, stamp = ctx.get(Inputs), ctx.stamp()
    item, amount = inputs.value("gift-name", NAME), inputs.value("gift-amount", _AMOUNT)
    takers = [*filter(None, map(ctx.campaign.remote.find, who))]
    made = ctx.store.record(lambda campaign: remote.give(campaign, stamp, takers, item, amount))
    ctx.put(inputs.without("gift"))
    ctx.put(ctx.get(LiveState)._replace(panel=""))
    inform(ctx, dotted(*(title_words(ctx.text, entry) for entry in made)))
    return {"once": True}
