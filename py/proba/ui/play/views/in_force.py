"""All that shapes the next roll, named above the gold button in rows of one height."""

from functools import partial

from proba.markup import Translator, button, cached, icon, signed
from proba.markup import html as h
from proba.markup.buttons import adder
from proba.markup.chips import Chip, hook_attributes, hook_marks
from proba.markup.panels import ADD, panel_button
from proba.ui.play.actions.form import FORM_ACTIONS, fill, take_off
from proba.ui.play.pending import PendingRoll
from proba.ui.play.views.check import panels_of
from proba.ui.play.views.model import ALL_CHIPS, RollView, chips_of, open_panel
from proba.ui.shared.inputs import Inputs

# In pixels. Python cannot measure text, so the row is packed by these estimates. Where they are
# wrong a chip shrinks, and no row is added.
_ROW, _NARROW_ROW = 362, 308
_BUTTON = 60
_LETTER, _FRAME, _VALUE = 6.3, 32, 18
_THEIR_SUM = 36
_LONGEST_LINE = 10  # letters


def in_force(view: RollView, against: h.Node = None, *, has_row: bool = True) -> h.Element:
    """`against` takes the place of the game's own row for what the check is up against.

    Unless it `has_row` for that, the pad or some choices have, and it is named among the chips.
    """
    text, panels = view.text, panels_of(view, Inputs())
    shown, addable = open_panel(view, panels), [panel for panel in panels if panel.group == ADD]
    panel = shown.name if shown else None
    row, beside, buttons = against, None, list[h.Node]()
    if view.targets and has_row and not against:
        from proba.ui.play.views.targets import targets_row

        row = targets_row(view)
        opener = not view.rival and view.game.target_button(view.form, panel, has_row=False)
        buttons += [opener] if opener else []
    elif view.rival and not against:
        from proba.ui.play.views.remote import rival_parts

        row, chip = rival_parts(view, view.rival, panel, has_row=has_row)
        buttons += [chip] if chip else []
    elif not against:
        row = has_row and view.game.target_row(view.form, panel)
        opener = view.game.target_button(view.form, panel, has_row=has_row)
        if has_row and not view.is_narrow:
            beside = opener
        elif opener:
            buttons.append(opener)
    buttons += _quick(view)
    if addable:
        is_open = bool(shown and shown.group == ADD)
        opener = panel_button(FORM_ACTIONS, addable[0].name, "adder", is_open, id="open-add")
        buttons.append(opener[adder("plus", text("chip.add"))])
    return h.div("#in-force", role="group", aria_label=text("chip.group"))[
        against or (row and h.div("#against")[row, beside]),
        _chips(view, chips_of(view), buttons),
    ]


def follow_up_in_force(view: RollView, due: PendingRoll, words: str) -> h.Element:
    """The form's own check waits, so only what shapes this one is named, in those words."""
    assert due.check
    given = due.check.to_dict().items()
    hooks = tuple(
        (name, typed if isinstance(typed, str) else ",".join(typed))
        for name, value in given
        if name not in ("game", *view.form.model.own_numbers, *due.from_form)
        for typed in [due.check.slot(name).field.write(value)]
    )
    chips = [chip for chip in chips_of(view) if chip.is_pinned and chip.keys[0] in due.from_form]
    terms = h.p(".terms", **hook_attributes(hooks))[words, hook_marks(hooks)]
    return h.div("#in-force", role="group", aria_label=view.text("chip.group"))[
        _chips(view, chips, _quick(view), terms)
    ]


def _quick(view: RollView) -> list[h.Node]:
    quick = view.game.quick_chip(view.form)
    return [button(quick[2], "adder", id="quick")[adder(*quick[:2])]] if quick else []


def _chips(
    view: RollView, chips: list[Chip], buttons: list[h.Node], first: h.Node = None
) -> h.Element:
    text, draw = view.text, partial(_chip, view.text)
    seen = [chip for chip in chips if not chip.unseen]
    room = (_NARROW_ROW if view.is_narrow else _ROW) - _BUTTON * len(buttons)
    inside, folded = _packed(seen, room)
    if folded:
        has_theirs = any(chip.theirs and chip.value for chip in seen)
        inside, folded = _packed(seen, room - _BUTTON - _THEIR_SUM * has_theirs)
    is_unfolded = bool(folded) and view.panel == ALL_CHIPS
    return h.div("#chips")[
        h.div(".chip-row")[
            first, map(draw, inside), bool(folded) and _counter(text, folded, is_unfolded), buttons
        ],
        bool(folded)
        and h.div(class_={"unfolded": is_unfolded}, hidden=not is_unfolded)[map(draw, folded)],
        (
            h.span(".unseen", **hook_attributes(chip.hooks))[chip.label, hook_marks(chip.hooks)]
            for chip in chips
            if chip.unseen
        ),
    ]


def _packed(chips: list[Chip], room: float) -> tuple[list[Chip], list[Chip]]:
    """The chips that fit in a row, and the others."""
    outside = []
    for chip in sorted(chips, key=lambda chip: not chip.is_pinned):
        width = _LETTER * max(map(len, _lines(chip.label))) + _FRAME + _VALUE * bool(chip.value)
        if width <= room or chip.is_pinned:
            room -= width
        else:
            outside.append(chip)
    return [chip for chip in chips if chip not in outside], outside


def _lines(label: str) -> tuple[str, ...]:
    """A long label in two lines that are as even as its words allow."""
    words = label.split()
    cuts = ((" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words)))
    if len(label) <= _LONGEST_LINE:
        return (label,)
    return min(cuts, key=lambda lines: max(map(len, lines)), default=(label,))


def _counter(text: Translator, folded: list[Chip], is_open: bool) -> h.Element:
    mine, theirs = (
        sum(chip.value for chip in folded if chip.theirs == side) for side in (False, True)
    )
    their_sum: h.Node = bool(theirs) and [" ", h.i[text("chip.theirs", value=signed(theirs))]]
    sums = h.b[bool(mine) and signed(mine), their_sum]
    classes = "chip in-force counter"
    return panel_button(FORM_ACTIONS, ALL_CHIPS, classes, is_open, id="open-in-force")[
        h.span[text("chip.fewer") if is_open else text("chip.more", count=len(folded))],
        not is_open and bool(mine or theirs) and [" ", sums],
    ]


@cached
def _chip(text: Translator, chip: Chip) -> h.Node:
    classes = "chip in-force theirs" if chip.theirs else "chip in-force"
    words = f"{chip.label} {signed(chip.value)}" if chip.value else chip.label
    shared = {"id": f"in-force-{chip.keys[0]}{chip.character or ''}", **hook_attributes(chip.hooks)}
    removal = text("chip.remove", label=words)
    if chip.opens:
        element = panel_button(FORM_ACTIONS, chip.opens, classes, False, **shared)
    elif chip.turns_off:
        element = button(fill(dict.fromkeys(chip.keys, "0")), classes, aria_label=removal, **shared)
    else:
        element = button(take_off(chip.keys, chip.character), classes, aria_label=removal, **shared)
    return element[
        h.span(dir="auto")["\n".join(_lines(chip.label))],
        bool(chip.value) and [" ", h.b[signed(chip.value)]],
        icon("pencil" if chip.opens else "x"),
        hook_marks(chip.hooks),
    ]
