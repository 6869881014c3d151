"""Controls that edit one field of a form. An input's `name` is the check's field that it fills."""

from collections.abc import Mapping

from proba.core.fields import Choice, Whole, Wholes
from proba.markup import html as h
from proba.markup.buttons import Call, aria_bool, button
from proba.markup.cache import cached
from proba.markup.form import Form
from proba.markup.inputs import message, radio, stepper
from proba.markup.text import signed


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


def steppers(form: Form, *keys: str) -> h.Element:
    """A row of numbers, with their messages beneath it."""
    fields = (
        h.div(".field")[
            h.label(".caption", for_=form.element_id(key))[form.label(key)],
            _stepper(form, key, form.label(key)),
        ]
        for key in keys
    )
    columns = h.div(class_=["columns", {"tiles": len(keys) > 2}])[fields]
    return h.div(".field-row")[columns, (problem(form, key) for key in keys)]


def stepper_list(form: Form, key: str, labels: tuple[str, ...]) -> h.Element:
    """One line for each number of a list field."""
    lines = (
        h.div(".inline-field")[
            h.label(for_=f"{form.element_id(key)}-{index}")[label],
            _stepper(form, key, label, index),
        ]
        for index, label in enumerate(labels)
    )
    return h.div(".field-row")[lines, problem(form, key)]


def _stepper(form: Form, key: str, label: str, index: int | None = None) -> h.Node:
    _, field, default = form.model.fields[key].slot
    typed, invalid = form.shown(key), key in form.errors
    if isinstance(field, Wholes) and index is not None:
        field, default, typed = field.item, default[index], typed[index]
        invalid = invalid and bool(typed.strip()) and not field.allows(field.interpret(typed, None))
    assert isinstance(field, Whole)
    return stepper(
        form.text,
        label,
        tuple((form.actions.step(key, by, index), None) for by in (-1, +1)),
        **_attributes(form, key, "" if index is None else f"-{index}", index),
        value=str(typed),
        placeholder="?" if default is None else default,
        # Phones' number pads may have no minus key, which a modifier often needs.
        inputmode="numeric" if field.low >= 0 or default is None else None,
        aria_invalid=invalid and "true",
        aria_describedby=invalid and f"{form.element_id(key)}-problem",
    )


def _attributes(
    form: Form, key: str, suffix: str = "", index: int | None = None
) -> dict[str, str | None]:
    named = {"id": form.element_id(key) + suffix, "name": form.name(key), "data_key": key}
    return named | form.actions.edit(key, index).on_edit


def switch(form: Form, key: str, *, brief: bool = False) -> h.Element:
    """A flag with its explanation, or with a few words of it."""
    name_id, hint_id = f"{form.element_id(key)}-name", f"{form.element_id(key)}-hint"
    return h.div(".field-row")[
        h.label(".switch")[
            h.span(".switch-name", id=name_id)[form.label(key)],
            _checkbox(form, key, role="switch", aria_labelledby=name_id, aria_describedby=hint_id),
            h.span(".hint", id=hint_id)[form.text(f"brief.{key}" if brief else f"hint.{key}")],
        ],
        problem(form, key),
    ]


def small_switch(form: Form, key: str) -> h.Element:
    """A flag with its name alone."""
    return h.label(".switch.small")[form.label(key), _checkbox(form, key, role="switch")]


def toggle(form: Form, key: str, *, label: str = "", penalty: int = 0) -> h.Element:
    """A flag as a chip."""
    return h.label(".chip")[
        _checkbox(form, key), label or form.label(key), bool(penalty) and h.small[signed(penalty)]
    ]


def _checkbox(form: Form, key: str, **aria: str) -> h.Element:
    value, is_on = form.model.fields[key].option or "1", bool(form.values[key])
    return h.input(**_attributes(form, key), type="checkbox", value=value, checked=is_on, **aria)


@cached
def cell(call: Call, name: str, note: str, is_on: bool, **attributes: h.Attribute) -> h.Node:
    """A skill or attribute in a grid."""
    return button(call, "cell", aria_pressed=aria_bool(is_on), **attributes)[
        h.span(dir="auto")[name], " ", note and h.small[note]
    ]


def choice(
    form: Form,
    key: str,
    *,
    penalties: Mapping[str, int] = {},
    named_in: str | None = None,
    as_chips: bool = False,
    captioned: bool = True,
) -> h.Element:
    """One option of a few. Each is worded by `NAMED_IN.OPTION`, by default `KEY.OPTION`."""
    _, field, default = form.model.fields[key].slot
    assert isinstance(field, Choice)
    options = (
        radio(
            "chip" if as_chips else "segment",
            form.text(f"{named_in or key}.{option or 'unset'}"),
            option,
            str(form.shown(key)),
            signed(penalties[option]) if penalties.get(option) else "",
            **_attributes(form, key, f"-{option}"),
        )
        for option in field.written_options(default)
    )
    return h.fieldset(".field-row")[
        h.legend(class_="caption" if captioned else "unseen")[form.label(key)],
        h.div(class_="chips" if as_chips else "segments")[options],
    ]
