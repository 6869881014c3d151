"""Making a quick opponent: a name and a few numbers."""

import htpy as h

from proba import registry
from proba.core.character import NAME
from proba.markup import button
from proba.markup.inputs import text_input
from proba.ui.characters import actions
from proba.ui.characters.sheet_view import control, slot_label
from proba.ui.context import Page, Route
from proba.ui.roll.state import RollState
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.parts import Screen, column


def screen(page: Page) -> Screen:
    text, subject = page.text, page.get(Route).subject
    game = subject if subject in registry.PACKAGES else page.get(RollState).game
    controls = []
    for slot in registry.game(game).sheet.opponent_slots().values():
        label = slot_label(text, game, slot)
        given = page.get(Inputs).input(text, f"opponent-{game}-{slot.name}", label, slot)
        controls.append(
            text_input(given, enter="add-opponent") if slot is NAME else control(given, game)
        )
    body = column(
        h.div(".stack")[
            h.p(".hint")[text("opponent.hint")],
            controls,
            button(actions.add_opponent(game), "primary", id="add-opponent")[text("opponent.add")],
        ]
    )
    return Screen(text("screen.opponent"), body, back="characters")
