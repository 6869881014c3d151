"""Making a quick opponent: a name and a few numbers."""

import htpy as h

from proba import registry
from proba.core.character import NAME
from proba.markup.buttons import button
from proba.markup.inputs import text_input
from proba.ui.screens.parts import Screen, page
from proba.ui.screens.sheet import control, slot_label
from proba.ui.session import Session


def screen(session: Session) -> Screen:
    text = session.text
    game = session.subject if session.subject in registry.PACKAGES else session.roll.game
    controls = []
    for slot in registry.game(game).sheet.opponent_slots().values():
        label = slot_label(text, game, slot)
        given = session.inputs.held.input(text, f"opponent-{game}-{slot.name}", label, slot)
        controls.append(
            text_input(given, enter="add-opponent") if slot is NAME else control(given, game)
        )
    body = page(
        h.div(".stack")[
            h.p(".hint")[text("opponent.hint")],
            controls,
            button("characters.add_opponent", "primary", id="add-opponent", data_game=game)[
                text("opponent.add")
            ],
        ]
    )
    return Screen(text("screen.opponent"), body, back="characters")
