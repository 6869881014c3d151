"""The switch between the games."""

from proba import registry
from proba.markup import Translator, cached
from proba.markup import html as h
from proba.markup.inputs import radio
from proba.ui.play.actions.form import choose_game


@cached
def game_switch(text: Translator, chosen: str) -> h.Node:
    shared = {"name": "game", "form": "check", **choose_game().on_edit}
    options = (
        radio("segment", text.within(game)("name"), game, chosen, "", id=f"game-{game}", **shared)
        for game in registry.PACKAGES
    )
    return h.div(".segments.games-switch", role="radiogroup", aria_label=text("game"))[options]
