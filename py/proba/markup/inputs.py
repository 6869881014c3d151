"""Inputs that need no form: for a sheet's numbers, a name or a note, and as parts of controls."""

from collections.abc import Iterable
from typing import NamedTuple

from proba.core.errors import InvalidCheck
from proba.core.fields import Slot, Whole
from proba.core.numbers import read_whole
from proba.markup import html as h
from proba.markup.buttons import Call, button
from proba.markup.cache import cached
from proba.markup.icons import icon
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


def message(input_id: str, words: str) -> h.Element:
    return h.p(".problem", id=f"{input_id}-problem", role="alert")[icon("circle-alert"), words]


@cached
def stepper(
    text: Translator, label: str, steps: tuple[tuple[Call, str | None], ...], **box: h.Attribute
) -> h.Node:
    """`steps` has the action and value of − and of +, and `box` the input's attributes."""
    down, up = (
        button(
            call, None, aria_label=text.shared(key, field=label), value=value, data_input=box["id"]
        )
        for key, (call, value) in zip(("step.down", "step.up"), steps, strict=True)
    )
    frame = h.div(class_=["stepper", {"invalid": bool(box["aria_invalid"])}])
    return frame[down[icon("minus")], h.input(**box), up[icon("plus")]]


@cached
def radio(
    classes: str, words: str, value: str, chosen: str, note: str, **box: str | None
) -> h.Node:
    control = h.input(**box, type="radio", value=value, checked=value == chosen)
    return h.label(class_=classes)[control, words, note and h.small[note]]


def number_input(
    given: Input, *, inline: bool = False, by_steps: bool = False, enter: str | None = None
) -> h.Element:
    """With `by_steps`, − and + send the change, as "-1" or "+1", in place of the new number."""
    _, field, default = given.slot
    assert isinstance(field, Whole)
    values = {by: field.step(given.typed, by, default) for by in (-1, +1)}
    if by_steps:
        shown = read_whole(given.typed)
        values = {by: f"{by * (int(value) != shown):+}" for by, value in values.items()}
    steps = tuple((given.call, value) for value in values.values())
    box = given.attributes | {
        "value": given.typed,
        "placeholder": "–" if default is None else default,
        "data_enter": enter,
    }
    control = stepper(
        given.text, given.label, steps, **box, inputmode="numeric", autocomplete="off"
    )
    return given.labelled(control, inline=inline)


def text_input(
    given: Input,
    *,
    enter: str | None = None,
    unseen: bool = False,
    inputmode: str | None = None,
    stand_in: str | None = None,
    example: str | None = None,
) -> h.Element:
    """`enter` is the id of the button that the Enter key presses, and that uses the text.

    While the text is `stand_in`, such as "Nameless", a tap selects it, so that typing replaces it.
    """
    box = h.input(
        ".box",
        **given.attributes,
        type="text",
        value=given.typed,
        placeholder=example or (given.label if unseen else None),
        dir="auto",
        autocomplete="off",
        inputmode=inputmode,
        data_enter=enter,
        data_stand_in=given.typed == stand_in,
    )
    return given.labelled(box, unseen=unseen)


def text_area(
    given: Input,
    *,
    rows: tuple[int, int],
    enter: str | None = None,
    unseen: bool = False,
    example: str | None = None,
) -> h.Element:
    """It grows with its lines, within `rows`. With `enter`, only Shift+Enter starts a new one."""
    fewest, most = rows
    box = h.textarea(
        ".box.prose",
        **given.attributes,
        rows=min(max(given.typed.count("\n") + 1, fewest), most),
        placeholder=example,
        dir="auto",
        autocomplete="off",
        data_enter=enter,
        enterkeyhint=enter and "send",
        spellcheck=enter and "false",
    )
    # HTML drops a line break that comes first, so the player's own must come second.
    return given.labelled(box[f"\n{given.typed}"], unseen=unseen)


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
