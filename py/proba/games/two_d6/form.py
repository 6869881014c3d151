"""The panels of the player's own side in 2d6. The opponent's reuse their parts."""

from collections.abc import Iterable, Iterator

from proba.core.character import OWN, Pick, Trait
from proba.games.two_d6 import tables
from proba.games.two_d6.form_fields import MINE, SUPPORT, is_defending, rolls
from proba.markup import html as h
from proba.markup.controls import cell, choice, problem, steppers, switch, toggle
from proba.markup.form import Form
from proba.markup.panels import Panel

SUPPORT_KEYS = ("support_attribute", "support_skill")


def own_panels(form: Form) -> Iterator[Panel]:
    yield Panel("modifiers", _modifiers, ("modifier", "extra_actions"), topic="modifiers")
    if form.in_group:
        return
    if rolls(form.values, MINE):
        yield Panel("support", _support, SUPPORT_KEYS, topic="support")
    keys = ("attribute", "skill", "luck", "untrained", "spell_level")
    yield Panel("numbers", _numbers, keys, topic="check")


def number_keys(form: Form, side: str) -> tuple[str, ...]:
    """A side's own numbers, as far as they can count."""
    if rolls(form.values, side):
        names = ["attribute", "skill", "luck"]
    else:
        names = ["attribute", "skill"] if form.values["defender_adds_attribute"] else ["skill"]
    return tuple(side + name for name in names if not (form.in_group and name == "luck"))


def _modifiers(form: Form) -> h.Node:
    light = choice(form, "light", penalties=tables.LIGHT)
    if not rolls(form.values, MINE):
        return [steppers(form, "modifier"), light]
    return [light, conditions(form, MINE), *penalties(form, MINE)]


def penalties(form: Form, side: str) -> list[h.Node]:
    return [
        steppers(form, side + "modifier", side + "extra_actions"),
        choice(form, side + "acrobatics", named_in="acrobatics"),
    ]


def conditions(form: Form, side: str) -> h.Element:
    """In a group, each member's own conditions come from their sheet."""
    own = () if form.in_group and side == MINE else tables.CHARACTER_CONDITIONS
    names = (*own, *(name for name in tables.CONDITIONS if name not in tables.CHARACTER_CONDITIONS))
    toggles = (
        toggle(form, side + name, label=form.text(f"line.{name}"), penalty=tables.CONDITIONS[name])
        for name in names
    )
    legend = h.legend(".caption")[form.label(side + "conditions")]
    return h.fieldset(".field-row")[legend, h.div(".chips")[toggles]]


def support_numbers(form: Form, side: str) -> h.Node:
    names = SUPPORT_KEYS if form.values["double_roll"] else ("support_skill",)
    return steppers(form, *(side + name for name in names))


def role_grid(form: Form, role: str, skills: Iterable[Trait], owner: str | None = None) -> h.Node:
    """The skills that can fill a role other than the player's own."""
    chosen = form.picks.get(role, Pick())._replace(attribute=None)
    cells = (
        cell(
            form.actions.fill_role(role, str(pick)),
            skill.name,
            str(skill.values["level"]),
            pick == chosen,
        )
        for skill in skills
        for pick in [Pick(None, skill.id, owner)]
    )
    return h.div(".grid", id=f"role-{role}")[cells]


def _support(form: Form) -> h.Node:
    character, main = form.sheets.get(OWN), form.picks.get(OWN, Pick()).skill
    others = [skill for skill in character.skills if skill.id != main] if character else []
    return [
        switch(form, "double_roll", brief=True),
        bool(others) and role_grid(form, SUPPORT, others),
        support_numbers(form, MINE),
    ]


def _numbers(form: Form) -> h.Node:
    return [
        not form.by_steppers and steppers(form, *number_keys(form, MINE)),
        training_and_activity(form, MINE),
    ]


def training_and_activity(form: Form, side: str) -> h.Node:
    # The check has these fields for its main roll only, and no defence needs training.
    is_main = form.name(side + "skill") == "skill" and rolls(form.values, side)
    attacks = is_defending(form.values) != (side == MINE)
    may_refuse = form.in_force(side + "needs_training") or (
        attacks and form.values[side + "untrained"]
    )
    return [
        side + "spell_level" not in form.unused_fields and steppers(form, side + "spell_level"),
        h.div(".chips")[
            toggle(form, side + "untrained"),
            bool(is_main and may_refuse) and toggle(form, side + "needs_training"),
        ],
        problem(form, side + "untrained"),
        is_main and choice(form, side + "activity", named_in="activity", as_chips=True),
    ]
