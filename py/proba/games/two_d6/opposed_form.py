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
from proba.markup.buttons import adder
from proba.markup.chips import Hook, hook_attributes, hook_marks, hooks
from proba.markup.controls import cell, choice, steppers, switch
from proba.markup.form import Form, FormActions
from proba.markup.panels import ADD, AGAINST, Panel, panel_button

_TOTAL, _RIVAL, _NUMBERS, _DIFFICULTY = "total", "rival", "opponent", "difficulty"
_PANELS = (_TOTAL, _RIVAL, _NUMBERS, _DIFFICULTY)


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
    if is_opposed(form.values):
        return _opponent_row(form, open_panel in _PANELS)
    return _ladder(form.text, form.actions, form.values["difficulty"])


def target_button(form: Form, open_panel: str | None, *, has_row: bool) -> h.Node:
    text, chosen = form.text, form.values["difficulty"]
    if is_opposed(form.values):
        if has_row:
            return None
        (panel, _), rival = _opponent(form), form.sheets.get(RIVAL)
        name = rival.name if rival else text("against.nameless")
        shown = _opponent_hooks(form)
        inside: h.Node = [h.b[_their_number(form)], " ", h.span(dir="auto")[name]]
    elif has_row and chosen in tables.DIFFICULTIES:
        panel, shown = _RIVAL if form.rivals else _TOTAL, ()
        has_option_row = form.by_steppers and not form.rivals
        inside = adder(
            "swords", text("against.spoken") if has_option_row else text("against.short")
        )
    else:
        panel, shown = _DIFFICULTY, () if has_row else hooks(form, "difficulty")
        inside = [h.b[chosen or "?"], " ", h.span[form.label("difficulty")]]
    is_open, hooked = open_panel in _PANELS, hook_attributes(shown)
    opener = panel_button(form.actions, panel, "adder", is_open, id="open-against", **hooked)
    return opener[inside, hook_marks(shown)]


def _their_number(form: Form) -> str:
    values = form.values
    if values["opponent_skill"] is None:
        return "?" if values["opponent_total"] is None else number(values["opponent_total"])
    if rolls(values, THEIRS):
        return (
            f"{form.text('against.dice')}+{values['opponent_attribute'] + values['opponent_skill']}"
        )
    return number(standing_number(values, THEIRS))


@cached
def _ladder(text: Translator, actions: FormActions, chosen: int | None) -> h.Node:
    hook = hook_attributes((("difficulty", str(chosen)),) if chosen else ())
    frame = h.div(
        "#ladder.segments.ladder", role="group", aria_label=text("field.difficulty"), **hook
    )
    return frame[_rungs(text, actions, chosen)]


def _rungs(text: Translator, actions: FormActions, chosen: int | None) -> Iterator[h.Element]:
    for rung, name in tables.DIFFICULTIES.items():
        call, words = actions.fill({"difficulty": str(rung)}), text(f"difficulty.{name}")
        control = button(call, "segment", aria_pressed=aria_bool(rung == chosen), title=words)
        yield control[rung, rung == chosen and [" ", h.small[words]]]


def _opponent(form: Form) -> tuple[str, str]:
    """The panel that holds them, and their numbers in words."""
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
    return panel, words


def _opponent_hooks(form: Form) -> tuple[Hook, ...]:
    keys = ("opponent_skill", "opponent_attribute", "opponent_total", "opponent_special", "role")
    return (
        *hooks(form, *keys, "defender_rolls", "defender_adds_attribute"),
        *([("passive", "1")] if form.model.implied(form.values)["passive"] else ()),
    )


def _opponent_row(form: Form, is_open: bool) -> h.Node:
    text, values, rival = form.text, form.values, form.sheets.get(RIVAL)
    (panel, words), shown = _opponent(form), _opponent_hooks(form)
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
                cell(form.actions.browse(character.id), character.name, "", character.id == wanted)
                for character in form.rivals
            )
        ],
        form.browsing
        and not (cast_sheet and cast_sheet.id == form.browsing)
        and h.p("#question", tabindex=-1)[form.text.shared("question.their_skill")],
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
    secret = button(form.actions.fill({"difficulty": ""}), aria_pressed=aria_bool(is_secret))
    return [
        h.div(".segments.rungs")[_rungs(form.text, form.actions, form.values["difficulty"])],
        h.div(".columns.ends")[
            steppers(form, "difficulty"), secret[form.text("difficulty.keep_secret")]
        ],
    ]
