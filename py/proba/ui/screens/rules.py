"""The Rules screen: a short reference for each game, with its switches."""

import htpy as h

from proba import registry
from proba.markup.buttons import button
from proba.markup.icons import icon
from proba.ui.roll.view import form_of
from proba.ui.screens.parts import Screen, settings_link
from proba.ui.session import Session


def screen(session: Session) -> Screen:
    text = session.text
    jumps = (
        h.a(".chip", href=f"#/rules/{game}")[text.within(game)("title")]
        for game in registry.PACKAGES
    )
    body = h.div(".scroller")[
        h.div(".stack")[
            h.p(".hint")[text("rules.intro")],
            h.div(".chips")[jumps, button("sharing.rules")[icon("share-2"), text("share.rules")]],
        ],
        h.div(".games")[(_game(session, game) for game in registry.PACKAGES)],
    ]
    return Screen(text("screen.rules"), body, settings_link(text))


def _game(session: Session, game: str) -> h.Element:
    form = form_of(session.text, session.roll.read_rules(game, session.table), session.roll)
    return h.section(".section.stack", id=f"rule-{game}", tabindex=-1, data_game=game)[
        h.h2[form.text("title")],
        (
            h.article(
                id=f"rule-{game}-{topic}",
                class_=["card", "stack", "topic", {"sought": session.subject == f"{game}-{topic}"}],
                tabindex=-1,
            )[h.h3[form.text(f"topic.{topic}")], content]
            for topic, content in registry.view(game).reference(form).items()
        ),
    ]
