"""What the next dice are for. It is worked out anew from the screen for each die."""

from typing import Any, NamedTuple

from proba import registry
from proba.campaign.journal.entries import Roll
from proba.campaign.journal.lookup import latest_rolls
from proba.campaign.journal.thread import Thread
from proba.campaign.rolls.corrections import missing_dice
from proba.campaign.rolls.follow_ups import find_offer, open_offers, taking
from proba.core.character import OWN
from proba.core.check import Check
from proba.core.dice import Faces
from proba.core.fields import Slot, Whole
from proba.core.offers import Offer, shared_kind
from proba.form.resolved import ResolvedForm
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
    from_form: tuple[str, ...] = ()  # the questions that the form answers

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
    resolved = state.read(page.campaign)
    if due := due_offer(page, resolved):
        return pending_offer(page, due)
    attempts = resolved.attempts
    if attempts and state.correction:
        return PendingRoll(missing_dice(page.campaign, state.correction.roll.id, attempts[0]))
    dice = tuple(sides for attempt in attempts for sides in attempt.dice)
    return PendingRoll(dice) if attempts else None


def given_faces(page: Page, pending: PendingRoll) -> Faces:
    """Those that the player has given on the pad so far."""
    pad = page.get(Tray).pad if pending.is_formula else page.get(RollState).pad
    return pad.faces_for(pending.dice)


def due_offer(page: Page, resolved: ResolvedForm) -> OfferId | None:
    """A check that the last result calls for, until the player turns to something else."""
    state, draft = page.get(RollState), resolved.draft
    is_free = not (state.attack or draft.defending or draft.setup.request or state.correction)
    if not (state.pad.is_fresh and is_free and page.get(Route).screen == "roll"):
        return None
    rolls = shown_rolls(page, resolved)
    for thread in rolls if len(rolls) == 1 and rolls[0].follow_ups else ():
        for name, offer in open_offers(page.campaign, thread).items():
            if offer.is_check and offer.role == OWN:
                return OfferId(thread.entry.id, thread.version, name)
    return None


def pending_offer(page: Page, which: OfferId) -> PendingRoll:
    """Raises Refusal if the offer is no longer open, and InvalidInput for a bad answer."""
    thread, offer = find_offer(page.campaign, *which)
    answers = page.get(Inputs).values(f"ask-{which.roll}-{which.name}", offer.asks)
    on_form = _on_form(page, which, offer) if offer.is_check else {}
    answers |= on_form
    answered = offer.answered(answers)
    taken = taking(page.campaign.journal, thread, which.name, answered)
    title = offer_title(page.text, thread.entry.game, offer)
    check = answered.check or offer.reroll
    return PendingRoll(
        taken.dice, title, taken.takes_total, check, which, answers, from_form=tuple(on_form)
    )


def _on_form(page: Page, which: OfferId, offer: Offer) -> dict[str, Any]:
    """The controls beside the gold button shape its roll. A sheet's numbers are another skill's."""
    resolved = page.get(RollState).read(page.campaign)
    if which != due_offer(page, resolved):
        return {}
    others = resolved.model.own_numbers if resolved.character else ()
    return {name: resolved.values[name] for name in offer.asks if name not in others}


def offer_title(text: Translator, game: str, offer: Offer) -> str:
    if shared_kind(offer.name):
        return text.shared(f"damage.offer.{offer.kind}")
    return registry.view(game).offer_words(text.within(game), offer)[0]


def shown_rolls(page: Page, resolved: ResolvedForm) -> list[Thread[Roll]]:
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
