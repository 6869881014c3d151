"""Moving from an iPhone's Safari, which may erase a site's data, to the home-screen app."""

from proba.markup import Translator, button, icon, icon_button
from proba.markup import html as h
from proba.ui.action import Action, Context
from proba.ui.context import Page
from proba.ui.shared.parts import Screen, column
from proba.ui.sharing import rescue


def screen(page: Page) -> Screen:
    text = page.text
    copy = button(rescue.copy_everything(), "primary", id="copy-everything")
    body = column(
        h.div(".stack")[
            h.p[text("backup.seven_days")],
            h.ol(".card.steps")[
                h.li[text("move_out.copy"), copy[text("move_out.button")]],
                h.li[text("move_out.add")],
                h.li[text("move_out.open", button=text("move_in"))],
            ],
            h.p(".hint")[text("move_out.afterwards")],
        ]
    )
    return Screen(text("screen.move"), body, back="characters")


def _words(text: Translator, title: str, detail: str) -> h.Node:
    return [icon("house"), h.span[h.b[title], " ", h.small[detail]], icon("chevron-right")]


def move_card(text: Translator) -> h.Element:
    words = _words(text, text("screen.move"), text("move_out.why"))
    return h.a("#move-out.card.open-row", href="#/move")[words]


def move_offer(page: Page) -> h.Element:
    """For the Roll screen, until it is turned down."""
    text = page.text
    way = (
        h.a("#move-out.open-row", href="#/move")[
            _words(text, text("screen.move"), text("move_out.why"))
        ]
        if "move_out" in page.event.device.can
        else button(rescue.ask_for_clipboard(), "open-row", id="move-in")[
            _words(text, text("move_in"), text("move_in.hint"))
        ]
    )
    return h.div("#move-offer.alert.fine", role="status")[
        way, icon_button(decline_move(), "x", text("dismiss"))
    ]


@Action
def decline_move(ctx: Context) -> None:
    ctx.store.update(lambda phone: phone._replace(move_declined=True))
