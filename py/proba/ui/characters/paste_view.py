"""A new character from pasted text."""

from contextlib import suppress

from proba import registry
from proba.core.character import NAME
from proba.core.errors import InvalidCheck
from proba.markup import button
from proba.markup import html as h
from proba.markup.inputs import Input, text_area
from proba.ui.characters import line_actions as actions
from proba.ui.characters.preview import preview
from proba.ui.characters.state import Boxes
from proba.ui.context import Page, Route
from proba.ui.play.state import RollState
from proba.ui.shared.parts import Screen, column


def screen(page: Page) -> Screen:
    text, subject = page.text, page.get(Route).subject
    games = [game for game in registry.PACKAGES if registry.game(game).sheet.points]
    game = next(game for game in (subject, page.get(RollState).game, *games) if game in games)
    box, name = page.get(Boxes).of(game), text("characters.unnamed")
    blank = registry.game(game).sheet.blank("", game, name)
    with suppress(InvalidCheck):  # the preview says what is wrong
        name = actions.applied_to(blank, box).after.name
    given = Input(text, "paste-text", text("paste.label"), NAME, box.text, actions.type_lines(game))
    add = button(actions.add_character(game), "primary", id="paste-add", data_from="paste-text")
    content = h.div("#paste.stack")[
        text_area(given, rows=(3, 3) if box.text else (8, 8)),
        preview(text, game, blank, box, "paste-text")
        or h.p(".hint")[text.within(game)("title"), ". ", text("paste.hint")],
    ]
    body = [
        column(content),
        h.div(".page.foot")[add[text("paste.add", name=name) if box.text else text("lines.add")]],
    ]
    return Screen(text("characters.new"), body, back="characters")
