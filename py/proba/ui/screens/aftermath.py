"""Under a result: what it cost, the follow-ups taken, and those still on offer."""

from collections.abc import Iterator
from itertools import groupby

import htpy as h

from proba import registry
from proba.core.offers import Offer
from proba.markup.buttons import button
from proba.markup.explanation import effect_box, tray
from proba.markup.inputs import number_input
from proba.markup.text import dotted
from proba.table.journal import Entry
from proba.table.rolling import open_offers
from proba.table.threads import Thread
from proba.ui import words
from proba.ui.screens.parts import RowContext


def aftermath(rows: RowContext, thread: Thread, *, is_open: bool = True) -> h.Node:
    """Unlikely offers are left out until the result `is_open`."""
    if undo := thread.undone:
        return changes(rows, undo)
    standing = thread.standing
    text, view = rows.text.within(standing.game), registry.view(standing.game)
    has_answered = any(not step.stands for step in thread.steps)
    effects = (
        effect_box(text, effect)
        for effect in (standing.result.effects if standing.result else ())
        if not (has_answered and effect.name in view.prompts)
    )
    parts = [
        changes(rows, thread.entry),
        *(_step(rows, step) for step in thread.steps if step.stands),
        *effects,
        *(_step(rows, step) for step in thread.steps if not step.stands),
        *_offers(rows, thread, is_open),
    ]
    return any(parts) and h.div(".aftermath")[parts]


def changes(rows: RowContext, entry: Entry) -> h.Node:
    lines = [words.change_words(rows.text, entry, change) for change in entry.changes]
    return bool(lines) and h.p(".changes")[dotted(*lines)]


def _step(rows: RowContext, step: Entry) -> h.Element:
    text, view = rows.text.within(step.game), registry.view(step.game)
    result = step.result
    assert result
    verdict = None if step.stands else words.verdict_words(text, step)
    own_dice = text.shared("entry.own_dice") if step.own_dice and not step.stands else None
    return h.div(class_=["step", {"fresh": step.id == rows.just_rolled}])[
        h.div(".step-head")[
            h.strong[dotted(words.title_words(text, step), verdict, own_dice)],
            not step.stands and tray(text, view, step.check, result, hooked=False),
            changes(rows, step),
        ],
        not step.stands
        and [effect_box(text, effect, with_options=True) for effect in result.effects],
    ]


def _offers(rows: RowContext, thread: Thread, is_open: bool) -> Iterator[h.Element]:
    standing = thread.standing
    text, view = rows.text.within(standing.game), registry.view(standing.game)
    shown = (offer for offer in open_offers(rows.table, thread) if offer.likely or is_open)
    for seat, offers in groupby(shown, lambda offer: offer.seat):
        title = seat and view.seat_title(text, standing.check, seat)
        yield h.div(".offers", role="group", aria_label=title or text.shared("offers"))[
            title and h.h3(".caption")[title],
            [_offer(rows, thread, offer) for offer in offers],
        ]


def _offer(rows: RowContext, thread: Thread, offer: Offer) -> h.Node:
    entry = thread.entry
    text, view = rows.text.within(entry.game), registry.view(entry.game)
    title, detail = view.offer_words(text, offer)
    key = f"{entry.id}-{offer.name}"
    questions = [
        number_input(rows.inputs.input(text, f"ask-{key}-{name}", text(f"field.{name}"), slot))
        for name, slot in offer.asks.items()
    ]
    return [
        bool(questions)
        and h.div(class_=["columns", "questions", {"tiles": len(questions) > 2}])[questions],
        button(
            "take_offer",
            "offer" if detail else "offer brief",
            id=f"offer-{key}",
            data_id=entry.id,
            data_state=thread.state,
            data_offer=offer.name,
            data_answers=f"ask-{key}",
        )[h.b[title], " ", detail and h.small[detail]],
    ]
