"""The Roll screen. Each of its three regions is redrawn only when its own arguments change."""

from itertools import islice

from proba.core.character import OWN
from proba.markup import html as h
from proba.markup import region
from proba.table import Roll, lookup
from proba.table.lookup import latest_rolls
from proba.table.thread import Thread
from proba.ui.context import Page
from proba.ui.roll.form.reading import Reading
from proba.ui.roll.state import RollState
from proba.ui.roll.views import header, result
from proba.ui.roll.views.aftermath import RowContext, row_context
from proba.ui.roll.views.banner import banner
from proba.ui.roll.views.check import check_pane
from proba.ui.roll.views.dock import defence_number, dock
from proba.ui.roll.views.model import POOLS, view_of
from proba.ui.roll.views.pad import pad_of
from proba.ui.shared.parts import Screen

_EARLIER_ROWS_BESIDE_FORM = 5


def screen(page: Page) -> Screen:
    state, device = page.get(RollState), page.event.device
    reading = state.read(page.table)
    view, rolls = view_of(page, reading), _latest(page, reading)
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
        dock(view, defence_number(reading), pad),
    ]
    switcher = header.switcher(view, page.table.characters)
    return Screen(header.heading(view), body, header.tool(view), switcher=switcher)


def _latest(page: Page, reading: Reading) -> list[Thread[Roll]]:
    """The last roll of whoever rolls next, or the one whose follow-up waits for dice."""
    state, source = page.get(RollState), reading.setup.source
    if waiting := state.pad.waiting:
        return latest_rolls(page.table.journal, lambda roll: roll.id == waiting.roll)
    if source in ("correction", "request") and not state.shown:
        return []  # an old result must not pass for the answer
    character, group = reading.character, reading.draft.group
    rollers = {*group} if group is not None else {character.id if character else None}

    def is_wanted(roll: Roll) -> bool:
        own = roll.at(OWN)
        is_theirs = {own.character, own.individual} & rollers and roll.game == reading.game
        is_theirs = is_theirs and not roll.asks
        is_shown = state.shown in (roll.id, roll.group or roll.id)
        return is_shown or bool(is_theirs and source != "request")

    return latest_rolls(page.table.journal, is_wanted)


@region("results")
def results(
    rows: RowContext,
    rolls: list[Thread[Roll]],
    shown: h.Node,
    is_roomy: bool,
    today: str | None,
    below: h.Node = None,
) -> h.Node:
    return h.div("#results")[
        h.div("#latest", class_={"roomy": is_roomy})[
            shown, bool(rolls) and result.latest(rows, rolls, is_roomy=is_roomy), below
        ],
        today is not None and _earlier(rows, {thread.entry.id for thread in rolls}, today),
    ]


def _earlier(rows: RowContext, on_card: set[str], today: str) -> h.Node:
    from proba.ui.roll.views.rows import entry_list

    others = (row for row in lookup.rows(rows.table.journal) if row.main.entry.id not in on_card)
    return entry_list(rows, list(islice(others, _EARLIER_ROWS_BESIDE_FORM)), today)
