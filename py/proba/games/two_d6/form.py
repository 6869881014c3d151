"""The 2d6 form."""

from collections.abc import Iterator

import htpy as h

from proba.core.fields import Typed
from proba.core.result import total_of
from proba.games.two_d6 import rules, tables
from proba.games.two_d6.check import TwoD6Check
from proba.markup.controls import choice, problem, steppers, switch, toggle
from proba.markup.form import Form
from proba.markup.icons import icon
from proba.markup.panels import (
    Panel,
    chip_row,
    fill_button,
    in_force,
    panel_body,
    panel_button,
    panel_chip,
)
from proba.markup.text import Translator, signed

MODIFIER_FIELDS = ("conditions", "light", "acrobatics", "extra_actions", "modifier")
SUPPORT_FIELDS = ("support_attribute", "support_skill")
DEFENDER_NUMBERS = ("defender_attribute", "defender_skill", "defender_luck", "defender_modifier")
DEFENDER_FIELDS = (*DEFENDER_NUMBERS, "defender_untrained")
DICE_HOUSE_RULES = ("luck_on_each_die", "untrained_fumble_by_sum")


def check_form(form: Form) -> h.Node:
    modifiers, opposed, support, more = panels = (
        _modifiers_panel(form),
        _opposed_panel(form),
        _support_panel(form),
        _more_panel(form),
    )
    is_opposed = "difficulty" in form.idle
    openers = [
        panel_chip(form, modifiers, in_use=bool(rules.modifiers(_part(form, *MODIFIER_FIELDS)))),
        panel_chip(
            form,
            opposed,
            in_use=is_opposed,
            start={"defender_attribute": "4", "defender_skill": "3"},
        ),
        toggle(form, "untrained"),
        panel_chip(
            form,
            support,
            in_use=bool(form.values.get("support_skill")),
            start={"support_attribute": "4", "support_skill": "3"},
        ),
        panel_chip(form, more, in_use=bool(form.values.get("activity"))),
        toggle(form, "needs_training"),
    ]
    return [
        is_opposed and h.h2(".side")[side_title(form.text, "attacker", form.values["role"])],
        steppers(form, "attribute", "skill", "luck"),
        _opposition(form, opposed) if is_opposed else _difficulty(form),
        chip_row(form, openers, panels, list(_in_force(form, more))),
        problem(form, "untrained"),
    ]


def _part(form: Form, *names: str) -> TwoD6Check:
    """A check of just these fields, so that the rules can be asked while others hold errors."""
    return TwoD6Check.from_values({name: form.values.get(name) for name in names})


def side_title(text: Translator, side: str, role: str) -> str:
    return text(f"tally.{side}.own" if side == role else f"tally.{side}")


def _difficulty(form: Form) -> h.Node:
    difficulty = form.values.get("difficulty")
    secret = "difficulty" in form.values and difficulty is None
    rung = "secret" if secret else tables.DIFFICULTIES.get(difficulty or 0, "other")
    other = Panel(
        "difficulty",
        ("difficulty",),
        [
            h.div(".columns.ends")[
                steppers(form, "difficulty"),
                fill_button({"difficulty": ""}, class_="chip", aria_pressed=str(secret).lower())[
                    form.text("difficulty.keep_secret")
                ],
            ],
            h.p(".hint")[form.text("hint.difficulty")],
        ],
    )
    off_ladder = difficulty not in tables.DIFFICULTIES
    return [
        h.div(role="group", aria_label=form.label("difficulty"))[
            h.div(".caption")[form.label("difficulty"), h.b[form.text(f"difficulty.{rung}")]],
            h.div(".segments.ladder")[
                (
                    fill_button(
                        {"difficulty": str(value)},
                        class_="segment",
                        aria_pressed=str(value == difficulty).lower(),
                        title=form.text(f"difficulty.{name}"),
                    )[value]
                    for value, name in tables.DIFFICULTIES.items()
                ),
                panel_button(
                    form,
                    other,
                    id="open-difficulty",
                    class_=["segment", {"chosen": off_ladder}],
                    aria_label=form.text("panel.difficulty"),
                )[(difficulty or "?") if off_ladder else "…"],
            ],
        ],
        panel_body(form, other),
    ]


