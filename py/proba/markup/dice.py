"""Dice, drawn."""

import htpy as h
from markupsafe import Markup

from proba.markup.cache import cached
from proba.markup.text import Translator

_CORNERS = ((28, 72), (72, 28), (28, 28), (72, 72))
_CENTRE = (50, 50)
_PIPS = {
    1: (_CENTRE,),
    2: _CORNERS[:2],
    3: (*_CORNERS[:2], _CENTRE),
    4: _CORNERS,
    5: (*_CORNERS, _CENTRE),
    6: (*_CORNERS, (28, 50), (72, 50)),
}
_CUBE = Markup(
    '<rect class="body" x="3" y="3" width="94" height="94" rx="20"/>'
    '<path class="shade" d="M97 23v54q0 20-20 20H23Q8 97 4 84q7 7 19 7h50q18 0 18-18V23'
    'q0-12-7-19 13 4 13 19z"/>'
    '<path class="gleam" d="M10 34V24q0-14 14-14h10"/>'
)
# Each pip is a line of no length with round ends, so that a die has few elements.
_PIPPED = Markup('<path class="pips" d="{}"/>')
_POLYHEDRON = Markup(
    '<path class="body" d="M50 1 93 25.5v49L50 99 7 74.5v-49z"/>'
    '<path class="shade" d="M50 17 93 25.5v49L50 99 7 74.5 19 70h62z"/>'
    '<path class="shade" d="M93 25.5v49L50 99l31-29z"/>'
    '<path class="edges" d="M50 17 81 70H19zM50 1v16M7 25.5 50 17l43 8.5L81 70l12 4.5'
    'M7 25.5 19 70 7 74.5M19 70l31 29 31-29"/>'
    '<text x="50" y="62">{}</text>'
)


@cached
def shape(sides: int, face: int) -> h.Node:
    """Six-sided dice show pips; any other shows its number."""
    drawing: h.Node = (
        [_CUBE, _PIPPED.format("".join(f"M{x} {y}h.01" for x, y in _PIPS[face]))]
        if sides == 6
        else _POLYHEDRON.format(face)
    )
    return h.svg(viewBox="0 0 100 100", aria_hidden="true")[drawing]


@cached
def die(text: Translator, sides: int, face: int, *, dropped: bool, hooked: bool) -> h.Element:
    """`hooked` marks it as a die of the check itself, for outside programs."""
    return h.span(
        class_=["die", {"dropped": dropped}],
        data_face=face if hooked else None,
        role="img",
        aria_label=text.shared("die.dropped" if dropped else "die.kept", face=face),
    )[shape(sides, face)]
