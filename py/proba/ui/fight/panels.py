"""What is about the whole fight: who joins, the order, the torch, and its end."""

from functools import partial

from proba import registry
from proba.campaign.fight import moves, turns
from proba.campaign.fight.state import MOST_MINUTES, TORCH
from proba.campaign.state import STAYS_UP
from proba.core.character import RIVAL
from proba.core.fields import Flag, Slot
from proba.markup import (
    Call,
    IconName,
    Translator,
    aria_bool,
    button,
    dotted,
    icon,
    icon_button,
    region,
    signed,
)
from proba.markup import html as h
from proba.markup.inputs import Input, flag_input, text_input
from proba.ui.context import Page
from proba.ui.fight import actions, choices
from proba.ui.fight.encounter_view import prepare_button
from proba.ui.fight.joining import join_panel, scenes
from proba.ui.fight.state import FightScreen, PanelName
from proba.ui.play.state import RollState
from proba.ui.play.views.game_switch import game_switch
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.parts import link

# The book's tick, which is also a handy step for any torch.
_TICK = 10


def _game(page: Page) -> str:
    return page.get(RollState).game


def before_a_fight(page: Page) -> h.Node:
    return h.div(".section.stack")[setting_up(page)]


def setting_up(page: Page) -> h.Node:
    text, listed = page.text, scenes(page)
    return [
        game_switch(text, _game(page)),
        listed and [h.h2[text("scene.list")], listed],
        h.div(".chips")[prepare_button(text)],
        h.h2[text("fight.empty.title")],
        h.div(".card.stack")[h.p(".hint")[text("fight.empty.body")], join_panel(page)],
        h.div("#fight-panel.card.stack")[_torch(page)],
    ]


@region("fight-tools")
def bar(text: Translator, shown: PanelName) -> h.Element:
    def opener(panel: PanelName, symbol: IconName) -> h.Element:
        call, is_open = actions.open_panel(panel), aria_bool(shown == panel)
        control = button(call, id=f"open-{panel}", aria_expanded=is_open)
        return control[icon(symbol), text(f"fight.panel.{panel}")]

    return h.div("#fight-tools.chips")[
        opener("join", "user-plus"),
        opener("order", "arrow-down"),
        opener("torch", "flame"),
        opener("more", "ellipsis"),
        opener("end", "flag"),
    ]


def open_panel(page: Page) -> h.Node:
    name = page.get(FightScreen).panel
    if not name:
        return None
    draw = {"join": join_panel, "order": _order, "torch": _torch, "more": _more, "end": _end}[name]
    title = page.text(f"fight.panel.{name}")
    close = icon_button(actions.open_panel(name), "x", page.text("close"), id="close-fight-panel")
    return h.section("#fight-panel.panel", aria_label=title)[
        h.div(".panel-head")[h.h2[title], close], name == "join" and scenes(page), draw(page)
    ]


def _order(page: Page) -> h.Node:
    """The names stay where they are while the rows below take their new places."""
    placed, everyone = page.get(FightScreen).placed, turns.combatants(page.campaign, _game(page))
    return [
        h.p(".hint")[page.text("fight.order_hint")],
        h.div("#placing.chips")[
            (
                button(
                    actions.place_next(other.id),
                    "chip pick",
                    id=f"place-{other.id}",
                    disabled=other.id in placed,
                    aria_pressed=aria_bool(other.id in placed),
                )[
                    h.b[placed.index(other.id) + 1 if other.id in placed else "?"],
                    h.span(dir="auto")[other.name],
                ]
                for other in sorted(
                    everyone,
                    key=lambda character: (
                        bool(character.copies),
                        character.sheet_id,
                        character.number,
                    ),
                )
            )
        ],
    ]


def _torch(page: Page) -> h.Node:
    text, minutes, call = page.text, page.campaign.fight(_game(page)).torch, actions.set_torch()
    given = page.get(Inputs).input(
        text, "torch-minutes", text("fight.torch_minutes"), TORCH, minutes, call
    )

    def setting(value: int | str, **attributes: h.Attribute) -> h.Element:
        return button(call, "chip", value=value, data_input=given.id, **attributes)

    is_dark = minutes == 0 and "light" in registry.game(_game(page)).form.fields
    steps = {by: min(max((minutes or 0) + by, 0), MOST_MINUTES) for by in (-_TICK, _TICK)}
    return [
        h.div(".with-button")[
            text_input(given, inputmode="numeric"),
            (
                setting(after, id=f"torch{by:+}", disabled=after == (minutes or 0))[signed(by)]
                for by, after in steps.items()
            ),
        ],
        h.p(".hint")[text("fight.set_light" if is_dark else "fight.torch_hint")],
        minutes is not None and setting("", id="no-torch")[icon("x"), text("fight.put_out")],
    ]


def _switch(text: Translator, call: Call, input_id: str, label: str, is_on: bool) -> h.Element:
    return flag_input(
        Input(text, input_id, label, Slot(input_id, Flag(), False), str(int(is_on)), call)
    )


def _more(page: Page) -> h.Node:
    text, game = page.text, _game(page)
    stays_up = page.campaign.settings.get(game, {}).get(STAYS_UP.name)
    return [
        RIVAL in registry.game(game).form.roles and choices.watched(text, page.campaign, game),
        _switch(text, actions.set_going_down(), "goes-down", text("fight.goes_down"), not stays_up),
        h.div(".chips")[
            link(f"own_table/{game}", "table-2", text("fight.fumble_table")),
            prepare_button(text),
            link("dice", "dice-5", text("tray.open")),
            link("rest", "bed", text("screen.rest")),
            link("session", "sunrise", text("screen.session")),
        ],
        game_switch(text, game),
    ]


def _end(page: Page) -> h.Node:
    text, state, game = page.text, page.get(FightScreen), _game(page)

    option = partial(_switch, text)
    remarks = [
        text("chip.of", name=combatant.name, label=remark)
        for combatant in turns.combatants(page.campaign, game)
        if (remark := page.campaign.fight(game).of(combatant.id).remark)
    ]
    return [
        bool(remarks) and h.p(".hint")[text("fight.remarks_end", remarks=dotted(*remarks))],
        bool(moves.wounded_opponents(page.campaign, game))
        and option(
            actions.choose_ending("restores"), "restores", text("fight.restores"), state.restores
        ),
        page.campaign.fight(game).torch is not None
        and option(
            actions.choose_ending("puts_out"), "puts-out", text("fight.put_out"), state.puts_out
        ),
        button(actions.end(), "chip solid", id="end-fight")[text("fight.panel.end")],
    ]
