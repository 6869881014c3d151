"""Widgets and the translator, which know no game. The basics can be imported from here."""

from proba.markup.buttons import Call, aria_bool, button, icon_button
from proba.markup.cache import cached, region
from proba.markup.icons import IconName, icon
from proba.markup.text import Translator, dotted, number, signed

__all__ = [
    "Call",
    "IconName",
    "Translator",
    "aria_bool",
    "button",
    "cached",
    "dotted",
    "icon",
    "icon_button",
    "number",
    "region",
    "signed",
]
