"""What the next dice are for, worked out anew from the screen each time, and what they then do."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from proba import registry
from proba.core.character import OWN
from proba.core.check import Check
from proba.core.dice import Faces
from proba.core.fields import Slot, Whole
from proba.core.offers import Offer
from proba.markup.text import Translator, dotted
from proba.table import mending, rolling
from proba.table.journal import Entry, Stamp, newest_first
from proba.table.refusal import Refusal
from proba.table.rolling import Attempt
from proba.table.threads import Thread, latest_rolls
from proba.ui.roll import edits, opening
from proba.ui.roll.reading import Reading, read
from proba.ui.roll.state import FollowUp
from proba.ui.session import Session
from proba.ui.typed_inputs import Unfinished
from proba.ui.words import entry_line


class Throw(NamedTuple):
    """Dice that something is waiting for, whoever rolls them."""

    dice: tuple[int, ...]
    title: str = ""  # a follow-up's
    whose: tuple[str, ...] = ()  # for each die, when they belong to several rolls
    takes_total: bool = False
    check: Check | None = None  # the one that a follow-up rolls, if known

    @property
    def total_slot(self) -> Slot:
        return Slot("total", Whole(len(self.dice), sum(self.dice)), None)


# Takes the faces or their total, and whether the dice were real.
Landing = Callable[[Faces | int, bool], None]


def next_throw(session: Session) -> tuple[Throw, Landing] | None:
    """The waiting follow-up, or else the form's check. None while the form cannot be rolled.

    Raises Unfinished if a number that the follow-up asks for is not valid.
    """
    if waiting := session.roll.pad.waiting:
        return follow_up_throw(session, waiting)
    reading = session.read()
    if not reading.attempts:
        return None
    if correction := session.roll.correction:
        dice = mending.missing_dice(correction.roll, reading.attempts[0])
        return Throw(dice), partial(_land_correction, session, correction.roll, reading)
    dice = tuple(sides for attempt in reading.attempts for sides in attempt.dice)
    return Throw(dice), partial(land_roll, session, reading)


def pad_throw(session: Session) -> Throw | None:
    """As `next_throw`, for drawing: with each die's owner, and never raising."""
    waiting = session.roll.pad.waiting
    try:
        found = next_throw(session)
    except (Refusal, Unfinished):
        return Throw((), session.text("pad.stalled"))
    if found is None or waiting or session.roll.correction:
        return found and found[0]
    return found[0]._replace(whose=tuple(_owners(session.text, session.read().attempts)))


def _owners(text: Translator, attempts: Sequence[Attempt]) -> Iterator[str]:
    """For each die, whose it is and which of their rolls it belongs to, where that needs saying."""
    for check, cast in attempts:
        view = registry.view(check.game)
        throws = [throw for throw in registry.game(check.game).plan(check).throws if throw.dice]
        name = cast[OWN].name if len(attempts) > 1 else None
        for throw in throws:
            title = len(throws) > 1 and view.tally_title(text.within(check.game), check, throw.name)
            yield from [dotted(name, title or None)] * len(throw.dice)


def land_roll(session: Session, reading: Reading, faces: Faces | int, own_dice: bool) -> None:
    assert not isinstance(faces, int)
    stamp = session.stamp()
    roll = partial(
        rolling.roll, stamp=stamp, attempts=reading.attempts, faces=faces, own_dice=own_dice
    )
    session.store.apply(roll, replay=partial(roll, insist=True))
    session.roll = session.roll.landed(stamp.id).edited(edits.after_roll(reading))
    if reading.draft.defending:
        session.settle()
        session.roll = session.roll.edited(edits.close_defence(reading.model, session.roll.draft))
    session.unfolded.discard("result")
    announce(session, stamp)


def _land_correction(
    session: Session, roll: Entry, reading: Reading, extra: Faces | int, own_dice: bool
) -> None:
    assert not isinstance(extra, int)
    stamp, (attempt,) = session.stamp(roll.time), reading.attempts
    was_latest = is_latest(session, roll.id)
    session.store.apply(
        lambda table: mending.correct(table, stamp, roll.id, attempt, extra, own_dice)
    )
    session.roll = session.roll.landed(stamp.id)
    if was_latest and not roll.group:
        _keep_what_was_forgotten(session, roll, reading)
    announce(session, stamp)


def _keep_what_was_forgotten(session: Session, roll: Entry, corrected: Reading) -> None:
    """Darkness that a correction adds is still there for the next roll."""
    before = read(roll.game, corrected.table, opening.correction_of(corrected.table, roll))
    for key, field in corrected.model.fields.items():
        now = session.read()
        is_lasting = field.lasts == "scene" or (
            field.lasts == "character"
            and field.owner == "mine"
            and corrected.draft.character == now.draft.character
        )
        if is_lasting and corrected.values[key] != before.values[key]:
            session.roll = session.roll.edited(edits.set_field(now, key, corrected.shown(key)))


def follow_up_throw(session: Session, waiting: FollowUp) -> tuple[Throw, Landing]:
    """Raises Refusal if the offer is no longer open."""
    thread, offer = rolling.find_offer(session.table, waiting.entry, waiting.state, waiting.offer)
    answers = session.inputs.values(waiting.answers, offer.asks)

    def land(thrown: Faces | int, own_dice: bool) -> None:
        stamp = session.stamp(max(entry.time for entry in (thread.entry, *thread.later)))
        session.store.apply(
            lambda table: rolling.take_offer(
                table, stamp, thread.entry.id, thread.state, offer.name, answers, thrown, own_dice
            )
        )
        session.inputs.forget(f"ask-{thread.entry.id}")
        session.roll = session.roll.with_pad(session.roll.pad.cleared())
        announce(session, stamp)

    action, title = offer.answered(answers), offer_title(session.text, thread, offer)
    return Throw(action.dice, title, (), bool(action.settle_total), offer.reroll), land


def offer_title(text: Translator, thread: Thread, offer: Offer) -> str:
    game = thread.entry.game
    return registry.view(game).offer_words(text.within(game), offer)[0]


def is_latest(session: Session, entry_id: str) -> bool:
    return any(row.entry.id == entry_id for row in latest_rolls(session.table.journal))


def announce(session: Session, stamp: Stamp) -> None:
    """Show and say what the command with this stamp has just written."""
    newest = newest_first(session.table.journal)
    written = [
        entry for entry in takewhile(lambda e: e.id.startswith(stamp.id), newest) if entry.is_row
    ]
    lines = (entry_line(session.text, entry) for entry in reversed(written))
    session.announcement = (stamp.id, ". ".join(lines))
    session.just_rolled = stamp.id
    session.notice = session.status = None
