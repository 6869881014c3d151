"""The result of a formula: its dice, and its sum in a line."""

from proba.core.result import Result, Tally
from proba.markup import html as h
from proba.markup.dice import die
from proba.markup.text import Translator

# Past this many, dice are given by their sum.
_MOST_SPELT_OUT = 12


def formula_dice(text: Translator, result: Result, *, hooked: bool = False) -> h.Node:
    dice = [
        die(text, tally.sides, face, dropped=False, hooked=hooked)
        for tally in result.tallies
        for face in tally.faces
    ]
    return bool(dice) and h.div(".dice")[dice]


def formula_sum(result: Result) -> str:
    """Such as "6 + 5 − 1". Empty where that would only repeat the total."""
    rolled, *rest = (value for _, value in result.lines)
    signed = [part for tally in result.tallies if tally.faces for part in _parts(tally)]
    dice = signed if 0 < len(signed) <= _MOST_SPELT_OUT else [rolled]
    terms = [*(dice if signed or rolled else ()), *rest]
    words = " ".join(f"{'−' if value < 0 else '+'} {abs(value)}" for value in terms)
    return words.removeprefix("+ ") if len(terms) > 1 else ""


def _parts(tally: Tally) -> list[int]:
    """Its faces, unless it is more than their sum, as in `3d6×10`."""
    if abs(tally.total) != sum(tally.faces):
        return [tally.total]
    return [face if tally.total > 0 else -face for face in tally.faces]
