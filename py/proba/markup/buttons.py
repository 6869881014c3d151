"""Controls that send an action to Python."""

from typing import NamedTuple

from proba.markup import html as h
from proba.markup.cache import cached
from proba.markup.icons import IconName, icon


class Call(NamedTuple):
    """An action's name and its arguments as JSON. Calling the action makes one."""

    action: str
    args: str | None

    @property
    def on_edit(self) -> dict[str, str | None]:
        """The attributes of an input that sends it."""
        return {"data_edit": self.action, "data_args": self.args}


def button(call: Call, classes: str | None = "chip", **attributes: h.Attribute) -> h.Element:
    return h.button(
        type="button",
        class_=classes,
        data_primary=classes == "primary",
        data_action=call.action,
        data_args=call.args,
        **attributes,
    )


@cached
def icon_button(call: Call, symbol: IconName, label: str, **attributes: h.Attribute) -> h.Element:
    return button(call, "icon-button", aria_label=label, title=label, **attributes)[icon(symbol)]


def aria_bool(value: object) -> str:
    return "true" if value else "false"


def adder(symbol: IconName, word: str) -> h.Node:
    """The inside of a small button that adds something to the check."""
    return [icon(symbol), h.span[word]]
