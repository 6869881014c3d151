"""What a 2d6 check is up against: a difficulty, someone on this phone, or a spoken total."""

from collections.abc import Iterator

from proba.core.character import OWN, RIVAL
from proba.core.form_model import Values
from proba.core.result import total_of
from proba.games.two_d6 import rules, tables
from proba.games.two_d6.form import (
    conditions,
    number_keys,
    penalties,
    role_grid,
    support_numbers,
    training_and_activity,
)
from proba.games.two_d6.form_fields import MINE, THEIRS, is_defending, is_opposed, rolls
from proba.markup import Translator, aria_bool, button, cached, dotted, icon_button, number
from proba.markup import html as h
from proba.markup.chips import hook_attributes, hook_marks, hooks
from proba.markup.controls import cell, choice, steppers, switch
from proba.markup.form import Form, FormActions
from proba.markup.panels import ADD, AGAINST, Panel, panel_button

_TOTAL, _RIVAL, _NUMBERS, _DIFFICULTY = "total", "rival", "opponent", "difficulty"


def target_panels(form: Form) -> Iterator[Panel]:
    """The first is the one that opens first."""
    values = form.values
    their_keys = tuple(form.model.keys(owner="theirs") - {"opponent_total"})
    is_picked = RIVAL in form.sheets and RIVAL not in form.unused_fields
    is_typed = values["opponent_skill"] is not None and not is_picked
    total = Panel(_TOTAL, _total, ("opponent_total",), AGAINST, "opposed")
    numbers = Panel(_NUMBERS, _numbers, their_keys, AGAINST, "opposed", is_typed)
    if form.in_fight:
        yield numbers._replace(group=ADD)
        return
    here = [Panel(_RIVAL, _rival, (), AGAINST, "opposed", is_picked)] if form.rivals else []
    # A correction cannot change the kind of defence: the attacker would get the player's dice.
    if not (form.correcting and is_defending(values)):
        yield from (total, *here, numbers) if is_defending(values) else (*here, total, numbers)
    else:
        yield from (total,) if values["opponent_skill"] is None else (*here, numbers)
    if not is_opposed(values):
        yield Panel(_DIFFICULTY, _difficulty, ("difficulty",), AGAINST, "check")


def target_row(form: Form, open_panel: str | None) -> h.Node:
    is_open = open_panel in (_TOTAL, _RIVAL, _NUMBERS, _DIFFICULTY)
    if is_opposed(form.values):
        return _opponent_row(form, is_open)
    return _ladder(form.text, form.actions, form.values["difficulty"], bool(form.rivals), is_open)


@cached
def _ladder(
    text: Translator, actions: FormActions, chosen: int | None, has_rivals: bool, is_open: bool
) -> h.Node:
    name = "secret" if chosen is None else tables.DIFFICULTIES.get(chosen, "other")
    is_off_ladder = chosen not in tables.DIFFICULTIES
    first_panel = _DIFFICULTY if is_off_ladder else _RIVAL if has_rivals else _TOTAL
    opener = text("against.short")
    hook = hook_attributes((("difficulty", str(chosen)),) if chosen else ())
    return h.div("#ladder", role="group", aria_label=text("field.difficulty"))[
        h.p(".caption", **hook)[
            text("field.difficulty"), " ", h.b[text(f"difficulty.{name}"), " ", chosen]
        ],
        h.div(".segments.ladder")[
            (
                button(
                    actions.fill({"difficulty": str(rung)}),
                    "segment",
                    aria_pressed=aria_bool(rung == chosen),
                    title=text(f"difficulty.{words}"),
                )[rung]
                for rung, words in tables.DIFFICULTIES.items()
            ),
            panel_button(
                actions,
                first_panel,
                "segment chosen" if is_off_ladder else "segment",
                is_open,
                id="open-against",
                title=text("against.open"),
            )[[chosen or "?", " ", h.small[opener]] if is_off_ladder else opener],
        ],
    ]


