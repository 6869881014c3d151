"""A combatant's unfolded row: all that can be done to them."""

from collections.abc import Iterator
from functools import partial

from proba import registry
from proba.campaign.fight import turns
from proba.campaign.fight.state import REMARK
from proba.core.character import RIVAL, Character
from proba.core.sheet import Pool
from proba.markup import Call, Translator, aria_bool, button, dotted, icon
from proba.markup import html as h
from proba.markup.inputs import text_input
from proba.ui.context import Page
from proba.ui.fight import actions, choices
from proba.ui.fight.remote_sheet import remote_sheet
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.parts import link
from proba.ui.shared.pools import pool_rows, pools_in_use
from proba.ui.shared.words import pool_name


def has_defending_skill(game: str) -> bool:
    return RIVAL in registry.game(game).form.roles


def reserves(text: Translator, who: Character) -> Iterator[str]:
    if who.protection:
        yield text("fight.protection", protection=who.protection)
    for pool in filter(partial(_is_on_row, who), pools_in_use(who)):
        yield f"{pool_name(text, who.game, pool)}\N{NO-BREAK SPACE}{pool.amount}"


def _is_on_row(who: Character, pool: Pool) -> bool:
    """The GM cannot open a sheet that is on another phone, so its row has every counter."""
    if who.is_remote:
        return not pool.attribute and pool.key != who.damage_counter
    return pool.is_points and bool(pool.amount)


def unfolded(page: Page, now: turns.Lineup, who: Character, at: int) -> h.Element:
    text, campaign, inputs = page.text, page.campaign, page.get(Inputs)
    fight, sheet, is_down = now.fight, registry.game(who.game).sheet, who.id in now.down
    own, is_last = fight.of(who.id), at + 1 == len(now.everyone)
    shown = [pool.key for pool in pools_in_use(who) if not pool.attribute]
    write = actions.set_remark(who.id)
    remark = inputs.input(text, f"remark-{who.id}", text("fight.remark"), REMARK, own.remark, write)
    skips = own.lost_round > fight.round

    def toggle(call: Call, is_on: bool, words: str) -> h.Element:
        return button(call, aria_pressed=aria_bool(is_on))[words]

    return h.div(".stack")[
        h.p(".hint")[dotted(*reserves(text, who))],
        remote_sheet(page, who, "row")
        if who.is_remote
        else [
            not who.takes_damage and _add_health(text, inputs, who),
            pool_rows(text, inputs, who, shown),
        ],
        h.div(".chips")[
            toggle(actions.set_down(who.id, not is_down), is_down, text("fight.down")),
            not who.is_remote
            and toggle(
                actions.set_hidden(who.id, not own.is_hidden), own.is_hidden, text("fight.hidden")
            ),
            toggle(actions.set_skipping(who.id, not skips), skips, text("fight.skips_next")),
            (
                toggle(
                    actions.set_condition(who.id, name, name not in who.conditions),
                    name in who.conditions,
                    text.within(who.game)(f"line.{name}"),
                )
                for name in (() if who.is_remote else sheet.conditions)
            ),
        ],
        text_input(remark, unseen=True),
        has_defending_skill(who.game)
        and h.div(".columns")[
            not who.is_remote and choices.defence(text, who, f"defence-{who.id}"),
            fight.watched and choices.watched_own(text, campaign, who),
        ],
        h.div(".chips")[
            button(actions.place(who.id, at - 1), id="earlier", disabled=not at)[
                icon("arrow-up"), text("fight.earlier")
            ],
            button(actions.place(who.id, at + 1), id="later", disabled=is_last)[
                icon("arrow-down"), text("fight.later")
            ],
            who.id != fight.turn
            and now.is_present(who.id)
            and button(actions.give_turn(who.id))[text("fight.give_turn")],
            not who.is_remote
            and [
                button(actions.other_check(who.id))[icon("dices"), text("fight.other_check")],
                not who.copies and link(f"rest/{who.id}", "bed", text("screen.rest")),
                link(f"sheet/{who.sheet_id}", "pencil", text("fight.sheet")),
            ],
            button(actions.leave(who.id))[icon("x"), text("fight.leave")],
        ],
    ]


def _add_health(text: Translator, inputs: Inputs, who: Character) -> h.Element:
    given = inputs.input(text, f"health-{who.id}", text("fight.health_most"), actions.HEALTH)
    return h.div(".with-button")[
        text_input(given, enter="add-health", inputmode="numeric"),
        button(actions.add_health(who.id), "chip solid", id="add-health")[text("fight.add_health")],
    ]
