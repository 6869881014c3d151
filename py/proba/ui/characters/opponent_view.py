"""Making a quick opponent: a name and a few numbers. `#/opponent/GAME/table` is for the GM's."""

from proba import registry
from proba.markup import button
from proba.markup import html as h
from proba.ui.characters import actions
from proba.ui.characters.controls import control, slot_label
from proba.ui.context import Page, Route
from proba.ui.play.state import RollState
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.parts import Screen, column


def screen(page: Page) -> Screen:
    text, (subject, _, origin) = page.text, page.get(Route).subject.partition("/")
    game = subject if subject in registry.PACKAGES else page.get(RollState).game
    back = origin if origin.partition("/")[0] in ("table", "scene") else "characters"
    sheet, controls = registry.game(game).sheet, []
    for slot in sheet.opponent_slots().values():
        if slot.name == next(iter(sheet.quick), None):
            controls.append(h.p(".hint")[text.within(game)("sheet.opponent_hint")])
        label = slot_label(text, game, slot)
        given = page.get(Inputs).input(text, f"opponent-{game}-{slot.name}", label, slot)
        controls.append(control(given, game, enter="add-opponent"))
    add = button(actions.add_opponent(game, back), "primary", id="add-opponent")
    body = [
        column(h.div("#opponent.stack")[h.p(".hint")[text("opponent.hint")], controls]),
        h.div(".page.foot")[add[text("opponent.add")]],
    ]
    return Screen(text("screen.opponent"), body, back=back)
