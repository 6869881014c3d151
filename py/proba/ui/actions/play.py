"""Rolling, with the app's dice or the player's own, and taking offers."""

from functools import partial

from proba import registry
from proba.core.character import OWN
from proba.core.errors import InvalidCheck
from proba.core.numbers import read_whole
from proba.table import commands, mending, rolling
from proba.table.journal import Who
from proba.table.refusal import Refusal
from proba.table.rolling import Attempt
from proba.table.state import APP
from proba.table.threads import find_thread, latest_rolls
from proba.ui import seating, throws
from proba.ui.actions import Event, Moves
from proba.ui.editor import Editor
from proba.ui.pad import Throw
from proba.ui.screens.parts import form_of
from proba.ui.screens.result import rehearse
from proba.ui.session import Session
from proba.ui.words import entry_line, judgement

DOUBLE_TAP_MS = 400
# The actions for which a double tap counts once.
GUARDED = ("roll", "shortcut", "take_offer", "undo", "roll_for_me")
# After these the second tap may land on any control, so the page has to ignore it.
MOVE_THE_FORM = ("take_offer", "undo", "roll_for_me")

_REHEARSED_FACES = (1, 3, 5)
_BUZZ = {"dire": [220], "great": [40, 60, 40, 60, 120]}


def roll(session: Session, event: Event) -> Moves:
    throw = throws.form_throw(session)
    if throw is None and not session.editor().read().errors:
        raise Refusal("empty_group")
    if throw is None:
        return {"reveal": ["#check .problem"], "focus": "[aria-invalid]"}
    return _rolled_by_app(session, throw)


def warm_up(session: Session, event: Event) -> None:
    """Code is slow the first time that it runs, so rehearse while the player is idle."""
    session.store.rehearse(session.table)
    throws.form_throw(session)
    for attempt in session.editor().read().attempts[:1]:
        for face in _REHEARSED_FACES:
            faces = tuple(
                min(face + position % 2, sides) for position, sides in enumerate(attempt.dice)
            )
            unsaved = rolling.roll(session.table, session.stamp(), [attempt], faces, insist=True)
            entry = latest_rolls(unsaved.journal)[0].entry
            session.store.rehearse(unsaved)
            rehearse(session, entry)
            entry_line(session.text, entry)


def shortcut(session: Session, event: Event) -> Moves | None:
    editor = session.editor()
    found = editor.view.shortcut(form_of(session, editor, editor.read()))
    if found is None:
        return None
    own = editor.character
    cast = {OWN: Who(own.name, character=own.id)} if own else {}
    return _throw(
        session, throws.attempts_throw(session, [Attempt(found.check, cast)], found.label)
    )


def take_offer(session: Session, event: Event) -> Moves:
    session.store.sync()
    thread, offer = rolling.find_offer(session.table, event["id"], event["state"], event["offer"])
    game = thread.entry.game
    answers = session.inputs.values(event["answers"], offer.asks)
    title, _ = registry.view(game).offer_words(session.text.within(game), offer)
    moves = _throw(session, throws.offer_throw(session, thread, offer, answers, title))
    if offer.sets_up:
        session.game, session.correction, session.form_changed = game, None, True
        seating.restore(session.editor(), offer.sets_up, thread.entry)
    if (offer.sets_up or session.pad.armed) and session.screen != "roll":
        return {"go": "#/roll"}
    return moves if _is_latest(session, thread.entry.id) else {}


def _is_latest(session: Session, entry_id: str) -> bool:
    return any(row.entry.id == entry_id for row in latest_rolls(session.table.journal))


def _throw(session: Session, throw: Throw) -> Moves:
    if not (throw.dice and session.preference("real_dice")):
        return _rolled_by_app(session, throw)
    session.pad.arm(throw)
    return {"focus": "#pad .keys button"}


def _rolled_by_app(session: Session, throw: Throw) -> Moves:
    session.pad.arm(None)
    throw.land(session.world.roll(throw.dice), False)
    return _landed(session)


def _landed(session: Session) -> Moves:
    moves: Moves = {"reveal": ["#result", "#result .headline"]}
    for thread in latest_rolls(session.table.journal) if session.preference("vibrate") else ():
        verdict, _ = judgement(session.text, thread.standing)
        moves["vibrate"] = _BUZZ.get(verdict.tone, [25])
    return moves


def toggle_pad(session: Session, event: Event) -> None:
    value = not session.preference("real_dice") or None
    session.store.apply(partial(commands.change_setting, game=APP, name="real_dice", value=value))
    session.pad.arm(None)


def tap_face(session: Session, event: Event) -> Moves | None:
    throw = session.pad.armed or throws.form_throw(session)
    if throw is None or not throw.dice:
        return None
    before = session.announcement
    try:
        session.pad.tap(throw, read_whole(event["value"]))
    except InvalidCheck as error:
        session.notice = session.text.problem(error, session.text("pad.face"))
    return None if session.announcement is before else _landed(session)


def take_back_face(session: Session, event: Event) -> None:
    session.pad.take_back()


def give_total(session: Session, event: Event) -> Moves | None:
    throw = session.pad.armed
    if throw is None or throw.land_total is None:
        return None
    total = session.inputs.values("pad", {"total": throw.total_slot})["total"]
    if total is None:
        return {"focus": "#pad-total"}
    session.pad.arm(None)
    session.inputs.forget("pad")
    throw.land_total(total)
    return _landed(session)


def roll_for_me(session: Session, event: Event) -> Moves | None:
    return _rolled_by_app(session, session.pad.armed) if session.pad.armed else None


def disarm(session: Session, event: Event) -> None:
    session.pad.arm(None)


def undo(session: Session, event: Event) -> None:
    entry = find_thread(session.table.journal, event["id"]).entry
    stamp = session.stamp(entry.time)
    session.store.apply(partial(mending.undo, stamp=stamp, entry_id=entry.id))
    throws.announce(session, stamp)
    session.just_rolled = None
    session.pad.arm(None)


def correct(session: Session, event: Event) -> Moves:
    entry = find_thread(session.table.journal, event["id"]).entry
    assert entry.check
    editor = Editor(entry.game, session.store)
    editor.correcting = entry
    seating.restore(editor, entry.check, entry)
    session.game, session.correction, session.open_panel = entry.game, editor, None
    session.unfolded.clear()
    session.pad.arm(None)
    return {"top": True} if session.screen == "roll" else {"go": "#/roll"}


def cancel_correction(session: Session, event: Event) -> None:
    session.correction = session.open_panel = None
