"""The parts of a form that are drawn only while they are open."""

from collections.abc import Callable
from typing import NamedTuple

from proba.markup import html as h
from proba.markup.buttons import aria_bool, button
from proba.markup.form import Form, FormActions

# The groups of panels: what the player adds to the check, and what it is up against.
# The name of the panel that every game has for them.
MODIFIERS = "modifiers"
ADD, AGAINST = "add", "against"


class Panel(NamedTuple):
    name: str
    draw: Callable[[Form], h.Node]
    keys: tuple[str, ...] = ()  # the fields whose messages it shows
    group: str = ADD  # the panels of a group are tabs of each other
    topic: str = ""  # of the rule that it links to
    in_use: bool = False  # it holds the opponent that is in force


def panel_button(
    actions: FormActions, name: str, classes: str, is_open: bool, **attributes: h.Attribute
) -> h.Element:
    call = actions.toggle_panel(name, is_open)
    return button(call, classes, aria_expanded=aria_bool(is_open), **attributes)
