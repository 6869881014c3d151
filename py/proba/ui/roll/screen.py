"""The Roll screen. Each of its three regions is redrawn only when its own arguments change."""

from contextlib import suppress

from proba import registry
from proba.campaign.rolls.follow_ups import find_offer
from proba.form.resolved import ResolvedForm
from proba.markup import dotted
from proba.markup import html as h
from proba.ui.context import Page
from proba.ui.play.pending import PendingRoll, due_offer, pending_offer, shown_rolls
from proba.ui.play.state import RollState
from proba.ui.play.views.check import check_pane
from proba.ui.play.views.choices import choices_row
from proba.ui.play.views.dock import defence_number, dock
from proba.ui.play.views.model import POOLS, view_of
from proba.ui.play.views.pad import pad_of
from proba.ui.play.views.result import Card
from proba.ui.play.views.results import results
from proba.ui.play.views.row_context import row_context
from proba.ui.roll import header
from proba.ui.roll.banner import banner
from proba.ui.roll.party import party
from proba.ui.shared.inputs import InvalidInput
from proba.ui.shared.parts import Screen, tray_link


def screen(page: Page) -> Screen:
    state, device = page.get(RollState), page.event.device
    resolved = state.read(page.campaign)
    view, rolls = view_of(page, resolved), shown_rolls(page, resolved)
    pad = pad_of(page, view, rolls) if page.phone.preferences.real_dice else None
    # A follow-up that waits for dice may have found fault with one of the result's inputs.
    rows = row_context(page)._replace(inputs=pad.inputs) if pad else row_context(page)
    due = _due(page, resolved) if view.has_follow_up else None
    offered = choices_row(rows, rolls, due and due[0], header.wound_button(view, rolls))
    is_in_dock = state.pad.is_fresh and not (pad or state.panel or view.form.defending)
    can_tap_dice = not (pad or view.question or view.source == "request" or due)
    card = Card(True, None if is_in_dock else offered, can_tap_dice)
    shown = banner(view, state.correction, has_result=bool(rolls), can_tap_dice=can_tap_dice)
    today = page.text.formats.day(page.now) if device.wide else None
    body: list[h.Node] = [
        _turn(page, resolved.game),
        h.div("#playing.scroller")[
            h.div("#outcome")[
                state.panel == POOLS and header.pools_panel(view, rows.inputs),
                device.wide and party(view, page.campaign),
                results(rows, rolls, shown, card, today),
            ],
            check_pane(view, rows.inputs),
        ],
        dock(view, defence_number(resolved), pad, offered if is_in_dock else None, due),
    ]
    switcher = header.switcher(view, page.campaign.characters)
    tools = [header.tool(view), tray_link(page.text)]
    return Screen(header.heading(view), body, tools, switcher=switcher)


def _turn(page: Page, game: str) -> h.Node:
    if not (turn := page.campaign.remote.turns.get(game)):
        return None
    from proba.ui.play.views.turn_strip import turn_strip

    return turn_strip(
        page.text, page.campaign, game, turn, bool(page.get(RollState).draft.check.rival)
    )


def _due(page: Page, resolved: ResolvedForm) -> tuple[PendingRoll, str] | None:
    """With its terms in words. None while one of its answers cannot be read."""
    if which := due_offer(page, resolved):
        with suppress(InvalidInput):
            pending, (_, offer) = pending_offer(page, which), find_offer(page.campaign, *which)
            text, view = page.text.within(resolved.game), registry.view(resolved.game)
            warning = view.offer_warning(text, offer, pending.answers)
            return pending, dotted(warning, view.offer_words(text, offer)[1])
    return None
