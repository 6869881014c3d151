"""What several screens share."""

from collections.abc import Callable
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from proba.markup.form import Form
from proba.markup.icons import IconName, icon
from proba.markup.text import Translator
from proba.table.state import Entry
from proba.ui.editor import Editor, Reading
from proba.ui.session import Session


class Screen(NamedTuple):
    heading: str
    body: h.Node
    tools: h.Node = None


def form_of(session: Session, editor: Editor, reading: Reading) -> Form:
    return Form(
        text=session.world.text.within(editor.game),
        check_class=editor.check_class,
        typed=reading.typed,
        values=reading.values,
        errors={
            name: error for name, error in reading.errors.items() if name != session.half_typed
        },
        idle=reading.idle,
        borrowed=editor.borrowed(),
        open_panel=session.open_panel,
    )


def empty_state(text: Translator, symbol: IconName, key: str) -> h.Element:
    return h.div(".empty")[
        icon(symbol),
        h.h2[text(f"{key}.title")],
        h.p[text(f"{key}.body")],
        h.a(".chip", href="#/roll")[icon("dices"), text("empty.go_roll")],
    ]


def draw_entry(session: Session, entry: Entry, draw: Callable[[Session, Entry], h.Node]) -> h.Node:
    """A stored roll may name words that the catalogue lacks; it must not take the screen along."""
    try:
        return Markup(h.fragment[draw(session, entry)])
    except KeyError as error:
        session.world.report(error)
        return h.p(".problem", role="alert")[session.world.text("storage.unreadable_entry")]
