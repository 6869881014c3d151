"""What the player may do after a roll."""

from collections.abc import Iterator
from itertools import groupby

from proba import registry
from proba.campaign.journal.entries import Roll
from proba.campaign.journal.thread import Thread
from proba.campaign.rolls.follow_ups import open_offers
from proba.campaign.state import OWN_TABLE
from proba.core.character import RIVAL
from proba.core.offers import Offer, shared_kind
from proba.markup import button, icon
from proba.markup import html as h
from proba.markup.inputs import number_input
from proba.ui.play.actions.dice import take_offer
from proba.ui.play.actions.entries import amend
from proba.ui.play.pending import PendingRoll
from proba.ui.play.views.row_context import RowContext, draw_safely, role_names
from proba.ui.shared.inputs import InvalidInput
from proba.ui.shared.parts import link


def choices(
    rows: RowContext, thread: Thread[Roll], *, is_open: bool, due: PendingRoll | None = None
) -> list[h.Node]:
    """Unlikely ones are left out until the result `is_open`.

    The gold button makes the roll that is `due`, so that has no button here.
    """
    if thread.undone:
        return []
    found = (
        *_offers(rows, thread, is_open, due),
        _missing(rows, thread, is_open),
        _amendment(rows, thread),
    )
    return list(filter(None, found))


def choices_row(
    rows: RowContext, rolls: list[Thread[Roll]], due: PendingRoll | None, more: h.Node = None
) -> h.Node:
    """For the dock or a brief card. A group's card, and one that is opened, have their own."""
    if len(rolls) != 1 or "result" in rows.unfolded:
        return None

    def draw(rows: RowContext) -> h.Node:
        thread = rolls[0]._replace(entry=rolls[0].judged)
        found = [*choices(rows, thread, is_open=False, due=due), more]
        return any(found) and h.div("#choices")[found]

    return draw_safely(rows, draw) or None  # so that the dock need not be drawn again


def whose(rows: RowContext, thread: Thread[Roll], role: str) -> str:
    """Empty unless both sides rolled here."""
    final = thread.final()
    text = rows.text.within(final.game)
    side = role and registry.view(final.game).role_title(text, final.check, role)
    return side and (role_names(thread.entry).get(role) or side)


def _missing(rows: RowContext, thread: Thread[Roll], is_open: bool) -> h.Node:
    """The way to what a follow-up lacks: a table of fumbles, a weapon's damage, or a counter."""
    game, campaign = thread.entry.game, rows.campaign
    if any(step.formula for step in thread.follow_ups):
        from proba.ui.play.views.damage import no_counter

        return no_counter(rows.text, campaign, thread)
    if thread.entry.at(RIVAL).is_remote:
        from proba.ui.play.views.damage import no_formula

        if way_to_sheet := no_formula(rows.text, campaign, thread):
            return way_to_sheet
    is_wanted = (
        is_open or game in campaign.fights
    ) and OWN_TABLE.name not in campaign.settings.get(game, {})
    if is_wanted and registry.view(game).is_combat_fumble(thread.final().result):
        return link(f"own_table/{game}", "table-2", rows.text("damage.paste_table"), "tool")
    return None


def _offers(
    rows: RowContext, thread: Thread[Roll], is_open: bool, due: PendingRoll | None
) -> Iterator[h.Element]:
    offers = open_offers(rows.campaign, thread).values()
    shown = (offer for offer in offers if offer.likely or is_open)
    for role, own in groupby(shown, lambda offer: offer.role):
        title = whose(rows, thread, role)
        buttons = [_offer(rows, thread, offer, due) for offer in own]
        yield h.div(".offers", role="group", aria_label=title or rows.text("offers"))[
            title and h.h3(".caption", dir="auto")[title], buttons
        ]


def _offer(rows: RowContext, thread: Thread[Roll], offer: Offer, due: PendingRoll | None) -> h.Node:
    entry = thread.entry
    if shared_kind(offer.name):
        from proba.ui.play.views.damage import offered

        return offered(rows.text, rows.inputs, thread, offer)
    text, view = rows.text.within(entry.game), registry.view(entry.game)
    title, detail = view.offer_words(text, offer)
    key = f"{entry.id}-{offer.name}"
    is_due = bool(due and due.offer and due.offer.name == offer.name)
    questions = [
        number_input(rows.inputs.input(text, f"ask-{key}-{name}", text(f"field.{name}"), slot))
        for name, slot in offer.asks.items()
        if not (due and is_due and name in due.from_form)
    ]
    if is_due:
        return bool(questions) and h.div(".columns.questions")[questions]
    try:
        warning = view.offer_warning(text, offer, rows.inputs.values(f"ask-{key}", offer.asks))
    except InvalidInput:
        warning = ""
    return [
        bool(questions)
        and h.div(class_=["columns", "questions", {"tiles": len(questions) > 2}])[questions],
        button(
            take_offer(entry.id, thread.version, offer.name),
            "offer" if detail else "offer brief",
            id=f"offer-{key}",
            data_offer=offer.name,
        )[
            h.b[title],
            " ",
            detail and h.small[detail],
            warning and [" ", h.small(".warning")[warning]],
        ],
    ]


def _amendment(rows: RowContext, thread: Thread[Roll]) -> h.Node:
    final = thread.final()
    key = registry.view(final.game).amendment(final.check, final.result)
    if not key or thread.entry.asks:
        return None
    return button(amend(thread.entry.id, key), "tool", id="amend")[
        icon("swords"), rows.text.within(final.game)(f"amend.{key}")
    ]
