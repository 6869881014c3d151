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
from proba.markup import Translator, button, dotted, icon_button
from proba.markup import html as h
from proba.ui.context import Page
from proba.ui.play.actions import dice
from proba.ui.play.pending import PendingRoll, offer_title, pending_roll
from proba.ui.play.state import OfferId, RollState
from proba.ui.play.views.aftermath import helper_names
from proba.ui.play.views.model import RollView
from proba.ui.shared.inputs import Inputs, InvalidInput

_KEYS_IN_A_ROW = 6


class PadView(NamedTuple):
    pending: PendingRoll | None
    faces: Faces
    due: Mapping[OfferId, str]  # the follow-ups that the next faces may be for, with their titles
    inputs: Inputs
    gives_way_to: str = ""  # the version of a result whose choices the keys would hide


def pad_of(page: Page, view: RollView, rolls: list[Thread[Roll]]) -> PadView:
    state, inputs = page.get(RollState).pad, page.get(Inputs)
    try:
        pending = pending_roll(page)
    except (Refusal, InvalidInput) as error:
        pending = PendingRoll((), page.text("pad.stalled"))
        inputs = inputs.with_error(error) if isinstance(error, InvalidInput) else inputs
    faces = state.faces_for(pending.dice) if pending else ()
    # On the fight screen, a defence or a group is on the form again as soon as it is rolled.
    is_next = page.get(RollState).attack or not (view.form.defending or rolls[1:])
    is_skipped = any(thread.version == state.skipped for thread in rolls)
    is_free = is_next and not (state.waiting or faces or view.source or is_skipped)
    due = {
        OfferId(thread.entry.id, thread.version, name): dotted(
            offer_title(page.text, thread.entry.game, offer),
            thread.entry.at(thread.entry.sides[0]).name if rolls[1:] else None,
        )
        for thread in (rolls if is_free else ())
        for name, offer in open_offers(page.campaign, thread).items()
        if offer.due
    }
    is_fresh = is_free and state.has_rolled and rolls
    is_in_the_way = is_fresh and _is_cramped(page, pending) and _asks(page, rolls[-1])
    return PadView(pending, faces, due, inputs, rolls[-1].version if is_in_the_way else "")


def _is_cramped(page: Page, pending: PendingRoll | None) -> bool:
    device, sides = page.event.device, max(pending.dice, default=0) if pending else 0
    return not device.wide and (not device.tall or sides > _KEYS_IN_A_ROW)


def _asks(page: Page, thread: Thread[Roll]) -> bool:
    """Whether the rules leave a choice that the player has not begun to make."""
    final = thread.final()
    prompts = registry.view(final.game).prompts
    return (
        any(effect.name in prompts for effect in final.result.effects)
        and all(step.stands for step in thread.follow_ups)
        and any(offer.likely for offer in open_offers(page.campaign, thread).values())
    )


def draw_pad(view: RollView, pad: PadView) -> h.Element:
    text, pending = view.text, pad.pending
    frame = h.section("#pad", aria_label=text("pad.toggle"))
    cancel = pending and pending.title and icon_button(dice.clear_pad(), "x", text("cancel"))
    if pad.due:
        return frame[_choice(text, pad.due)]
    if pad.gives_way_to:
        new_roll = button(dice.skip_follow_up(pad.gives_way_to), id="new-roll")[
            text("pad.new_roll")
        ]
        return frame[h.div(".pad-head")[h.p[text("pad.choose_above")], new_roll]]
    if not pending or not pending.dice:
        words = (pending.title or text("pad.no_dice")) if pending else text("pad.not_yet")
        return frame[h.div(".pad-head")[h.p[words], cancel]]
    return frame[_next_face(view, pad, pending, cancel)]


def _next_face(view: RollView, pad: PadView, pending: PendingRoll, cancel: h.Node) -> h.Node:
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
        cancel=cancel,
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
        h.div(".chips")[
            (button(dice.take_offer(*offer), "chip solid")[title] for offer, title in due.items()),
            button(dice.skip_follow_up(next(iter(due)).version))[text("pad.new_roll")],
        ],
    ]
