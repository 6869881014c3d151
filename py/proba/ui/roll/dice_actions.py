"""Rolling, with the app's dice or the player's own, taking offers, and mending a roll."""

from functools import partial

from proba.core.dice import Faces
from proba.core.errors import InvalidCheck
from proba.core.fields import Whole
from proba.core.numbers import read_whole
from proba.table import commands, mending, rolling
from proba.table.refusal import Refusal
from proba.table.state import APP
from proba.table.threads import Thread, find_thread, latest_rolls
from proba.ui.actions import Event, Moves
from proba.ui.roll import edits, opening, result, throws
from proba.ui.roll.state import FollowUp, Pad
from proba.ui.roll.throws import Landing, Throw
from proba.ui.screens.parts import row_context
from proba.ui.session import Session
from proba.ui.words import entry_line, judgement

# The actions for which a double tap counts once.
GUARDED = ("roll", "enter", "defend", "take_offer", "undo", "amend")
# After these the second tap may land on any control, so the page has to ignore it.
MOVE_THE_FORM = (
    *("take_offer", "undo", "amend", "put_off", "disarm", "defend", "close_defence"),
    *("take_off", "remove_opponent", "leave_link"),
)

_REHEARSED_FACES = (1, 3, 5)
_BUZZ = {"dire": [220], "great": [40, 60, 40, 60, 120]}
_FIRST_KEY = "#pad .keys button"


def roll(session: Session, event: Event) -> Moves:
    if found := _next_throw(session):
        return _rolled_by_app(session, *found)
    if session.read().errors:
        return {"reveal": ["#check .problem"], "focus": "[aria-invalid]"}
    return {"reveal": ["#question"], "focus": "#question, [name=opponent_total]"}


def enter(session: Session, event: Event) -> Moves:
    """The Enter key rolls, unless the player throws their own dice."""
    found = _next_throw(session)
    if found and found[0].dice and session.preference("real_dice"):
        return {"focus": _FIRST_KEY}
    return roll(session, event)


def _next_throw(session: Session) -> tuple[Throw, Landing] | None:
    try:
        return throws.next_throw(session)
    except Refusal:  # the follow-up was taken in another tab, or its roll was undone
        disarm(session, {})
        raise


def defend(session: Session, event: Event) -> Moves:
    session.roll = session.roll.moved_on(edits.open_defence(session.roll.draft))
    if not session.read().model.defends_at_once:
        return {"top": True}
    return (
        {"top": True, "focus": _FIRST_KEY} if session.preference("real_dice") else roll(session, {})
    )


def warm_up(session: Session, event: Event) -> None:
    """Code is slow the first time that it runs, so rehearse while the player is idle."""
    session.store.rehearse(session.table)
    reading = session.read()
    reading.again(edits.after_roll(reading))
    for attempt in reading.attempts[:1]:
        for face in _REHEARSED_FACES:
            faces = tuple(
                min(face + position % 2, sides) for position, sides in enumerate(attempt.dice)
            )
            unsaved = rolling.roll(session.table, session.stamp(), [attempt], faces, insist=True)
            entry = latest_rolls(unsaved.journal)[0].entry
            session.store.rehearse(unsaved)
            result.latest(row_context(session), [Thread(entry)], is_roomy=False)
            entry_line(session.text, entry)


def take_offer(session: Session, event: Event) -> Moves:
    session.store.sync()
    waiting = FollowUp(event["id"], event["state"], event["offer"], event["answers"])
    thread, offer = rolling.find_offer(session.table, *waiting[:3])
    throw, land = throws.follow_up_throw(session, waiting)
    elsewhere: Moves = {} if session.screen == "roll" else {"go": "#/roll"}
    if throw.dice and session.preference("real_dice"):
        state = session.roll.in_game(thread.entry.game).with_pad(Pad(waiting))
        session.roll = state._replace(shown=thread.entry.id)
        return elsewhere or {"focus": _FIRST_KEY}
    moves = _rolled_by_app(session, throw, land)
    if offer.sets_up:
        state = session.roll.in_game(thread.entry.game)
        draft = opening.set_up_again(session.table, state.draft, thread.entry, offer.sets_up)
        session.roll = state.edited(draft)._replace(shown=thread.entry.id)
        return elsewhere or moves
    return moves if throws.is_latest(session, thread.entry.id) else {}


