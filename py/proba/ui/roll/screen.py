"""The Roll screen. This module reads the session; the views that it calls take frozen values."""

from itertools import islice

import htpy as h

from proba import registry
from proba.core.character import OWN
from proba.table.draft import REQUESTS
from proba.table.journal import Entry
from proba.table.rolling import open_offers
from proba.table.threads import Thread, latest_rolls, threads
from proba.ui.roll import edits, header, result
from proba.ui.roll.banner import Banner, banner, banner_of
from proba.ui.roll.check import check_pane
from proba.ui.roll.dock import Dock, Due, dock
from proba.ui.roll.reading import Reading
from proba.ui.roll.throws import offer_title, pad_throw
from proba.ui.roll.view import POOLS, RollView, view_of
from proba.ui.screens.parts import RowContext, Screen, row_context
from proba.ui.session import Session

_EARLIER_ROWS_BESIDE_FORM = 5


def screen(session: Session) -> Screen:
    state, reading, region = session.roll, session.read(), session.regions.draw
    view, rolls = view_of(session.text, reading, state), _latest(session, reading)
    # First, since a follow-up that waits may find fault with one of the result's inputs.
    bottom = _dock(session, reading, view, rolls)
    rows = row_context(session)
    device, inputs = session.device, rows.inputs
    today = session.text.formats.day(session.world.now()) if device.wide else None
    is_roomy = device.wide and device.tall
    # All that `_results` draws from.
    results = (rows, rolls, banner_of(view, state, has_result=bool(rolls)), is_roomy, today)
    body: list[h.Node] = [
        h.div("#table.scroller")[
            h.div("#outcome")[
                state.panel == POOLS and header.pools_panel(view, inputs),
                region("results", results, lambda: _results(*results)),
            ],
            region("check", (view, inputs), lambda: check_pane(view, inputs)),
        ],
        region("dock", bottom, lambda: dock(bottom)),
    ]
    return Screen(
        header.heading(view),
        body,
        header.tool(view),
        switcher=header.switcher(view, session.table.characters),
    )


def _latest(session: Session, reading: Reading) -> list[Thread]:
    """The last roll of whoever rolls next, or the one whose follow-up waits for dice."""
    if waiting := session.roll.pad.waiting:
        return latest_rolls(session.table.journal, lambda roll: roll.id == waiting.entry)
    if reading.setup.source in ("correction", *REQUESTS) and not session.roll.shown:
        return []  # an old result must not pass for the answer
    character, group = reading.character, reading.draft.group
    rollers = {*group} if group is not None else {character.id if character else None}

    def is_wanted(roll: Entry) -> bool:
        own = roll.cast.get(OWN)
        is_theirs = (
            reading.setup.source not in REQUESTS
            and (own.character if own else None) in rollers
            and roll.game == reading.game
        )
        return is_theirs or session.roll.shown in (roll.id, roll.group or roll.id)

    return latest_rolls(session.table.journal, is_wanted)


def _results(
    rows: RowContext, rolls: list[Thread], shown: Banner | None, is_roomy: bool, today: str | None
) -> h.Node:
    return h.div("#results")[
        h.div("#latest", class_={"roomy": is_roomy})[
            shown and banner(rows.text, shown),
            bool(rolls) and result.latest(rows, rolls, is_roomy=is_roomy),
        ],
        today is not None and _earlier(rows, rolls, today),
    ]


def _earlier(rows: RowContext, on_card: list[Thread], today: str) -> h.Node:
    from proba.ui.screens.entries import entry_list

    ids = {thread.entry.id for thread in on_card}
    others = (row for row in threads(rows.table.journal) if row.entry.root not in ids)
    return entry_list(rows, list(islice(others, _EARLIER_ROWS_BESIDE_FORM)), today)


def _dock(session: Session, reading: Reading, view: RollView, rolls: list[Thread]) -> Dock:
    number = None
    if reading.model.defence and reading.draft.group is None and not view.form.correcting:
        defence = reading.again(edits.open_defence(reading.draft))
        if defence.question not in ("skill", "attribute"):
            number = registry.view(reading.game).defence_number(defence.values)
    if not session.preference("real_dice"):
        return Dock(view, number)
    throw, pad = pad_throw(session), session.roll.pad
    faces = pad.faces_for(throw.dice) if throw else ()
    is_free = not (pad.waiting or faces or view.source or view.defending)
    due = [
        Due(offer_title(session.text, thread, offer), thread.entry.id, thread.state, offer.name)
        for thread in (rolls[-1:] if is_free and len(rolls) == 1 else ())
        for offer in open_offers(session.table, thread)
        if offer.due and thread.state != pad.passed
    ]
    return Dock(view, number, True, throw, faces, tuple(due), session.inputs.held)
