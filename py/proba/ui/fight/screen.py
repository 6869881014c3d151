"""The fight screen: the combatants on one side, and the result and the next attack on the other."""

from typing import NamedTuple

from proba.campaign.fight import turns
from proba.campaign.journal.entries import Roll
from proba.campaign.journal.lookup import group_of, latest_rolls
from proba.campaign.journal.thread import Thread, is_roll
from proba.campaign.undo import last_steps
from proba.core.cache import cache_recent
from proba.core.character import Character
from proba.markup import Translator, aria_bool, button, dotted, icon, region
from proba.markup import html as h
from proba.ui.context import Page, Route
from proba.ui.fight import actions, loose_ends, panels
from proba.ui.fight.attack_view import attack_dock, attack_form
from proba.ui.fight.encounter_view import encounter_note
from proba.ui.fight.roster import roster
from proba.ui.fight.state import FightScreen
from proba.ui.play.state import Attack, Joining, RollState
from proba.ui.play.views.choices import choices_row
from proba.ui.play.views.model import view_of
from proba.ui.play.views.pad import pad_of
from proba.ui.play.views.result import Card
from proba.ui.play.views.results import results
from proba.ui.play.views.row_context import row_context
from proba.ui.shared.folds import Unfolded
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.notices import Notices
from proba.ui.shared.parts import Screen, column, redo_button, undo_button
from proba.ui.shared.words import short_words


def is_fighting(page: Page) -> bool:
    return bool(turns.combatants(page.campaign, page.get(RollState).game))


def screen(
    page: Page,
    below: h.Node = None,
    beside: h.Node = None,
    under_result: h.Node = None,
    *,
    has_dock: bool = True,
) -> Screen:
    """`below` goes under the rows, or first while there are none.

    `beside` takes the place of a tablet's earlier rolls.
    """
    text, state = page.text, page.get(RollState)
    attacker = page.campaign.find_seated((state.attack or Attack()).attacker)
    if not (attacker and is_fighting(page)):
        back = None if page.campaign.fights else "characters"
        body = column(below, panels.before_a_fight(page))
        return Screen(text("fight.title"), body, tools(page), back)
    today = text.formats.day(page.now) if page.event.device.wide and not beside else None
    own = page.only(RollState, FightScreen, Inputs, Joining, Notices, Route, Unfolded)
    parts = _parts(own, attacker, h.render(under_result), today, has_dock)
    panes = h.div("#fight.scroller")[
        h.div("#outcome")[parts.outcome, beside], h.div("#roster.stack")[parts.roster, below]
    ]
    now = turns.lineup(page.campaign, state.game)
    title = text("move.round", round=now.fight.round)
    return Screen(title, [panes, parts.dock], [_skipping(text, now), parts.tools])


def _skipping(text: Translator, now: turns.Lineup) -> h.Node:
    """Beside the round, since their rows may be out of sight."""
    skipping = filter(None, map(now.find, now.skipping(now.fight.round)))
    words = dotted(*(text("fight.skipper", name=who.name) for who in skipping))
    return words and h.p("#skipping", dir="auto", role="status")[words]


class _Parts(NamedTuple):
    outcome: h.Node
    roster: h.Node
    dock: h.Node
    tools: h.Node


@cache_recent
def _parts(
    page: Page, attacker: Character, under_result: h.Node, today: str | None, has_dock: bool
) -> _Parts:
    """News from another phone redraws the screen, and mostly changes none of these."""
    state, own = page.get(RollState), page.only(RollState, FightScreen, Inputs)
    view, rolls = view_of(page, state.read(page.campaign)), _shown_rolls(page)
    pad = pad_of(page, view, rolls) if page.phone.preferences.real_dice else None
    rows = row_context(page)._replace(inputs=pad.inputs) if pad else row_context(page)
    loose = h.render([loose_ends.under_result(page, rolls), under_result])
    card = Card(is_brief=True, choices=choices_row(rows, rolls, None))
    awaits_dice = (state.attack and state.attack.draft.setup.request) or state.pad.waiting
    outcome: h.Node = [
        attack_form(page, view, attacker),
        results(rows, rolls, None, card, today, loose),
    ]
    combatants: h.Node = [
        panels.bar(page.text, page.get(FightScreen).panel),
        panels.open_panel(page),
        encounter_note(page, state.game),
        _roster(own, attacker, rolls),
    ]
    dock = bool(has_dock or awaits_dice) and _dock(own, view, attacker, pad)
    return _Parts(h.render(outcome), h.render(combatants), dock, h.render(tools(page)))


@region("combatants")
def _roster(page: Page, attacker: Character, rolls: list[Thread[Roll]]) -> h.Element:
    return roster(page, attacker, loose_ends.waiting_damage(page, attacker.game, rolls))


_dock = region("dock")(attack_dock)


def _shown_rolls(page: Page) -> list[Thread[Roll]]:
    state, recalled, journal = (
        page.get(RollState),
        page.get(FightScreen).recalled,
        page.campaign.journal,
    )
    if state.pad.waiting or recalled == state.shown:
        wanted = state.pad.waiting.roll if state.pad.waiting else recalled
        return latest_rolls(journal, lambda roll: roll.id == wanted)
    steps = filter(is_roll, last_steps.in_this_fight(page.campaign, state.game))
    rolls = (thread for thread in steps if not (thread.entry.is_call or thread.has_given_way))
    if not (latest := next(rolls, None)):
        return []
    return group_of(journal, latest.entry.group) if latest.entry.group else [latest]


def tools(page: Page) -> h.Node:
    text, game = page.text, page.get(RollState).game
    torch = page.campaign.fight(game).torch
    last, undone = last_steps.to_undo(page.campaign, game), last_steps.to_redo(page.campaign, game)
    is_open = page.get(FightScreen).panel == "torch"
    return [
        torch is not None
        and button(
            actions.open_panel("torch"), "tool pool", id="torch", aria_expanded=aria_bool(is_open)
        )[
            [
                icon("flame"),
                h.span[text("fight.torch")],
                " ",
                h.b[torch],
                " ",
                text("fight.minutes"),
            ]
            if torch
            else text("fight.torch_out")
        ],
        undone is not None and redo_button(text, actions.undo(undone.id), "redo-step"),
        last is not None
        and undo_button(
            text,
            actions.undo(last.entry.id, last.version),
            text("undo.step", step=short_words(text, last.entry)),
            "undo-step",
        ),
    ]