def _rolled_by_app(session: Session, throw: Throw, land: Landing) -> Moves:
    return _landed(session, land, session.world.roll(throw.dice), own_dice=False)


def _landed(session: Session, land: Landing, thrown: Faces | int, *, own_dice: bool) -> Moves:
    land(thrown, own_dice)
    moves: Moves = {"reveal": ["#result", "#result .headline"]}
    for thread in latest_rolls(session.table.journal) if session.preference("vibrate") else ():
        verdict, _ = judgement(session.text, thread.standing)
        moves["vibrate"] = _BUZZ.get(verdict.tone, [25])
    return moves


def toggle_pad(session: Session, event: Event) -> None:
    value = not session.preference("real_dice") or None
    session.store.apply(partial(commands.change_setting, game=APP, name="real_dice", value=value))
    disarm(session, event)


def tap_face(session: Session, event: Event) -> Moves | None:
    found = _next_throw(session)
    if found is None or not found[0].dice:
        return None
    (throw, land), pad = found, session.roll.pad
    faces, face = pad.faces_for(throw.dice), read_whole(event["value"])
    try:
        Whole(1, throw.dice[len(faces)]).accept("dice", face)
    except InvalidCheck as error:
        session.notice = session.text.problem(error, session.text("pad.face"))
        return None
    faces = (*faces, face or 0)
    is_last = len(faces) == len(throw.dice)
    session.roll = session.roll.with_pad(
        pad._replace(dice=throw.dice, faces=() if is_last else faces)
    )
    return _landed(session, land, faces, own_dice=True) if is_last else None


def take_back_face(session: Session, event: Event) -> None:
    pad = session.roll.pad
    session.roll = session.roll.with_pad(pad._replace(faces=pad.faces[:-1]))


def give_total(session: Session, event: Event) -> Moves | None:
    found = _next_throw(session)
    if found is None or not found[0].takes_total:
        return None
    total = session.inputs.values("pad", {"total": found[0].total_slot})["total"]
    if total is None:
        return {"focus": "#pad-total"}
    session.inputs.forget("pad")
    return _landed(session, found[1], total, own_dice=True)


def disarm(session: Session, event: Event) -> None:
    session.roll = session.roll.with_pad(session.roll.pad.cleared())


def put_off(session: Session, event: Event) -> Moves:
    """The next faces are for a new roll. The offer stays open on its result."""
    session.roll = session.roll.with_pad(Pad(passed=event["state"]))
    return {"focus": _FIRST_KEY}


def undo(session: Session, event: Event) -> None:
    entry = find_thread(session.table.journal, event["id"]).entry
    stamp = session.stamp(entry.time)
    session.store.apply(partial(mending.undo, stamp=stamp, entry_id=entry.id))
    throws.announce(session, stamp)
    session.just_rolled = None
    disarm(session, event)


def amend(session: Session, event: Event) -> None:
    """Turn on a flag that was forgotten, for that roll and for the next."""
    thread, key = find_thread(session.table.journal, event["id"]), event["key"]
    stamp = session.stamp(max(entry.time for entry in (thread.entry, *thread.later)))
    changes = {key: True}
    session.store.apply(partial(mending.amend, stamp=stamp, entry_id=event["id"], changes=changes))
    session.roll = session.roll.landed(stamp.id)
    session.roll = session.roll.edited(edits.set_field(session.read(), key, "1"))
    throws.announce(session, stamp)


def correct(session: Session, event: Event) -> Moves:
    entry = find_thread(session.table.journal, event["id"]).entry
    session.roll = session.roll.correcting(entry, opening.correction_of(session.table, entry))
    session.unfolded.clear()
    return {"top": True} if session.screen == "roll" else {"go": "#/roll"}


def cancel_correction(session: Session, event: Event) -> None:
    session.roll = session.roll.in_game(session.roll.game)


def again(session: Session, event: Event) -> Moves:
    entry = find_thread(session.table.journal, event["id"]).entry
    assert entry.check
    state = session.roll.in_game(entry.game)
    session.roll = state.edited(
        opening.set_up_again(session.table, state.draft, entry, entry.check)
    )
    session.unfolded.discard("result")
    return {"top": True} if session.screen == "roll" else {"go": "#/roll"}
