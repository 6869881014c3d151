"""All that shapes the next roll, pinned above Roll."""

from functools import partial

from proba.markup import Translator, button, cached, icon, signed
from proba.markup import html as h
from proba.markup.chips import Chip, hook_attributes, hook_marks
from proba.markup.panels import ADD, panel_button
from proba.ui.play.actions.form import FORM_ACTIONS, fill, take_off
from proba.ui.play.views.check import panels_of
from proba.ui.play.views.model import ALL_CHIPS, RollView, chips_of, open_panel
from proba.ui.shared.inputs import Inputs

# Widths are in characters. Python cannot measure text, so rows are packed by this estimate, for a
# phone of 360 px. Where it is wrong a chip shrinks, and no row is added.
_ROW = 48
_FRAME = 6  # a chip's padding, its cross and the gap after it
_LONGEST_LINE = 13
_COUNTER = 12


def in_force(view: RollView, against: h.Node = None) -> h.Element:
    """`against` takes the place of the game's own row for what the check is up against."""
    text, panels = view.text, panels_of(view, Inputs())
    shown, addable = open_panel(view, panels), [panel for panel in panels if panel.group == ADD]
    chips, draw = chips_of(view), partial(_chip, text)
    seen = [chip for chip in chips if not chip.unseen]
    adders, room = [], _ROW
    if view.rival and _has_target_chip(view) and not against:
        from proba.ui.play.views.remote import target_chip

        adders.append(target_chip(view, view.rival))
        room -= min(len(view.rival.name), _LONGEST_LINE) + 2 * _FRAME
    if quick := view.game.quick_chip(view.form):
        adders.append(button(quick[1], "chip adder", id="quick")[icon("plus"), quick[0]])
        room -= len(quick[0]) + _FRAME
    if addable:
        is_open = bool(shown and shown.group == ADD)
        opener = panel_button(FORM_ACTIONS, addable[0].name, "chip adder", is_open, id="open-add")
        adders.append(opener[icon("plus"), text("chip.add")])
        room -= len(text("chip.add")) + _FRAME

    upper, lower, folded = _rows(seen, room)
    is_unfolded = bool(folded) and view.panel == ALL_CHIPS
    counter = folded and _counter(text, folded, is_unfolded)
    if is_unfolded:
        upper, lower, folded = seen, [], []
    return h.div("#in-force", role="group", aria_label=text("chip.group"))[
        against or _against(view, shown.name if shown else None),
        h.div("#chips")[
            bool(upper) and h.div(class_=["chip-row", {"unfolded": is_unfolded}])[map(draw, upper)],
            h.div(".chip-row")[map(draw, lower), counter or None, adders],
            bool(folded) and h.div(hidden=True)[map(draw, folded)],
            (
                h.span(".unseen", **hook_attributes(chip.hooks))[chip.label, hook_marks(chip.hooks)]
                for chip in chips
                if chip.unseen
            ),
        ],
    ]


def _has_target_chip(view: RollView) -> bool:
    """A row for the target would take the room of the skills, unless it replaces another."""
    return not (view.form.model.against_remote or view.form.model.is_defence(view.form.values))


def _against(view: RollView, open_panel: str | None) -> h.Node:
    if not view.rival or _has_target_chip(view):
        return view.game.target_row(view.form, open_panel)
    from proba.ui.play.views.remote import rival_row

    return rival_row(view, view.rival, open_panel)


def _rows(chips: list[Chip], room: int) -> tuple[list[Chip], list[Chip], list[Chip]]:
    """The upper row, the lower one, which has only that much room, and what is left over."""
    if not _packed(chips, room)[1]:
        return [], chips, []
    upper, rest = _packed(chips, _ROW)
    if not _packed(rest, room)[1]:
        return upper, rest, []
    return upper, *_packed(rest, room - _COUNTER)


def _packed(chips: list[Chip], room: int) -> tuple[list[Chip], list[Chip]]:
    """The chips that fit in a row, and the others."""
    inside, outside = [], []
    for chip in chips:
        width = min(max(map(len, _lines(chip.label))) + _FRAME + (3 if chip.value else 0), _ROW)
        if width <= room:
            inside.append(chip)
            room -= width
        else:
            outside.append(chip)
    return inside, outside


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
