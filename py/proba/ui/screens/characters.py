"""The Characters screen. Próba keeps no sheets, so it says where the numbers go."""

import htpy as h

from proba.ui.screens.parts import Screen, empty_state
from proba.ui.session import Session


def characters_screen(session: Session) -> Screen:
    text = session.world.text
    body = h.div(".scroller")[empty_state(text, "users", "characters.empty")]
    return Screen(text("screen.characters"), body)
