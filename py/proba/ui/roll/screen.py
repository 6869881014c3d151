"""The Roll screen. Each of its three regions is redrawn only when its own arguments change."""

from proba.campaign.journal.entries import Roll
from proba.campaign.journal.lookup import latest_rolls
from proba.campaign.journal.thread import Thread
from proba.core.character import OWN
from proba.form.resolved import ResolvedForm
from proba.markup import html as h
from proba.ui.context import Page
from proba.ui.play.state import RollState
from proba.ui.play.views.aftermath import row_context
from proba.ui.play.views.check import check_pane
from proba.ui.play.views.dock import defence_number, dock
from proba.ui.play.views.model import POOLS, view_of
from proba.ui.play.views.pad import pad_of
from proba.ui.play.views.results import results
from proba.ui.roll import header
from proba.ui.roll.banner import banner
from proba.ui.shared.parts import Screen


def screen(page: Page) -> Screen:
    state, device = page.get(RollState), page.event.device
    resolved = state.read(page.campaign)
    view, rolls = view_of(page, resolved), _latest(page, resolved)
    pad = pad_of(page, view, rolls) if page.phone.preferences.real_dice else None
    # A follow-up that waits for dice may have found fault with one of the result's inputs.
    rows = row_context(page)._replace(inputs=pad.inputs) if pad else row_context(page)
    shown = banner(view, state.correction, has_result=bool(rolls))
    today = page.text.formats.day(page.now) if device.wide else None
    wound = header.wound_button(view, rolls)
    body: list[h.Node] = [
        h.div("#table.scroller")[
            h.div("#outcome")[
                state.panel == POOLS and header.pools_panel(view, rows.inputs),
                results(rows, rolls, shown, device.wide and device.tall, today, wound),
            ],
            check_pane(view, rows.inputs),
        ],
        dock(view, defence_number(resolved), pad),
    ]
    switcher = header.switcher(view, page.campaign.characters)
    return Screen(header.heading(view), body, header.tool(view), switcher=switcher)


def _latest(page: Page, resolved: ResolvedForm) -> list[Thread[Roll]]:
    """The last roll of whoever rolls next, or the one whose follow-up waits for dice."""
    state, source = page.get(RollState), resolved.setup.source
    if waiting := state.pad.waiting:
        return latest_rolls(page.campaign.journal, lambda roll: roll.id == waiting.roll)
    if source in ("correction", "request") and not state.shown:
        return []  # an old result must not pass for the answer
    character, group = resolved.character, resolved.draft.group
    rollers = {*group} if group is not None else {character.id if character else None}

    def is_wanted(roll: Roll) -> bool:
        own = roll.at(OWN)
        is_theirs = {own.character, own.individual} & rollers and roll.game == resolved.game
        is_theirs = is_theirs and not roll.asks
        is_shown = state.shown in (roll.id, roll.group or roll.id)
        return is_shown or bool(is_theirs and source != "request")

    return latest_rolls(page.campaign.journal, is_wanted)
