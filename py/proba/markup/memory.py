"""Each event redraws the whole page and changes little of it, so parts are drawn once and kept."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar, cast

import htpy as h
from markupsafe import Markup

P = ParamSpec("P")
T = TypeVar("T")

MOST_KEPT = 100


def drawn_once(draw: Callable[P, h.Node]) -> Callable[P, Markup]:
    """For a part that depends on its arguments alone."""

    @lru_cache(maxsize=MOST_KEPT)
    @wraps(draw)
    def drawn(*args: P.args, **options: P.kwargs) -> Markup:
        return Markup(h.fragment[draw(*args, **options)])

    return cast("Callable[P, Markup]", drawn)


def keeps_latest(compute: Callable[P, T]) -> Callable[P, T]:
    """As `lru_cache`, for frozen arguments that can be compared but not hashed."""
    latest: deque[tuple[object, T]] = deque(maxlen=4)

    @wraps(compute)
    def recall(*args: P.args, **options: P.kwargs) -> T:
        for arguments, value in latest:
            if arguments == (args, options):
                return value
        value = compute(*args, **options)
        latest.appendleft(((args, options), value))
        return value

    return recall


class Regions:
    """The last drawing of each large part of a screen, with all that it was drawn from.

    A region is one element, and its name is that element's id.
    """

    def __init__(self) -> None:
        self._last: dict[str, tuple[object, Markup]] = {}
        self._page = ""

    def draw(self, name: str, sources: object, draw: Callable[[], h.Node]) -> Markup:
        if name not in self._last or self._last[name][0] != sources:
            self._last[name] = sources, Markup(h.fragment[draw()])
        return self._last[name][1]

    def abridged(self, page: str) -> str:
        """The page, with an empty element for each region that the last page had just the same."""
        last_page, self._page = self._page, page
        for name, (_, drawn) in sorted(self._last.items(), key=lambda region: -len(region[1][1])):
            if drawn in page and drawn in last_page:
                tag = str(drawn)[1:].partition(" ")[0]
                page = page.replace(drawn, f'<{tag} id="{name}" data-same></{tag}>')
        return page
