"""What the next dice are for. It is worked out anew from the screen for each die."""

from typing import Any, NamedTuple

from proba import registry
from proba.campaign.rolls.corrections import missing_dice
from proba.campaign.rolls.follow_ups import find_offer, taking
from proba.core.check import Check
from proba.core.dice import Faces
from proba.core.fields import Slot, Whole
from proba.core.offers import Offer, shared_kind
from proba.markup import Translator
from proba.ui.context import Page, Route
from proba.ui.play.state import OfferId, RollState, Tray
from proba.ui.shared.inputs import Inputs


class PendingRoll(NamedTuple):
    dice: tuple[int, ...]
    title: str = ""  # a follow-up's
    takes_total: bool = False
    check: Check | None = None  # the one that a follow-up rolls, if known
    offer: OfferId | None = None
    answers: dict[str, Any] = {}  # to the offer's questions
    is_formula: bool = False  # the dice tray's

    @property
    def total_slot(self) -> Slot:
        return Slot("total", Whole(len(self.dice), sum(self.dice)), None)


def pending_roll(page: Page) -> PendingRoll | None:
    """The tray's formula, a waiting follow-up, or the form's check. None if it cannot be rolled."""
    if page.get(Route).screen == "dice":
        from proba.ui.play.tray import read_tray

        formula = read_tray(page).formula
        return formula and PendingRoll(formula.dice, "", formula.takes_total, is_formula=True)
    state = page.get(RollState)
    if state.pad.waiting:
        return pending_offer(page, state.pad.waiting)
    attempts = state.read(page.campaign).attempts
    if attempts and state.correction:
        return PendingRoll(missing_dice(page.campaign, state.correction.roll.id, attempts[0]))
    dice = tuple(sides for attempt in attempts for sides in attempt.dice)
    return PendingRoll(dice) if attempts else None


def given_faces(page: Page, pending: PendingRoll) -> Faces:
    """Those that the player has given on the pad so far."""
    pad = page.get(Tray).pad if pending.is_formula else page.get(RollState).pad
    return pad.faces_for(pending.dice)


def pending_offer(page: Page, which: OfferId) -> PendingRoll:
    """Raises Refusal if the offer is no longer open, and InvalidInput for a bad answer."""
    thread, offer = find_offer(page.campaign, *which)
    answers = page.get(Inputs).values(f"ask-{which.roll}-{which.name}", offer.asks)
    taken = taking(page.campaign.journal, thread, which.name, offer.answered(answers))
    title = offer_title(page.text, thread.entry.game, offer)
    return PendingRoll(taken.dice, title, taken.takes_total, offer.reroll, which, answers)


def offer_title(text: Translator, game: str, offer: Offer) -> str:
    if shared_kind(offer.name):
        return text.shared(f"damage.offer.{offer.kind}")
    return registry.view(game).offer_words(text.within(game), offer)[0]
