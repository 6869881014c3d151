"""Inputs for whatever is not a field of the check: a sheet's numbers, a name, a note."""

from collections.abc import Iterable
from typing import NamedTuple

import htpy as h

from proba.core.errors import InvalidCheck
from proba.core.fields import Slot, Whole
from proba.markup.buttons import Call
from proba.markup.controls import message, step_button
from proba.markup.text import Translator

Options = Iterable[tuple[str, str]]  # value and words


class Input(NamedTuple):
    text: Translator
    id: str
    label: str
    slot: Slot
    typed: str
    call: Call
    error: InvalidCheck | None = None

    @property
    def attributes(self) -> dict[str, h.Attribute]:
        return {
            "id": self.id,
            **self.call.on_edit,
            "aria_invalid": bool(self.error) and "true",
            "aria_describedby": bool(self.error) and f"{self.id}-problem",
        }

    def labelled(self, control: h.Node, *, inline: bool = False, unseen: bool = False) -> h.Element:
        label = h.label(for_=self.id, class_="unseen" if unseen else None if inline else "caption")
        return h.div(class_="inline-field" if inline else "field")[
            label[self.label],
            control,
            message(self.id, self.text.problem(self.error, self.label)) if self.error else None,
        ]


def number_input(given: Input, *, inline: bool = False) -> h.Element:
    _, field, default = given.slot
    assert isinstance(field, Whole)

    def step(by: int) -> h.Node:
        value = field.step(given.typed, by, default)
        return step_button(
            given.text, given.label, by, given.call, value=value, data_input=given.id
        )

    box = h.input(
        **given.attributes,
        value=given.typed,
        placeholder="–" if default is None else default,
        inputmode="numeric",
        autocomplete="off",
    )
    stepper = h.div(class_=["stepper", {"invalid": bool(given.error)}])[step(-1), box, step(+1)]
    return given.labelled(stepper, inline=inline)


def text_input(
    given: Input, *, enter: str | None = None, unseen: bool = False, inputmode: str | None = None
) -> h.Element:
    """`enter` is the id of the button that the Enter key presses."""
    box = h.input(
        ".box",
        **given.attributes,
        type="text",
        value=given.typed,
        placeholder=given.label if unseen else None,
        dir="auto",
        autocomplete="off",
        inputmode=inputmode,
        data_enter=enter,
    )
    return given.labelled(box, unseen=unseen)


def select_input(given: Input, options: Options, *, unseen: bool = False) -> h.Element:
    box = h.select(".box", **given.attributes)[option_list(options, given.typed)]
    return given.labelled(box, unseen=unseen)


def option_list(options: Options, chosen: str) -> list[h.Element]:
    return [h.option(value=value, selected=value == chosen)[words] for value, words in options]


def flag_input(given: Input, hint: str | None = None) -> h.Element:
    return h.label(".switch")[
        h.span(".switch-name")[given.label],
        h.input(
            **given.attributes,
            type="checkbox",
            role="switch",
            value="1",
            checked=given.typed == "1",
            aria_label=given.label,
        ),
        hint and h.span(".hint")[hint],
    ]
