"""The offer of a new session, after half a day without a roll."""

from proba.campaign.sessions.new_session import lasting_conditions
from proba.campaign.sessions.scene import own_conditions
from proba.markup import Translator, cached, dotted, icon, icon_button
from proba.markup import html as h
from proba.ui.action import Action
from proba.ui.context import Context, Page
from proba.ui.session.words import condition_words, scene_words


@Action
def decline(ctx: Context) -> None:
    now = ctx.now
    ctx.store.update(lambda phone: phone._replace(session_declined=now))


def session_offer(page: Page) -> h.Node:
    text, campaign, fights = page.text, page.campaign, page.campaign.fights.values()
    conditions = [(character.game, name) for character, name in lasting_conditions(page.campaign)]
    conditions += (
        (game, name) for game in campaign.scenes for name in own_conditions(campaign, game)
    )
    still_on = dotted(
        *scene_words(text, campaign),
        *(condition_words(text, *condition) for condition in dict.fromkeys(conditions)),
        text("session.fight") if any(fight.order for fight in fights) else None,
        text("session.torch") if any(fight.torch is not None for fight in fights) else None,
    )
    return _offer(text, still_on)


@cached
def _offer(text: Translator, still_on: str) -> h.Node:
    detail = text("session.still_on", things=still_on) if still_on else text("session.offer.hint")
    return h.div("#session-offer.alert.fine", role="status")[
        h.a(".open-row", href="#/session")[
            icon("sunrise"),
            h.span[h.b[text("session.offer")], " ", h.small[detail]],
            icon("chevron-right"),
        ],
        icon_button(decline(), "x", text("session.decline"), id="decline-session"),
    ]
