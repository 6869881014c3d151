"""What several screens share."""

from collections.abc import Callable
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from proba.markup.icons import IconName, icon
from proba.markup.text import Translator
from proba.table.state import Table
from proba.table.threads import Thread
from proba.ui.session import Session
from proba.ui.typed_inputs import HeldInputs


class Screen(NamedTuple):
    heading: str
    body: h.Node
    tools: h.Node = None
    back: str | None = None  # the screen that this one is a part of
    switcher: h.Node = None  # lies over the heading


class RowContext(NamedTuple):
    """What a result or a row of the history is drawn from, besides its own entries."""

    text: Translator
    table: Table
    inputs: HeldInputs
    unfolded: frozenset[str]
    just_rolled: str | None
    report: Callable[[Exception], None]


def row_context(session: Session) -> RowContext:
    return RowContext(
        session.text,
        session.table,
        session.inputs.held,
        frozenset(session.unfolded),
        session.just_rolled,
        session.world.report,
    )


def page(*content: h.Node) -> h.Element:
    """The scrolling body of a screen with one column. It takes focus, so that keys scroll it."""
    return h.div(".scroller.page", tabindex=0)[content]


def link(address: str, symbol: IconName, words: str, classes: str = "chip") -> h.Element:
    return h.a(class_=classes, href=f"#/{address}")[icon(symbol), words]


def icon_link(address: str, symbol: IconName, label: str) -> h.Element:
    return h.a(".icon-button", href=f"#/{address}", aria_label=label, title=label)[icon(symbol)]


def settings_link(text: Translator) -> h.Element:
    return icon_link("settings", "settings", text("screen.settings"))


def empty_state(text: Translator, picture: h.Node, key: str, *actions: h.Node) -> h.Element:
    return h.div(".empty")[picture, h.h2[text(f"{key}.title")], h.p[text(f"{key}.body")], actions]


def draw_safely(
    rows: RowContext, thread: Thread, draw: Callable[[RowContext, Thread], h.Node]
) -> h.Node:
    """A stored entry may name words or numbers that it lacks; it must not take the screen along."""
    try:
        return Markup(h.fragment[draw(rows, thread)])
    except (LookupError, ValueError) as error:
        rows.report(error)
        return h.p(".problem", role="alert")[rows.text("storage.unreadable_entry")]
