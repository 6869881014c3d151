"""Lucide icons. The build puts exactly the ones named here into the page's sprite."""

from functools import cache
from typing import Literal

from markupsafe import Markup

IconName = Literal[
    "archive",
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
    "eye",
    "eye-off",
    "flag",
    "flame",
    "flame-kindling",
    "hand",
    "heart",
    "hourglass",
    "house",
    "link",
    "megaphone",
    "minus",
    "pencil",
    "plus",
    "qr-code",
    "redo-2",
    "refresh-cw",
    "rotate-ccw",
    "scroll-text",
    "search",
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
    "wifi",
    "wifi-off",
    "x",
]


@cache
def icon(name: IconName) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>').format(name)
