"""Putting a formula in the dice tray: by a link, by keys, by typing, or from those used before."""

import re
from contextlib import suppress

from proba.campaign.refusal import Refusal
from proba.campaign.rolls.tray import latest
from proba.core.errors import InvalidCheck
from proba.core.formula import LONGEST, Formula, read_formula
from proba.ui.action import Action, Context, PageEffects
from proba.ui.context import Route
from proba.ui.play.actions.tray import show_error
from proba.ui.play.state import Tray
from proba.ui.play.tray import localised, read_tray, written
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.notices import explaining

_FIRST_FORMULA = "1d6"
# In a query a plus is a space only beside a sign, as in `2d6+%2B+1`.
_SPACED_SIGN = re.compile(r"\+*(%2B|-|%E2%88%92|%E2%80%9[0-5])\+*", re.IGNORECASE)


def open_link(ctx: Context, query: str) -> None:
    """For each visit, while the route is still that of the screen before. It never rolls."""
    tray, before = ctx.get(Tray), ctx.get(Route).screen
    if tray.typed is None:
        last = next((roll.formula for roll in latest(ctx.campaign.journal)), _FIRST_FORMULA)
        tray = tray._replace(typed=localised(ctx.text, last))
    ctx.put(tray._replace(came_from=before) if before in ("roll", "table") else tray)
    with explaining(ctx, "link"):
        if query and (typed := _linked_formula(query)):
            _fill(ctx, typed, is_finished=True)


def _linked_formula(query: str) -> str:
    from proba.ui.shared.links import read_query

    query = _SPACED_SIGN.sub(r"\1", query).replace("+", "%2B")
    given = read_query(query)
    if others := given.keys() - {"formula"}:
        raise Refusal("not_formula", name=min(others)[:LONGEST])
    # A sign at the end is no stray punctuation: the link was cut short.
    return given.get("formula", "") + "+" * query.upper().endswith("%2B")


@Action
def type_formula(ctx: Context) -> None:
    _fill(ctx, ctx.event.value)


@Action
def add_die(ctx: Context, sides: int) -> None:
    tray, formula = ctx.get(Tray), Formula(())
    if not tray.is_finished:
        with suppress(InvalidCheck):  # the die takes the place of what cannot be read
            formula = read_formula((tray.typed or "").rstrip("+ "))
    _build(ctx, formula.with_die(sides))


@Action
def add_number(ctx: Context, by: int) -> PageEffects | None:
    typed = read_tray(ctx.page()).typed
    try:
        formula = read_formula(typed) if typed.strip() else Formula(())
    except InvalidCheck:
        return show_error(ctx)
    _build(ctx, formula._replace(fixed=formula.fixed + by))
    return None


@Action
def recall(ctx: Context, formula: str) -> None:
    _fill(ctx, formula, is_finished=True)


@Action
def choose_table(ctx: Context, game: str, key: str) -> None:
    tray = ctx.get(Tray)
    _fill(ctx, tray.typed or "", is_finished=True)
    ctx.put(ctx.get(Tray)._replace(table=("", "") if tray.table == (game, key) else (game, key)))


@Action
def clear(ctx: Context) -> None:
    _fill(ctx, "")


def _build(ctx: Context, formula: Formula) -> None:
    _fill(ctx, written(ctx.text, formula))


def _fill(ctx: Context, typed: str, *, is_finished: bool = False) -> None:
    # Enough is kept to be too long, so that no huge paste is drawn again at each tap.
    ctx.put(ctx.get(Tray).with_formula(typed[: 10 * LONGEST], is_finished=is_finished))
    ctx.put(ctx.get(Inputs).without("pad"))
