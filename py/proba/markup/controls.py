"""Controls that edit one field. Each input's `name` is the field's public name."""

from collections.abc import Callable, Iterable

import htpy as h

from proba.core.fields import Choice, Whole, Wholes
from proba.markup.form import Form
from proba.markup.icons import IconName, icon


def problem(form: Form, name: str) -> h.Node:
    """The message for a field whose text cannot be used."""
    error = form.errors.get(name)
    if error is None:
        return None
    details = dict(error.details)
    if "other" in details:
        details["other"] = form.label(str(details["other"]))
    message = form.text.shared(f"problem.{error.problem}", field=form.label(name), **details)
    return h.p(".problem", id=f"{form.element_id(name)}-problem", role="alert")[
        icon("circle-alert"), message
    ]


def steppers(form: Form, *names: str, aside: h.Node = None) -> h.Element:
    """A row of numbers, with their messages beneath it. `aside` joins the first label."""
    return h.div(".field-row", hidden=form.idle >= set(names))[
        h.div(".columns")[
            (
                h.div(".field", hidden=name in form.idle)[
                    h.div(".caption")[
                        h.label(for_=form.element_id(name))[form.label(name)],
                        name == names[0] and aside,
                    ],
                    _stepper(form, name, form.label(name)),
                ]
                for name in names
            )
        ],
        (problem(form, name) for name in names),
    ]


def stepper_list(form: Form, name: str, labels: Iterable[str]) -> h.Element:
    """One line for each number of a list field."""
    return h.div(".field-row")[
        (
            h.div(".inline-field")[
                h.label(for_=f"{form.element_id(name)}-{index}")[label],
                _stepper(form, name, label, index),
            ]
            for index, label in enumerate(labels)
        ),
        problem(form, name),
    ]


def _stepper(form: Form, name: str, label: str, index: int | None = None) -> h.Element:
    _, field, default = form.check_class.slot(name)
    typed = form.typed[name]
    invalid = name in form.errors
    if isinstance(field, Wholes) and index is not None:
        field, default, typed = field.item, default[index], typed[index]
        invalid = invalid and bool(typed.strip()) and not field.allows(field.interpret(typed, None))
    assert isinstance(field, Whole)

    def step(by: int, symbol: IconName, key: str) -> h.Element:
        return h.button(
            type="button",
            data_action="step",
            data_name=name,
            data_index=index,
            data_by=by,
            aria_label=form.text.shared(key, field=label),
        )[icon(symbol)]

    return h.div(class_=["stepper", {"invalid": invalid}])[
        step(-1, "minus", "step.down"),
        h.input(
            id=form.element_id(name) + ("" if index is None else f"-{index}"),
            name=name,
            value=str(typed),
            data_index=index,
            placeholder="–" if default is None else default,
            # Phones' number pads may have no minus key.
            inputmode="numeric" if field.low >= 0 else None,
            aria_invalid=invalid and "true",
            aria_describedby=invalid and f"{form.element_id(name)}-problem",
        ),
        step(+1, "plus", "step.up"),
    ]


def switch(form: Form, name: str) -> h.Element:
    """A flag with a line of explanation."""
    element_id = form.element_id(name)
    return h.div(".field-row", hidden=name in form.idle)[
        h.label(".switch")[
            h.span(".switch-name", id=f"{element_id}-name")[form.label(name)],
            h.input(
                id=element_id,
                type="checkbox",
                role="switch",
                name=name,
                value="1",
                checked=bool(form.values.get(name)),
                aria_labelledby=f"{element_id}-name",
                aria_describedby=f"{element_id}-hint",
            ),
            h.span(".hint", id=f"{element_id}-hint")[form.text(f"hint.{name}")],
        ],
        problem(form, name),
    ]


def toggle(form: Form, name: str) -> h.Element:
    """A flag as a chip."""
    return h.label(".chip", hidden=name in form.idle)[
        h.input(
            id=form.element_id(name),
            type="checkbox",
            name=name,
            value="1",
            checked=bool(form.values.get(name)),
        ),
        form.label(name),
    ]


def choice(
    form: Form,
    name: str,
    *,
    detail: Callable[[str], str | None] = lambda option: None,
    named_in: str | None = None,
    as_chips: bool = False,
    captioned: bool = True,
) -> h.Element:
    """One option of a few, or any of them for a list field.

    `detail` adds a note to an option. Options take their words from the catalogue's group
    `named_in`, by default the one with the field's name.
    """
    _, field, default = form.check_class.slot(name)
    assert isinstance(field, Choice)
    typed = form.typed[name]
    options = [*([""] if default is None else []), *map(str, field.options)]
    return h.fieldset(".field-row", hidden=name in form.idle)[
        h.legend(class_="caption" if captioned else "unseen")[form.label(name)],
        h.div(class_="chips" if as_chips else "segments")[
            (
                h.label(class_="chip" if as_chips else "segment")[
                    h.input(
                        id=f"{form.element_id(name)}-{option}",
                        type="checkbox" if field.is_list else "radio",
                        name=name,
                        value=option,
                        checked=option in typed if field.is_list else option == typed,
                    ),
                    form.text(f"{named_in or name}.{option or 'unset'}"),
                    (note := detail(option)) and h.small[note],
                ]
                for option in options
            )
        ],
    ]
