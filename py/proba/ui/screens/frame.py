"""What surrounds every screen: its heading, the alerts and the navigation."""

from collections.abc import Iterator

import htpy as h

from proba.markup.icons import IconName, icon
from proba.ui.screens.characters import characters_screen
from proba.ui.screens.history import history_screen
from proba.ui.screens.roll import roll_screen
from proba.ui.screens.rules import rules_screen
from proba.ui.session import SCREENS, Session

_VIEWS = {
    "roll": roll_screen,
    "history": history_screen,
    "characters": characters_screen,
    "rules": rules_screen,
}
_ICONS: dict[str, IconName] = {
    "roll": "dices",
    "history": "scroll-text",
    "characters": "users",
    "rules": "book-open",
}


def frame(session: Session) -> h.Fragment:
    text = session.world.text
    # Drawn before the alerts, as reading the history may turn up damage.
    screen = _VIEWS[session.screen](session)
    return h.fragment[
        h.header("#header")[h.h1[screen.heading], screen.tools],
        h.div("#alerts")[list(_alerts(session))],
        h.main(id=f"screen-{session.screen}")[screen.body],
        h.nav("#navigation", aria_label=text("navigation"))[
            (
                h.a(href=f"#/{name}", aria_current=name == session.screen and "page")[
                    icon(_ICONS[name]), text(f"screen.{name}")
                ]
                for name in SCREENS
            )
        ],
    ]


def _alerts(session: Session) -> Iterator[h.Element]:
    text, store = session.world.text, session.store
    if store.trouble:
        yield h.div(".alert", role="alert")[
            icon("circle-alert"), h.p[text(f"storage.{store.trouble}")]
        ]
    for message in (store.found_damage and text("storage.damaged"), session.notice):
        if message:
            yield h.div(".alert", role="alert")[
                icon("circle-alert"),
                h.p[message],
                h.button(type="button", data_action="dismiss", aria_label=text("dismiss"))[
                    icon("x")
                ],
            ]
