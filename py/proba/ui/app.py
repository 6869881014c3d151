"""The whole app as the page sees it: an event goes in, HTML comes out."""

import json

from proba.ui.actions import ACTIONS, Event, Moves
from proba.ui.screens.frame import frame
from proba.ui.session import Session, World


class App:
    def __init__(self, world: World) -> None:
        self.session = Session(world)

    def handle(self, event_json: str) -> str:
        """Apply an event, and return the page's `html`, its `title` and any Moves, as JSON."""
        session = self.session
        text = session.world.text
        moves: Moves | None = None
        try:
            moves = self._apply(json.loads(event_json))
        except Exception as error:  # a fault of ours: the player gets words, not a traceback
            session.world.report(error)
            session.notice = text("fault.action")
        title = text("title", screen=text(f"screen.{session.screen}"))
        return json.dumps({"html": str(frame(session)), "title": title, **(moves or {})})

    def _apply(self, event: Event) -> Moves | None:
        session = self.session
        session.half_typed = None
        session.wide = bool(event.get("wide"))
        moves = ACTIONS[event["action"]](session, event)
        # On the way to "2,5" the field reads "2": store nothing until the typing is over.
        if not event.get("typing"):
            session.save()
        return moves
