"""Messages above whichever screen is open."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from proba.campaign.refusal import Refusal
from proba.core.errors import InvalidCheck
from proba.markup import Call, IconName, Translator, button, icon, icon_button
from proba.markup import html as h
from proba.ui.action import Action
from proba.ui.context import Context, Page
from proba.ui.shared.words import refusal_words

_LONGEST_QUOTED_NAME = 40


class Notice(NamedTuple):
    """A message with a button."""

    words: str
    call: Call
    label: str
    symbol: IconName = "check"
    stays: bool = False  # on other screens too, until the next roll
    more: h.Node = None  # further buttons


class Banner(NamedTuple):
    """A message that draws itself, on every screen, for as long as it has something to say."""

    draw: Callable[[Page], h.Node] = lambda page: None


class Notices(NamedTuple):
    problem: str | None = None
    status: str | None = None  # something went right
    offer: Notice | None = None
    announcement: tuple[str, str] = ("", "")  # for screen readers: a new id each time, and words
    just_rolled: str | None = None  # the id of the entry whose dice tumble

    def after_visit(self, *, keep_status: bool) -> "Notices":
        status, offer = self.status if keep_status else None, self.offer
        return Notices(None, status, offer if offer and offer.stays else None, self.announcement)


def warn(ctx: Context, words: str | None) -> None:
    ctx.put(ctx.get(Notices)._replace(problem=words))


def inform(ctx: Context, words: str | None) -> None:
    ctx.put(ctx.get(Notices)._replace(status=words))


def clear_messages(ctx: Context) -> None:
    ctx.put(ctx.get(Notices)._replace(problem=None, status=None))


def offer(ctx: Context, offered: Notice) -> None:
    ctx.put(ctx.get(Notices)._replace(offer=offered))


def offer_undo(ctx: Context, name: str, put_back: Call) -> None:
    """For something that has just gone to the bin."""
    offer(ctx, Notice(ctx.text("bin.moved", name=name), put_back, ctx.text("undo"), "undo-2"))


def withdraw_offer(ctx: Context) -> None:
    ctx.put(ctx.get(Notices)._replace(offer=None))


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
    ctx.put(ctx.get(Notices)._replace(problem=None, status=None, offer=None))
    ctx.store.overruled = False


def alerts(page: Page) -> Iterator[h.Node]:
    text, notices = page.text, page.get(Notices)
    yield page.get(Banner).draw(page)
    if page.overruled:
        yield alert(text, "overruled", text("storage.overruled"), dismiss())
    if notices.problem:
        yield alert(text, "notice", notices.problem, dismiss())
    if offered := notices.offer:
        tool = button(offered.call, "tool")[icon(offered.symbol), offered.label]
        yield alert(text, "offer", offered.words, dismiss(), tool, offered.more, fine=True)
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
