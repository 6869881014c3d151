"""What surrounds every screen: its heading, the alerts and the navigation."""

from importlib import import_module

import htpy as h
from markupsafe import Markup

from proba.markup.icons import icon
from proba.markup.memory import drawn_once
from proba.markup.text import Translator
from proba.ui.routes import SCREENS, TABS
from proba.ui.screens.alerts import alerts
from proba.ui.screens.parts import Screen, icon_link
from proba.ui.session import Session


def frame(session: Session) -> tuple[str, str]:
    """The page's title and content."""
    text = session.text
    module = "roll.screen" if session.screen == "roll" else f"screens.{session.screen}"
    screen: Screen = import_module(f"proba.ui.{module}").screen(session)
    # Drawn before the alerts, as reading the history may turn up damage.
    body = Markup(h.fragment[screen.body])
    said_id, said = session.announcement
    content = h.fragment[
        h.header("#header")[
            screen.back and icon_link(screen.back, "arrow-left", text("back")),
            h.div(".heading")[h.h1(dir="auto")[screen.heading], screen.switcher],
            screen.tools,
        ],
        h.section("#alerts", aria_label=text("alerts"))[alerts(session)],
        h.main(id=f"screen-{session.screen}")[body],
        _navigation(text, SCREENS[session.screen]),
        # A new element each time, so that the same result twice is said twice.
        h.div("#announcer.unseen", aria_live="polite")[said and h.p(id=f"said-{said_id}")[said]],
    ]
    return text("title", screen=text(f"screen.{session.screen}")), "".join(content.iter_chunks())


@drawn_once
def _navigation(text: Translator, current: str | None) -> h.Node:
    tabs = (
        h.a(id=f"tab-{name}", href=f"#/{name}", aria_current=name == current and "page")[
            icon(symbol), h.span[text(f"screen.{name}")]
        ]
        for name, symbol in TABS.items()
    )
    return h.nav("#navigation", aria_label=text("navigation"))[tabs]
