"""Controls that edit one field of a form. An input's `name` is the check's field that it fills."""

import htpy as h

from proba.core.fields import Choice, Whole, Wholes
from proba.markup.buttons import Call, aria_bool, button
from proba.markup.cache import cached
from proba.markup.form import Form, cached_control
from proba.markup.icons import icon
from proba.markup.text import Translator, signed


def problem(form: Form, key: str) -> h.Node:
    """The message for a field whose text cannot be used."""
    error = form.errors.get(key)
    if error is None:
        return None
    details = {}
    if "other" in error.details:
        details["other"] = form.label(str(error.details["other"]))
    if "pool" in error.details:
        details["pool"] = form.text(f"pool.{error.details['pool']}")
    return message(form.element_id(key), form.text.problem(error, form.label(key), **details))


def message(input_id: str, words: str) -> h.Element:
    return h.p(".problem", id=f"{input_id}-problem", role="alert")[icon("circle-alert"), words]


@cached_control
def steppers(form: Form, *keys: str) -> h.Element:
    """A row of numbers, with their messages beneath it."""
    return h.div(".field-row")[
        h.div(class_=["columns", {"tiles": len(keys) > 2}])[
            (_labelled_stepper(form, key) for key in keys)
        ],
        (problem(form, key) for key in keys),
    ]


@cached_control
def _labelled_stepper(form: Form, key: str) -> h.Element:
    return h.div(".field")[
        h.label(".caption", for_=form.element_id(key))[form.label(key)],
        _stepper(form, key, form.label(key)),
    ]


@cached_control
def stepper_list(form: Form, key: str, labels: tuple[str, ...]) -> h.Element:
    """One line for each number of a list field."""
    return h.div(".field-row")[
        (
            h.div(".inline-field")[
                h.label(for_=f"{form.element_id(key)}-{index}")[label],
                _stepper(form, key, label, index),
            ]
            for index, label in enumerate(labels)
        ),
        problem(form, key),
    ]


def _stepper(form: Form, key: str, label: str, index: int | None = None) -> h.Element:
    _, field, default = form.model.fields[key].slot
    typed = form.shown(key)
    invalid = key in form.errors
    if isinstance(field, Wholes) and index is not None:
        field, default, typed = field.item, default[index], typed[index]
        invalid = invalid and bool(typed.strip()) and not field.allows(field.interpret(typed, None))
    assert isinstance(field, Whole)

    def step(by: int) -> h.Node:
        return step_button(form.text, label, by, form.actions.step(key, by, index))

    return h.div(class_=["stepper", {"invalid": invalid}])[
        step(-1),
        h.input(
            id=form.element_id(key) + ("" if index is None else f"-{index}"),
            name=form.name(key),
            data_key=key,
            value=str(typed),
            **form.actions.edit(key, index).on_edit,
            placeholder="–" if default is None else default,
            # Phones' number pads may have no minus key, which a modifier often needs.
            inputmode="numeric" if field.low >= 0 or default is None else None,
            aria_invalid=invalid and "true",
            aria_describedby=invalid and f"{form.element_id(key)}-problem",
        ),
        step(+1),
    ]


@cached
def step_button(text: Translator, label: str, by: int, call: Call, **data: h.Attribute) -> h.Node:
    words = text.shared("step.up" if by > 0 else "step.down", field=label)
    return button(call, None, aria_label=words, **data)[icon("plus" if by > 0 else "minus")]


@cached_control
def switch(form: Form, key: str, *, brief: bool = False) -> h.Element:
    """A flag with its explanation, or with a few words of it."""
    element_id = form.element_id(key)
    return h.div(".field-row")[
        h.label(".switch")[
            h.span(".switch-name", id=f"{element_id}-name")[form.label(key)],
            _checkbox(
                form,
                key,
                role="switch",
                aria_labelledby=f"{element_id}-name",
                aria_describedby=f"{element_id}-hint",
            ),
            h.span(".hint", id=f"{element_id}-hint")[
                form.text(f"brief.{key}" if brief else f"hint.{key}")
            ],
        ],
        problem(form, key),
    ]


@cached_control
def toggle(form: Form, key: str, *, label: str = "", penalty: int = 0) -> h.Element:
    """A flag as a chip."""
    return h.label(".chip")[
        _checkbox(form, key), label or form.label(key), bool(penalty) and h.small[signed(penalty)]
    ]


@cached
def cell(call: Call, name: str, note: str, is_on: bool, **attributes: h.Attribute) -> h.Node:
    """A skill or attribute in a grid."""
    return button(call, "cell", aria_pressed=aria_bool(is_on), **attributes)[
        h.span(dir="auto")[name], " ", note and h.small[note]
    ]


def _checkbox(form: Form, key: str, **attributes: h.Attribute) -> h.VoidElement:
    return h.input(
        id=form.element_id(key),
        type="checkbox",
        name=form.name(key),
        data_key=key,
        **form.actions.edit(key, None).on_edit,
        value=form.model.fields[key].option or "1",
        checked=bool(form.values[key]),
        **attributes,
    )


@cached_control
def choice(
    form: Form,
    key: str,
    *,
    penalties: tuple[tuple[str, int], ...] = (),
    named_in: str | None = None,
    as_chips: bool = False,
    captioned: bool = True,
) -> h.Element:
    """One option of a few.

    `penalties` are noted beside their options. Options take their words from the catalogue's group
    `named_in`, by default the one with the field's name.
    """
    _, field, default = form.model.fields[key].slot
    assert isinstance(field, Choice)
    notes = {option: signed(value) for option, value in penalties if value}
    options = [*([""] if default is None else []), *map(str, field.options)]
    return h.fieldset(".field-row")[
        h.legend(class_="caption" if captioned else "unseen")[form.label(key)],
        h.div(class_="chips" if as_chips else "segments")[
            (
                h.label(class_="chip" if as_chips else "segment")[
                    h.input(
                        id=f"{form.element_id(key)}-{option}",
                        type="radio",
                        name=form.name(key),
                        data_key=key,
                        **form.actions.edit(key, None).on_edit,
                        value=option,
                        checked=option == form.shown(key),
                    ),
                    form.text(f"{named_in or key}.{option or 'unset'}"),
                    option in notes and h.small[notes[option]],
                ]
                for option in options
            )
        ],
    ]
