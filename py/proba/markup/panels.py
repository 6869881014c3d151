"""The parts of a form that are drawn only while they are open, and the buttons that set fields."""

import json
from collections.abc import Callable, Mapping
from typing import NamedTuple

import htpy as h

from proba.core.fields import Typed
from proba.markup.buttons import button, truth
from proba.markup.form import Form

# The groups of panels: what the player adds to the check, and what it is up against.
ADD, AGAINST = "add", "against"


class Panel(NamedTuple):
    name: str
    draw: Callable[[Form], h.Node]
    keys: tuple[str, ...] = ()  # the fields whose messages it shows
    group: str = ADD  # the panels of a group are tabs of each other
    topic: str = ""  # of the rule that it links to
    in_use: bool = False  # it holds the opponent that is in force


def fill_button(values: Mapping[str, Typed], classes: str, **attributes: h.Attribute) -> h.Element:
    """A button that sets fields."""
    return button("fill", classes, data_values=json.dumps(values), **attributes)


def panel_button(name: str, classes: str, is_open: bool, **attributes: h.Attribute) -> h.Element:
    """A button that opens a panel, or closes the one that is open."""
    action = "close_panel" if is_open else "panel"
    return button(action, classes, data_panel=name, aria_expanded=truth(is_open), **attributes)
