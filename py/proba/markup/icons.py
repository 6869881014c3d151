"""Lucide icons. The build puts exactly the ones named here into the page's sprite."""

from functools import cache
from typing import Literal

from markupsafe import Markup

IconName = Literal[
    "arrow-down",
    "arrow-left",
    "arrow-up",
    "bed",
    "book-open",
    "bookmark",
    "chart-column",
    "check",
    "chevron-down",
    "chevron-right",
    "circle-alert",
    "clipboard-list",
    "clipboard-paste",
    "clover",
    "copy",
    "crosshair",
    "delete",
    "dice-5",
    "dices",
    "download",
    "ellipsis",
    "flag",
    "flame",
    "flame-kindling",
    "hand",
    "heart",
    "hourglass",
    "link",
    "minus",
    "pencil",
    "plus",
    "redo-2",
    "rotate-ccw",
    "scroll-text",
    "settings",
    "share-2",
    "shield",
    "skip-forward",
    "skull",
    "sunrise",
    "swords",
    "table-2",
    "trash-2",
    "undo-2",
    "upload",
    "user-plus",
    "users",
    "x",
]


@cache
def icon(name: IconName) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>').format(name)
