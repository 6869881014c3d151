"""What each event from the page does to the session.

An action is a function. Those of `page` and of the Roll screen go by their own names; the
others are named `module.function`, and their module is imported when it is first needed.
"""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, TypedDict

from proba.ui.session import Session

# An `action`, with the `data-` attributes or the value of the control that it came from.
Event = Mapping[str, Any]

DOUBLE_TAP_MS = 400
_OF_THE_ROLL_SCREEN = ("actions.page", "roll.form_actions", "roll.dice_actions")


class Moves(TypedDict, total=False):
    """What the page does once it shows the new HTML."""

    hash: str  # replaces the address's hash
    go: str  # goes to this hash, so that Back returns
    top: bool  # scrolls to the top
    reveal: list[str]  # scrolls these selectors into view, so the last one surely is
    focus: str
    select: bool  # selects the focused input's text
    vibrate: list[int]
    deafFor: int  # milliseconds in which another tap in the same place is ignored
    download: dict[str, str]  # a file's name, type and text
    share: dict[str, object]  # for the share sheet: text, url or file
    afterwards: str  # the action to send once the file has gone out
    copy: str  # a selector for the text to put on the clipboard


def find_action(name: str) -> Callable[[Session, Event], Moves | None]:
    area, _, function = name.rpartition(".")
    for module in (f"actions.{area}",) if area else _OF_THE_ROLL_SCREEN:
        action: Any = getattr(import_module(f"proba.ui.{module}"), function, None)
        if action:
            return action  # type: ignore[no-any-return]
    raise KeyError(name)


def by_id(element_id: str) -> str:
    """A selector for an id that CSS could not take after a `#`."""
    return f'[id="{element_id}"]'
