"""The Rules screen: each game's remembered settings."""

import htpy as h

from proba import registry
from proba.ui.screens.parts import Screen, form_of
from proba.ui.session import Session


def rules_screen(session: Session) -> Screen:
    text = session.world.text
    sections = []
    for game in registry.PACKAGES:
        editor = session.editor(game)
        form = form_of(session, editor, editor.read_settings())
        sections.append(
            h.section(".settings", data_game=game)[
                h.h2[form.text("title")], editor.view.settings(form)
            ]
        )
    body = h.div(".scroller")[h.p(".hint")[text("rules.intro")], h.div(".games")[sections]]
    return Screen(text("screen.rules"), body)