def _opposition(form: Form, panel: Panel) -> h.Element:
    """Takes the ladder's place, and keeps the defender's numbers in sight."""
    check = _part(form, *DEFENDER_NUMBERS, "defender_adds_attribute")
    if form.values.get("defender_rolls"):
        side = rules.defender_side(check)
        summary = [
            form.text("opposition.rolls", levels=signed(total_of(side.levels + side.modifiers))),
            *(
                [form.text("opposition.luck", luck=check.defender_luck)]
                if check.defender_luck
                else []
            ),
            *([form.label("defender_untrained")] if form.values["defender_untrained"] else []),
        ]
    else:
        summary = [form.text("opposition.fixed", target=total_of(rules.passive_defence(check)))]
    return h.div[
        h.h2(".caption")[side_title(form.text, "defender", form.values["role"])],
        h.div(".summary-bar")[
            panel_button(form, panel)[" · ".join(summary)],
            fill_button(
                form.defaults(*DEFENDER_FIELDS, "role"),
                aria_label=form.text("opposition.remove"),
                data_close=panel.name,
            )[icon("x")],
        ],
    ]


def _modifiers_panel(form: Form) -> Panel:
    return Panel(
        "modifiers",
        MODIFIER_FIELDS,
        [
            steppers(form, "modifier", "extra_actions"),
            choice(form, "light", detail=lambda light: _penalty(tables.LIGHT[light])),
            choice(
                form,
                "conditions",
                detail=lambda condition: _penalty(tables.CONDITIONS[condition]),
                named_in="line",
                as_chips=True,
            ),
            choice(form, "acrobatics"),
        ],
    )


def _penalty(value: int) -> str | None:
    return signed(value) if value else None


def _opposed_panel(form: Form) -> Panel:
    return Panel(
        "opposed",
        DEFENDER_FIELDS,
        [
            switch(form, "defender_rolls"),
            choice(form, "role"),
            steppers(form, "defender_skill", "defender_modifier"),
            steppers(form, "defender_attribute", "defender_luck"),
            switch(form, "defender_untrained"),
            h.div(hidden=bool(form.values.get("defender_rolls")))[
                switch(form, "defender_adds_attribute")
            ],
            h.p(".hint")[form.text("hint.role")],
        ],
    )


def _support_panel(form: Form) -> Panel:
    content = [switch(form, "double_roll"), steppers(form, *SUPPORT_FIELDS)]
    return Panel("support", SUPPORT_FIELDS, content)


def _more_panel(form: Form) -> Panel:
    return Panel(
        "more",
        ("spell_level",),
        [
            choice(form, "activity", as_chips=True),
            steppers(form, "spell_level"),
            h.h3(".caption")[form.text("rules.house")],
            [switch(form, name) for name in DICE_HOUSE_RULES],
        ],
    )


def _in_force(form: Form, more: Panel) -> Iterator[h.Element]:
    check = _part(form, *MODIFIER_FIELDS, *SUPPORT_FIELDS, "double_roll", "activity", "spell_level")
    for name, value in rules.modifiers(check):
        if name in tables.CONDITIONS:
            reset: dict[str, Typed] = {"conditions": [c for c in check.conditions if c != name]}
        else:
            reset = form.defaults("light" if name in tables.LIGHT else name)
        label = form.text("in_force.modifier", name=form.text(f"line.{name}"), value=signed(value))
        yield in_force(form, label, reset, value)
    if check.support_skill:
        label = (
            form.text("in_force.support_rolled", level=check.support_skill)
            if check.rolls_support
            else form.text("in_force.support", bonus=signed(rules.support_bonus(check, ())))
        )
        yield in_force(form, label, form.defaults(*SUPPORT_FIELDS), +1)
    if check.activity:
        label = (
            form.text("in_force.magic", level=check.spell_level)
            if check.activity == "magic"
            else form.text(f"activity.{check.activity}")
        )
        yield in_force(form, label, form.defaults("activity", "spell_level"))
    for name in DICE_HOUSE_RULES:
        if form.values.get(name):
            yield panel_button(form, more, class_="chip in-force")[form.label(name)]
