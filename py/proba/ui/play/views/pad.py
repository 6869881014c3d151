"""The pad that takes the faces of real dice, one tap a die."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from proba import registry
from proba.campaign.journal.entries import Roll
from proba.campaign.journal.thread import Thread
from proba.campaign.refusal import Refusal
from proba.campaign.rolls.checks import Attempt
from proba.campaign.rolls.follow_ups import open_offers
from proba.core.character import OWN
from proba.core.dice import Faces
from proba.markup import Translator, button, dotted, icon
from proba.markup import html as h
from proba.ui.context import Page
from proba.ui.play.actions import dice
from proba.ui.play.pending import PendingRoll, offer_title, pending_roll
from proba.ui.play.state import OfferId, RollState
from proba.ui.play.views.model import RollView
from proba.ui.play.views.row_context import helper_names
from proba.ui.shared.inputs import Inputs, InvalidInput


class PadView(NamedTuple):
    pending: PendingRoll | None
    faces: Faces
    due: Mapping[OfferId, str]  # the follow-ups that the next faces may be for, with their titles
    inputs: Inputs


def pad_of(page: Page, view: RollView, rolls: list[Thread[Roll]]) -> PadView:
    state, inputs = page.get(RollState).pad, page.get(Inputs)
    try:
        pending = pending_roll(page)
    except (Refusal, InvalidInput) as error:
        pending = PendingRoll((), page.text("pad.stalled"))
        inputs = inputs.with_error(error) if isinstance(error, InvalidInput) else inputs
    faces = state.faces_for(pending.dice) if pending else ()
    # On the fight screen, a defence or a group is on the form again as soon as it is rolled.
    is_next = page.get(RollState).attack or (
        state.is_fresh and not (view.form.defending or rolls[1:])
    )
    is_skipped = any(thread.version == state.skipped for thread in rolls)
    is_free = is_next and not (view.has_follow_up or faces or view.source or is_skipped)
    due = {
        OfferId(thread.entry.id, thread.version, name): dotted(
            offer_title(page.text, thread.entry.game, offer),
            thread.entry.at(thread.entry.sides[0]).name if rolls[1:] else None,
        )
        for thread in (rolls if is_free else ())
        for name, offer in open_offers(page.campaign, thread).items()
        if offer.due
    }
    return PadView(pending, faces, due, inputs)


def draw_pad(view: RollView, pad: PadView) -> h.Element:
    text, pending = view.text, pad.pending
    frame = h.section("#pad", aria_label=text("pad.toggle"))
    if pad.due:
        return frame[_choice(text, pad.due)]
    if not pending or not pending.dice:
        words = (pending.title or text("pad.no_dice")) if pending else text("pad.not_yet")
        return frame[h.div(".pad-head")[h.p[words]]]
    return frame[_next_face(view, pad, pending)]


def take_back(text: Translator, faces: Faces) -> h.Element:
    from proba.ui.play.actions.pad import take_back_face

    label = f"{text('pad.take_back')}: {faces[-1]}"
    return button(take_back_face(), "captioned", id="take-back", aria_label=label, title=label)[
        icon("delete"), h.span[faces[-1]]
    ]


def _next_face(view: RollView, pad: PadView, pending: PendingRoll) -> h.Node:
    from proba.ui.play.views.keys import ask_for_face

    is_plain_roll = not (pending.offer or view.form.correcting)
    whose = list(_owners(view.text, view.attempts))[len(pad.faces)] if is_plain_roll else None
    return ask_for_face(
        view.text,
        pad.inputs,
        pending,
        pad.faces,
        about=dotted(pending.title, whose),
        names_die=bool(pending.offer and not pending.check),  # a check's dice are the game's own
    )


def _owners(text: Translator, attempts: Sequence[Attempt]) -> Iterator[str]:
    """For each die, whose it is and which of their rolls it belongs to, where that needs saying."""
    for check, cast, _ in attempts:
        view = registry.view(check.game)
        throws = [throw for throw in registry.game(check.game).plan(check).throws if throw.dice]
        name = cast[OWN].name if len(attempts) > 1 else None
        helpers = helper_names(cast)
        for throw in throws:
            title = len(throws) > 1 and (
                helpers.get(view.tally_role(check, throw.name))
                or view.tally_title(text.within(check.game), check, throw.name)
            )
            yield from [dotted(name, title or None)] * len(throw.dice)


def _choice(text: Translator, due: Mapping[OfferId, str]) -> h.Node:
    return [
        h.div(".pad-head")[h.p[h.b[text("pad.for_what")]]],
        h.div(".chips.due")[
            (button(dice.take_offer(*offer), "chip solid")[title] for offer, title in due.items()),
            button(dice.skip_follow_up(next(iter(due)).version))[text("pad.new_roll")],
        ],
    ]
