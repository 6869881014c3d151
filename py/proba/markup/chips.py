"""What is in force, one thing to a chip, and the hooks that name its fields in the page."""

from collections.abc import Iterator
from typing import NamedTuple

from proba.markup import html as h
from proba.markup.form import Form

# A field of the check, and its value as a link would give it.
Hook = tuple[str, str]


class Chip(NamedTuple):
    label: str
    keys: tuple[str, ...]  # the form's fields that a tap takes off
    hooks: tuple[Hook, ...] = ()
    value: int = 0  # what it adds to the total, where that is known before the roll
    theirs: bool = False
    opens: str = ""  # a tap opens this panel, and takes nothing off
    turns_off: bool = False  # a tap sets its flags to off, since unset they would come back on
    is_pinned: bool = False  # it is never folded away
    unseen: bool = False  # it has a hook but no chip, like a skill's own activity
    character: str | None = None  # the member of a group whose it is


def hooks(form: Form, *keys: str) -> tuple[Hook, ...]:
    """For those of the keys that count and differ from the check's default."""
    in_play = [key for key in keys if key not in form.unused_fields]
    slots = form.model.check_class.slots()
    written = (
        (name, slots[name].field.write(value))
        for name, value in form.model.as_check(form.values, in_play).items()
    )
    return tuple(
        (name, text if isinstance(text, str) else ",".join(text)) for name, text in written
    )


def chip_of(form: Form, key: str, label: str, value: int = 0) -> Chip:
    """The chip of one field."""
    return Chip(label, (key,), hooks(form, key), value, form.model.fields[key].owner == "theirs")


def by_hand_chips(form: Form) -> Iterator[Chip]:
    """The player's own numbers that do not follow their sheet."""
    for key in form.model.own_numbers:
        if key in form.by_hand:
            value = form.values[key]
            shown = value if isinstance(value, int) else form.text(f"{key}.{value}")
            yield Chip(form.text.shared("chip.fixed", field=form.label(key), value=shown), (key,))


def hook_attributes(own: tuple[Hook, ...]) -> dict[str, str]:
    """An element carries its first hook itself; `hook_marks` go inside it for the others."""
    return {"data_field": own[0][0], "data_value": own[0][1]} if own else {}


def hook_marks(own: tuple[Hook, ...]) -> list[h.Element]:
    return [h.span(".hook", data_field=name, data_value=value) for name, value in own[1:]]
