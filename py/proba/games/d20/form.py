"""The d20 form's controls, panels and chips."""

from collections.abc import Iterator
from itertools import pairwise

from proba.games.d20 import rules, tables
from proba.markup import aria_bool, button, icon, signed
from proba.markup import html as h
from proba.markup.chips import Chip, by_hand_chips, chip_of
from proba.markup.controls import choice, problem, stepper_list, steppers, toggle
from proba.markup.form import Form
from proba.markup.panels import Panel, panel_button

_FLAGS = ("in_combat", "resisted", "advantage", "disadvantage", "burned")


def _is_defence(form: Form) -> bool:
    return form.model.is_defence(form.values)


def number_keys(form: Form) -> tuple[str, ...]:
    return ("defence",) if _is_defence(form) else ("level", "rank", "bonus")


def own_numbers(form: Form) -> h.Node:
    if _is_defence(form):
        return steppers(form, "defence")
    return [
        h.div(".with-aside")[
            steppers(form, "level"),
            _factor_button(form),
            form.by_steppers and steppers(form, "bonus"),
        ],
        choice(form, "rank"),
    ]


def panels(form: Form) -> list[Panel]:
    numbers = Panel("numbers", _numbers, ("level", "defence"), topic="test")
    if _is_defence(form):
        return [numbers._replace(topic="defence")]
    return [
        Panel("modifiers", _modifiers, ("bonus", "fumble_range", "burned"), topic="resisted"),
        numbers,
        Panel("factors", factor_settings, ("factors",), topic="factor"),
    ]


def usual_flags(form: Form, open_panel: str | None) -> h.Node:
    """What a test is most often up against, one tap each."""
    if _is_defence(form):
        return None
    flags = (
        button(
            form.actions.fill({name: str(int(not form.values[name]))}),
            "segment",
            id=f"flag-{name}",
            aria_pressed=aria_bool(form.values[name]),
        )[form.label(name)]
        for name in ("resisted", "disadvantage", "advantage")
    )
    return h.div("#flags.segments")[flags]


def _modifiers(form: Form) -> h.Node:
    fixed = ("burned",) if form.in_group else form.model.in_fight if form.in_fight else ()
    flags = (name for name in _FLAGS if name not in fixed)
    return [
        h.div(".chips")[(toggle(form, name) for name in flags)],
        problem(form, "burned"),
        steppers(form, *(() if form.by_steppers else ("bonus",)), "fumble_range"),
    ]


def _numbers(form: Form) -> h.Node:
    has_own_numbers = not form.by_steppers and not form.in_group
    return [
        has_own_numbers and own_numbers(form),
        form.by_steppers and not _is_defence(form) and steppers(form, "defence"),
        not (form.correcting or form.defending or form.in_fight) and choice(form, "test"),
    ]


def factor_settings(form: Form) -> h.Node:
    starts = tables.FACTOR_LEVELS
    bands = (
        form.text("band.lowest", high=starts[0] - 1),
        *(form.text("band.middle", low=low, high=after - 1) for low, after in pairwise(starts)),
        form.text("band.highest", low=starts[-1]),
    )
    assumed = {"factors": form.model.write("factors", tables.ASSUMED_FACTORS)}
    return [
        stepper_list(form, "factors", bands),
        not _is_assumed(form)
        and button(form.actions.fill(assumed))[icon("rotate-ccw"), form.text("factors.reset")],
    ]


def _is_assumed(form: Form) -> bool:
    return bool(form.values["factors"] == tables.ASSUMED_FACTORS)


def factor_words(form: Form, level: int) -> str:
    return signed(rules.factor_at(form.values["factors"], level))


def _factor_button(form: Form) -> h.Element:
    is_known = not {"level", "factors"} & form.errors.keys()
    factor = factor_words(form, form.values["level"] - form.values["burned"]) if is_known else "–"
    return panel_button(form.actions, "factors", "aside", False, id="open-factors")[
        h.span(".caption")[form.text("line.factor")],
        " ",
        h.b[factor, icon("pencil")],
        " ",
        _is_assumed(form) and h.small[form.text("factor.assumed")],
    ]


def factors_link(form: Form) -> h.Element:
    words = form.text("factors.assumed" if _is_assumed(form) else "factors.own")
    return panel_button(form.actions, "factors", "tool quiet", False, id="set-factors")[
        icon("pencil"), words
    ]


def chips(form: Form) -> Iterator[Chip]:
    text = form.text
    if _is_defence(form):
        label = text("chip.defence", defence=str(form.shown("defence")) or "?")
        chip = chip_of(form, "test", text("test.defence") if form.in_group else label)
        own = () if form.in_group else chip_of(form, "defence", label).hooks
        yield chip._replace(hooks=chip.hooks + own, unseen=form.in_fight and not form.by_hand)
        return
    for name in (name for name in _FLAGS if form.values[name]):
        is_fixed = form.in_fight and name in form.model.in_fight
        yield chip_of(form, name, form.label(name))._replace(unseen=is_fixed)
    yield from by_hand_chips(form)
    if bonus := form.values["bonus"]:
        yield chip_of(form, "bonus", text("line.bonus"), bonus)
    if widened := form.values["fumble_range"]:
        yield chip_of(form, "fumble_range", text("in_force.fumble_range", widened=widened))
    if not _is_assumed(form):
        yield chip_of(form, "factors", text("factors.own"))._replace(unseen=True)
    if form.values[key := "double_by_multiplying"]:
        yield chip_of(form, key, form.label(key))._replace(unseen=True)
