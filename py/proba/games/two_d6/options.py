"""The book's two optional rules, each beside what it governs, for a player with no sheet."""

from proba.games.two_d6.form import SUPPORT_KEYS, number_keys, support_numbers
from proba.games.two_d6.form_fields import MINE, THEIRS, is_defending
from proba.markup import aria_bool, button, icon
from proba.markup import html as h
from proba.markup.buttons import Call
from proba.markup.controls import small_switch, steppers
from proba.markup.form import Form


def option_rows(form: Form) -> h.Node:
    if is_defending(form.values):
        return None
    typical = {key: str(value) for key, value in form.model.typical.items()}
    theirs = {THEIRS + key: typical[key] for key in ("attribute", "skill")}
    helper = {f"support_{key}": typical[key] for key in ("attribute", "skill")}
    if _is_opposed(form):
        opposed, their_numbers = form.actions.remove_opponent(), steppers(form, *_their_keys(form))
    else:
        opposed, their_numbers = form.actions.fill(theirs), None
    is_helped = _is_helped(form)
    helped = form.actions.fill(dict.fromkeys(SUPPORT_KEYS, "0") if is_helped else helper)
    return h.div("#options")[
        _row(form, "opposed", opposed, "defender_rolls", their_numbers),
        _row(form, "support", helped, "double_roll", is_helped and support_numbers(form, MINE)),
    ]


def option_keys(form: Form) -> tuple[str, ...]:
    theirs = _their_keys(form) if _is_opposed(form) else ()
    own = SUPPORT_KEYS if form.values["double_roll"] else ("support_skill",)
    return () if is_defending(form.values) else (*theirs, *(own if _is_helped(form) else ()))


def _their_keys(form: Form) -> tuple[str, ...]:
    return number_keys(form, THEIRS)[:2]


def _is_opposed(form: Form) -> bool:
    return form.values["opponent_skill"] is not None or _is_being_set(form, "opponent_skill")


def _is_helped(form: Form) -> bool:
    return bool(form.values["support_skill"]) or _is_being_set(form, "support_skill")


def _is_being_set(form: Form, key: str) -> bool:
    return key == form.typing_in or key in form.errors


def _row(form: Form, topic: str, call: Call, rule: str, numbers: h.Node) -> h.Element:
    opener = button(call, None, id=f"set-up-{topic}", aria_expanded=aria_bool(numbers))
    return h.div(".option")[
        opener[icon("x" if numbers else "plus"), form.text(f"topic.{topic}")],
        small_switch(form, rule),
        numbers,
    ]
