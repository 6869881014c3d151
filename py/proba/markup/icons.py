"""Lucide icons. The build puts exactly the ones named here into the page's sprite."""

from functools import cache
from typing import Literal

from markupsafe import Markup

IconName = Literal[
    "book-open",
    "chevron-down",
    "circle-alert",
    "dices",
    "link",
    "minus",
    "pencil",
    "plus",
    "rotate-ccw",
    "scroll-text",
    "trash-2",
    "undo-2",
    "users",
    "x",
]


@cache
def icon(name: IconName) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>').format(name)