def _opponent_row(form: Form, is_open: bool) -> h.Node:
    text, values = form.text, form.values
    rival = form.sheets.get(RIVAL)
    if values["opponent_skill"] is not None:
        panel, words = _RIVAL if rival else _NUMBERS, side_words(form, THEIRS)
    elif (total := values["opponent_total"]) is not None:
        special = form.in_force("opponent_special")
        spoken = text("against.total" if rolls(values, THEIRS) else "against.number", total=total)
        panel, words = _TOTAL, dotted(spoken, special and text(f"opponent_special.{special}"))
    else:
        panel, words = _TOTAL, text("against.unknown")
    keys = ("opponent_skill", "opponent_attribute", "opponent_total", "opponent_special", "role")
    shown = (
        *hooks(form, *keys, "defender_rolls", "defender_adds_attribute"),
        *([("passive", "1")] if form.model.implied(values)["passive"] else ()),
    )
    who = text("against.attacker" if is_defending(values) else "against.defender")
    is_empty_defence = form.defending and bool(form.model.question(values))
    may_remove = not (is_empty_defence or (form.correcting and is_defending(values)))
    return h.div("#opposition.summary-bar", **hook_attributes(shown))[
        panel_button(form.actions, panel, "", is_open, id="open-against")[
            h.small[who], " ", h.span[rival and [h.b(dir="auto")[rival.name], " · "], words]
        ],
        may_remove and icon_button(form.actions.remove_opponent(), "x", text("against.remove")),
        hook_marks(shown),
    ]


def standing_number(values: Values, side: str) -> int:
    attribute = values[side + "attribute"] if values["defender_adds_attribute"] else 0
    lines = rules.passive_defence(attribute, values[side + "skill"], values[side + "modifier"])
    return total_of(lines)


def side_words(form: Form, side: str) -> str:
    """Such as "Dodge 4 + 8 = 12", or "2d6 + ÜGY 5 + Dodge 4" for a side that rolls."""
    text, values, role = form.text, form.values, OWN if side == MINE else RIVAL
    sheet, pick = form.sheets.get(role), form.picks.get(role)
    traits = (sheet.attribute(pick), sheet.skill(pick)) if sheet and pick else (None, None)
    attribute, skill = (
        f"{trait.name if trait else text(f'line.{name}')} {values[side + name]}"
        for name, trait in zip(("attribute", "skill"), traits, strict=True)
    )
    if rolls(values, side):
        return " + ".join((text("against.dice"), attribute, skill))
    terms = [attribute] if values["defender_adds_attribute"] else []
    terms += [skill, str(tables.PASSIVE_DEFENCE)]
    modifier = values[side + "modifier"]
    rest = f" {'−' if modifier < 0 else '+'} {abs(modifier)}" if modifier else ""
    return f"{' + '.join(terms)}{rest} = {number(standing_number(values, side))}"


def _switch(form: Form) -> h.Node:
    return switch(form, "defender_rolls", brief=True)


def _total(form: Form) -> h.Node:
    return [
        steppers(form, "opponent_total"),
        rolls(form.values, THEIRS) and choice(form, "opponent_special", captioned=False),
        _switch(form),
    ]


def _rival(form: Form) -> h.Node:
    cast_sheet = form.sheets.get(RIVAL)
    wanted = form.browsing or (cast_sheet and cast_sheet.id)
    only = form.rivals[0] if len(form.rivals) == 1 else None
    shown = next((character for character in form.rivals if character.id == wanted), only)
    return [
        h.div("#rivals.grid.names")[
            (
                cell(form.actions.browse(character.id), character.name, "", character is shown)
                for character in form.rivals
            )
        ],
        shown and role_grid(form, RIVAL, shown.skills, shown.id),
        _switch(form),
    ]


def _numbers(form: Form) -> h.Node:
    values = form.values
    has_opponent = values["opponent_skill"] is not None
    if not rolls(values, THEIRS):
        rest: h.Node = has_opponent and steppers(form, "opponent_modifier")
    else:
        rest = has_opponent and [
            conditions(form, THEIRS),
            *penalties(form, THEIRS),
            support_numbers(form, THEIRS),
            training_and_activity(form, THEIRS),
        ]
    keys = [key for key in number_keys(form, THEIRS) if has_opponent or key != "opponent_luck"]
    return [steppers(form, *keys[:2]), _switch(form), keys[2:] and steppers(form, *keys[2:]), rest]


def _difficulty(form: Form) -> h.Node:
    is_secret = form.values["difficulty"] is None
    return h.div(".columns.ends")[
        steppers(form, "difficulty"),
        button(form.actions.fill({"difficulty": ""}), aria_pressed=aria_bool(is_secret))[
            form.text("difficulty.keep_secret")
        ],
    ]
