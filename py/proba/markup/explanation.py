"""A result in words: its dice, each sum line by line, the reasons, and what follows."""

from collections.abc import Mapping
from typing import Any, Literal

from proba.core.check import Check
from proba.core.result import Effect, Line, Result, Tally, total_of
from proba.markup import html as h
from proba.markup.cache import cached
from proba.markup.dice import die
from proba.markup.game_view import GameView
from proba.markup.text import Translator, number, signed

_LONGEST_SUM_LINE = 66  # characters


def tray(
    text: Translator,
    view: GameView[Any],
    check: Check | None,
    result: Result,
    hooked: bool = True,
    *,
    names: Mapping[str, str] = {},
) -> h.Node:
    """Every die in dice order, in one titled group for each roll when there are several."""
    rolls = [tally for tally in result.tallies if tally.faces]
    several = len(rolls) > 1
    titles = (several and _title(text, view, check, roll, names) for roll in rolls)
    throws = [
        _throw(text, roll._replace(lines=()), title, hooked)
        for roll, title in zip(rolls, titles, strict=True)
    ]
    return bool(rolls) and h.div(".tray.several" if several else ".tray")[throws]


def _title(
    text: Translator,
    view: GameView[Any],
    check: Check | None,
    tally: Tally,
    names: Mapping[str, str],
) -> str:
    """`names` says what to call a role in place of its side."""
    name = names and names.get(view.tally_role(check, tally.name))
    return name or view.tally_title(text, check, tally.name)


@cached
def _throw(text: Translator, tally: Tally, title: str | Literal[False], hooked: bool) -> h.Node:
    dice = (
        die(text, tally.sides, face, dropped=position in tally.dropped, hooked=hooked)
        for position, face in enumerate(tally.faces)
    )
    return h.div(".throw", data_tally=tally.name)[h.div(".dice")[dice], title and h.small[title]]


def sums_in_short(
    text: Translator,
    view: GameView[Any],
    check: Check | None,
    result: Result,
    names: Mapping[str, str],
) -> str:
    """The player's own sum, and what the other dice beside it came to: "Defender 4, 3 → 14"."""
    own, others = "", []
    for tally in result.tallies:
        if tally.name == view.own_tally(check):
            own = sum_line(text, tally.lines)
        elif tally.faces:
            faces = ", ".join(map(str, tally.faces))
            rolled = f"{faces} → {number(tally.total)}".replace(" ", "\N{NO-BREAK SPACE}")
            others.append(f"{_title(text, view, check, tally, names)}: {rolled}")
    return " · ".join(filter(None, (own, *others)))


def sum_line(text: Translator, lines: tuple[Line, ...]) -> str:
    """Such as "Dice 8 + Skill 5 − Dim light 2". A line may break only between the terms."""
    named = [(text(f"line.{name}"), value) for name, value in lines]
    kept = max((at + 1 for at, line in enumerate(lines) if line.name == "skill"), default=1)
    # Cut short, it would not add up to the total.
    if sum(len(name) + 4 for name, _ in named) > _LONGEST_SUM_LINE and named[kept + 1 :]:
        named[kept:] = [(text.shared("chip.add"), sum(value for _, value in named[kept:]))]
    terms = (f"{'−' if value < 0 else '+'} {name} {abs(value)}" for name, value in named)
    return " ".join(term.replace(" ", "\N{NO-BREAK SPACE}") for term in terms).lstrip("+").lstrip()


def sums(
    text: Translator,
    view: GameView[Any],
    check: Check | None,
    result: Result,
    *,
    names: Mapping[str, str] = {},
) -> h.Node:
    several = len(result.tallies) > 1
    tallies = (
        _sum(text, tally.lines, tally.reasons, several and _title(text, view, check, tally, names))
        for tally in result.tallies
    )
    return h.div(".workings")[tallies, _reasons(text, result.reasons)]


@cached
def _sum(
    text: Translator, lines: tuple[Line, ...], reasons: tuple[str, ...], title: str | Literal[False]
) -> h.Node:
    terms = [
        _term(text(f"line.{name}"), signed(value) if position else number(value))
        for position, (name, value) in enumerate(lines)
    ]
    if len(lines) > 1:
        terms.append(_term(text.shared("result.total"), number(total_of(lines)), "sum-total"))
    return h.div(".tally")[title and h.h3[title], h.ul(".sum")[terms], _reasons(text, reasons)]


@cached
def _term(name: str, value: str, classes: str | None = None) -> h.Node:
    return h.li(class_=classes)[h.span[name], " ", h.b[value]]


@cached
def _reasons(text: Translator, reasons: tuple[str, ...]) -> h.Node:
    def source(reason: str) -> h.Node:
        kind = reason.partition(".")[0]
        return kind != "rule" and [h.span(".tag")[text.shared(f"source.{kind}")], " "]

    return [h.p(".reason")[source(reason), text(reason)] for reason in reasons]


def effect_box(
    text: Translator, effect: Effect, whose: str = "", *, with_options: bool = False
) -> h.Element:
    numbers = dict(effect.numbers)
    return h.div(".effect")[
        h.p[whose and [h.b(dir="auto")[whose], ": "], text(f"effect.{effect.name}", **numbers)],
        with_options
        and bool(effect.options)
        and h.ul[(h.li[text(f"option.{option}", **numbers)] for option in effect.options)],
    ]
