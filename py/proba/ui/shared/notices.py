"""Messages above whichever screen is open."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

import htpy as h

from proba.core.errors import InvalidCheck
from proba.markup import Call, Translator, button, icon, icon_button
from proba.table import Refusal
from proba.table.state import Command
from proba.ui.action import Action
from proba.ui.context import Context, Page
from proba.ui.shared.words import refusal_words

_LONGEST_QUOTED_NAME = 40


class Notices(NamedTuple):
    problem: str | None = None
    status: str | None = None  # something went right
    removed: tuple[str, Command] | None = None  # its name, and the command that puts it back
    announcement: tuple[str, str] = ("", "")  # for screen readers: a new id each time, and words
    just_rolled: str | None = None  # the id of the entry whose dice tumble

    def after_visit(self, *, keep_status: bool) -> "Notices":
        return Notices(status=self.status if keep_status else None, announcement=self.announcement)


def warn(ctx: Context, words: str | None) -> None:
    ctx.put(ctx.get(Notices)._replace(problem=words))


def inform(ctx: Context, words: str | None) -> None:
    ctx.put(ctx.get(Notices)._replace(status=words))


def clear_messages(ctx: Context) -> None:
    ctx.put(ctx.get(Notices)._replace(problem=None, status=None))


def offer_undo(ctx: Context, name: str, restore: Command) -> None:
    ctx.put(ctx.get(Notices)._replace(removed=(name, restore)))


@contextmanager
def explaining(ctx: Context, what: Literal["link", "import"]) -> Iterator[None]:
    """Turn the fault of a link or a backup into a message."""
    text = ctx.text
    try:
        yield
    except InvalidCheck as error:
        name = text("link.field", name=error.field[:_LONGEST_QUOTED_NAME])
        field = name if what == "link" else text("import.place", place=error.field)
        warn(ctx, text(f"{what}.refused", problem=text.problem(error, field)))
    except Refusal as refusal:
        warn(ctx, text(f"{what}.refused", problem=refusal_words(text, refusal)))


@Action
def dismiss(ctx: Context) -> None:
    ctx.put(ctx.get(Notices)._replace(problem=None, status=None, removed=None))
    ctx.store.overruled = False


@Action
def put_back(ctx: Context) -> None:
    notices = ctx.get(Notices)
    if notices.removed:
        ctx.store.apply(notices.removed[1])
        ctx.put(notices._replace(removed=None))


def alerts(page: Page) -> Iterator[h.Element]:
    text, notices = page.text, page.get(Notices)
    if page.overruled:
        yield alert(text, "overruled", text("storage.overruled"), dismiss())
    if notices.problem:
        yield alert(text, "notice", notices.problem, dismiss())
    if notices.removed:
        undo = button(put_back(), "tool")[icon("undo-2"), text("undo")]
        words = text("removed", name=notices.removed[0])
        yield alert(text, "removed", words, dismiss(), undo, fine=True)
    if notices.status:
        yield alert(text, "status", notices.status, dismiss(), fine=True)


def alert(
    text: Translator, name: str, words: str, close: Call | None, *tools: h.Node, fine: bool = False
) -> h.Element:
    return h.div(
        id=f"alert-{name}", class_=["alert", {"fine": fine}], role="status" if fine else "alert"
    )[
        not fine and icon("circle-alert"),
        h.div[h.p[words], tools],
        close and icon_button(close, "x", text("dismiss")),
    ]
