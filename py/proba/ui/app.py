"""The whole app as the page sees it: an event goes in, HTML comes out."""

import json

from proba.table.refusal import Refusal
from proba.ui.actions import DOUBLE_TAP_MS, Event, Moves, by_id, find_action
from proba.ui.roll.dice_actions import GUARDED, MOVE_THE_FORM
from proba.ui.screens.frame import frame
from proba.ui.session import Device, Session, World
from proba.ui.typed_inputs import Unfinished
from proba.ui.words import refusal_words

_FROM_NO_TAP = ("refresh", "tell", "warm_up")
_CLOCK_ROUNDING_MS = 2  # a tap that follows at once can seem this much the earlier


class App:
    def __init__(self, world: World) -> None:
        self.session = Session(world)

    def handle(self, event_json: str) -> str:
        """Apply an event, and return as JSON the page's `html`, how it stands, and any Moves."""
        session = self.session
        moves: Moves | None = None
        try:
            moves = self._apply(json.loads(event_json))
        except Exception as error:  # a fault of ours: the player gets words, not a traceback
            session.world.report(error)
            session.notice = session.text("fault.action")
        try:
            title, html = frame(session)
        except Exception as error:  # one screen's fault must not keep the player from rolling
            session.world.report(error)
            session.screen, session.notice = "roll", session.text("fault.action")
            title, html = frame(session)
        table = session.table
        page = {
            "html": session.regions.abridged(html) if session.device.patches else html,
            "title": title,
            "language": session.language,
            "keepAwake": session.preference("keep_awake"),
            "persist": bool(table.characters or table.journal),
        }
        return json.dumps({**page, **(moves or {})})

    def _apply(self, event: Event) -> Moves | None:
        session = self.session
        session.roll = session.roll._replace(half_typed=None)
        session.device = Device(**event.get("device", {}))
        moves: Moves | None = None
        try:
            if not self._is_double_tap(event):
                moves = find_action(event["action"])(session, event)
                if event["action"] in MOVE_THE_FORM:
                    moves = {**(moves or {}), "deafFor": DOUBLE_TAP_MS}
        except Refusal as refusal:
            session.notice = refusal_words(session.text, refusal)
        except Unfinished as unfinished:
            moves = {"focus": by_id(unfinished.input_id)} if unfinished.input_id else None
        # On the way to "2,5" the field reads "2": store nothing until the typing is over.
        if not event.get("typing"):
            session.save()
        return moves

    def _is_double_tap(self, event: Event) -> bool:
        """By the time of the touch itself, since a slow phone handles the second one late."""
        action, at = event["action"], event.get("at", self.session.world.now())
        tap = f"{action} {event['value']}" if action == "tap_face" else action
        last_tap, last_at = self.session.last_tap
        # Two dice may well show the same face, so a key is guarded only once it has ended a roll.
        is_guarded = action in GUARDED or (action == "tap_face" and not self.session.roll.pad.faces)
        if is_guarded and tap == last_tap and -_CLOCK_ROUNDING_MS < at - last_at < DOUBLE_TAP_MS:
            return True
        if action not in _FROM_NO_TAP:
            self.session.last_tap = (tap, at)
        return False
