"""The top of the Roll screen: who is rolling, and what they have left to spend."""

from collections.abc import Sequence

import htpy as h

from proba import registry
from proba.core.character import Character
from proba.markup import Translator, cached, icon
from proba.markup.inputs import option_list, radio
from proba.markup.panels import panel_button
from proba.table.ledger import pools_of
from proba.ui.roll.actions.form import GROUP, choose_game, choose_player
from proba.ui.roll.views.model import POOLS, RollView
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.pools import pool_rows


def heading(view: RollView) -> str:
    if view.form.in_group:
        return view.text("group.title")
    return view.player.name if view.player else view.text("name")


def switcher(view: RollView, characters: Sequence[Character]) -> h.Node:
    if not characters or view.form.correcting:
        return None
    player = GROUP if view.form.in_group else view.player.id if view.player else ""
    everyone = tuple((one.game, one.id, one.name, one.copies) for one in characters)
    return _switcher(view.text, everyone, f"{view.form.model.check_class.game}/{player}")


@cached
def _switcher(
    text: Translator, everyone: tuple[tuple[str, str, str, int], ...], chosen: str
) -> h.Node:
    def options(game: str) -> list[tuple[str, str]]:
        own = [one for one in everyone if one[0] == game]
        is_crowd = sum(copies or 1 for *_, copies in own) > 1
        return [
            *((f"{game}/{character_id}", name) for _, character_id, name, _ in own),
            *([(f"{game}/{GROUP}", text("group.title"))] if is_crowd else []),
            (f"{game}/", text("player.none", game=text.within(game)("name"))),
        ]

    groups = (
        h.optgroup(label=text.within(game)("title"))[option_list(options(game), chosen)]
        for game in registry.PACKAGES
    )
    select = h.select("#player", **choose_player().on_edit, aria_label=text("player.label"))[groups]
    return h.fragment[icon("chevron-down"), select]


def tool(view: RollView) -> h.Node:
    pools = pools_of(view.player).values() if view.player else ()
    points = [pool for pool in pools if pool.is_points]
    if not points:
        game = view.form.model.check_class.game
        return not view.form.in_group and game_switch(view.text, game)
    return panel_button(
        view.form.actions, POOLS, "tool pool", view.panel == POOLS, id=f"open-{POOLS}"
    )[
        icon(view.game.points_icon),
        ([view.form.text(f"pool.{pool.key}"), " ", h.b[pool.amount]] for pool in points),
    ]


def pools_panel(view: RollView, inputs: Inputs) -> h.Node:
    if not view.player:
        return None
    text = view.text
    return h.section(".panel.opened", id=f"panel-{POOLS}", aria_label=text("pools.title"))[
        pool_rows(text, inputs, view.player),
        h.a(".chip", href=f"#/sheet/{view.player.id}")[icon("pencil"), text("pools.sheet")],
    ]


@cached
def game_switch(text: Translator, chosen: str) -> h.Node:
    shared = {"name": "game", "form": "check", **choose_game().on_edit}
    options = (
        radio("segment", text.within(game)("name"), game, chosen, "", id=f"game-{game}", **shared)
        for game in registry.PACKAGES
    )
    return h.div(".segments.games-switch", role="radiogroup", aria_label=text("game"))[options]
