"""Going from screen to screen, opening links, and what every screen can do."""

from functools import partial

from proba.core.errors import InvalidCheck
from proba.table import commands
from proba.table.preferences import PREFERENCES
from proba.table.refusal import Refusal
from proba.table.state import APP
from proba.ui.actions import Event, Moves, by_id
from proba.ui.roll import opening
from proba.ui.routes import SCREENS
from proba.ui.session import HISTORY_PAGE, Session
from proba.ui.words import refusal_words

_LONGEST_QUOTED_NAME = 40


def visit(session: Session, event: Event) -> Moves:
    path, _, query = event["hash"].removeprefix("#").partition("?")
    screen, _, subject = path.strip("/").partition("/")
    session.notice = session.just_rolled = session.removed = None
    if (screen or "roll", subject) != (session.screen, session.subject):
        session.status = None
        session.inputs.forget("sheet")
    session.history_rows = HISTORY_PAGE
    session.store.sync()
    if screen in ("receive", "call") or (screen == "roll" and query):
        session.screen, session.subject = "roll", ""
        open_link(session, screen, query)
    elif screen and screen not in SCREENS:
        session.screen, session.subject = "roll", ""
        session.notice = session.text("link.no_screen")
    else:
        session.screen, session.subject = screen or "roll", subject
        if screen == "rules" and subject:
            return {
                "top": True,
                "focus": by_id(f"rule-{subject}".replace('"', "").replace("\\", "")),
            }
        return {"top": True}
    # The screen has taken over from the link, so neither a reload nor Back applies it again.
    return {"top": True, "hash": f"#/{session.screen}"}


def open_link(session: Session, route: str, query: str) -> bool:
    """Whether it opened. A link only ever fills the form or shows a preview."""
    text = session.text
    try:
        if route == "receive":
            from proba.ui.actions.transfer import receive

            receive(session, query)
        else:
            from proba.ui.links import read_link

            game, given = read_link(query, is_call=route == "call")
            state = session.roll.in_game(game)
            draft = opening.open_link(
                game, session.table, state.draft, given, is_call=route == "call"
            )
            session.roll, session.screen = state.edited(draft), "roll"
    except InvalidCheck as error:
        problem = text.problem(error, text("link.field", name=error.field[:_LONGEST_QUOTED_NAME]))
    except Refusal as refusal:
        problem = refusal_words(text, refusal)
    else:
        return True
    session.notice = text("link.refused", problem=problem)
    return False


def refresh(session: Session, event: Event) -> None:
    session.store.sync()


def leave(session: Session, event: Event) -> None:
    """The page may not come back, so this is the last chance for whatever is not saved."""
    if session.store.trouble:
        session.store.sync()


def hold(session: Session, event: Event) -> None:
    session.inputs.hold(event)


def unfold(session: Session, event: Event) -> Moves:
    session.unfolded ^= {event["id"]}
    return {"reveal": [by_id(event["id"])]}


def prefer(session: Session, event: Event) -> None:
    name = event["preference"]
    value = session.inputs.finished(event, PREFERENCES[name])
    session.store.apply(partial(commands.change_setting, game=APP, name=name, value=value or None))
    session.notice = session.status = None


def tell(session: Session, event: Event) -> None:
    """The page has something to say, in words from the catalogue."""
    if event.get("fine"):
        session.status = session.text(event["key"])
    else:
        session.notice = session.text(event["key"])


def dismiss(session: Session, event: Event) -> None:
    session.notice = session.status = session.removed = None
    session.store.overruled = False


def put_back(session: Session, event: Event) -> None:
    if session.removed:
        session.store.apply(session.removed.restore)
        session.removed = None
