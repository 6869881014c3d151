"""Rows and cards that unfold."""

from typing import NamedTuple

from proba.ui.action import Action, Context
from proba.ui.events import PageEffects, by_id


class Unfolded(NamedTuple):
    ids: frozenset[str] = frozenset()


@Action
def unfold(ctx: Context, element: str) -> PageEffects:
    """Unfold it, or fold it again."""
    ctx.put(Unfolded(ctx.get(Unfolded).ids ^ {element}))
    return {"reveal": [by_id(element)]}
