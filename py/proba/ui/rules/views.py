"""The Rules screen: a short reference for the game in play, with its switches."""

from proba import registry
from proba.markup import button, icon
from proba.markup import html as h
from proba.ui.context import Page, Route
from proba.ui.play.actions.form import FORM_ACTIONS
from proba.ui.play.state import RollState
from proba.ui.play.views.model import form_of
from proba.ui.rules.actions import edit, fill, step
from proba.ui.rules.state import RulesState
from proba.ui.shared.parts import Screen, settings_link
from proba.ui.sharing.actions import share_rules

_ACTIONS = FORM_ACTIONS._replace(edit=edit, step=step, fill=fill)


def screen(page: Page) -> Screen:
    text, sought = page.text, page.get(Route).subject.partition("-")[0]
    shown = sought if sought in registry.PACKAGES else page.get(RollState).game
    jumps = (
        h.a(".chip", href=f"#/rules/{game}")[text.within(game)("title")]
        for game in registry.PACKAGES
        if game != shown
    )
    body = h.div(".scroller")[
        h.div(".stack")[
            h.p(".hint")[text("rules.intro")],
            h.div(".chips")[jumps, button(share_rules())[icon("share-2"), text("share.rules")]],
        ],
        h.div(".games")[_game(page, shown)],
    ]
    return Screen(text("screen.rules"), body, settings_link(text))


def _game(page: Page, game: str) -> h.Element:
    form = form_of(page, page.get(RulesState).read(game, page.campaign), _ACTIONS)
    sought = page.get(Route).subject
    return h.section(".section.stack", id=f"rule-{game}", tabindex=-1, data_game=game)[
        h.h2[form.text("title")],
        (
            h.article(
                id=f"rule-{game}-{topic}",
                class_=["card", "stack", "topic", {"sought": sought == f"{game}-{topic}"}],
                tabindex=-1,
            )[h.h3[form.text(f"topic.{topic}")], content]
            for topic, content in registry.view(game).reference(form).items()
        ),
    ]
