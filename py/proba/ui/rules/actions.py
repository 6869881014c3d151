"""Changing a setting, of the game whose section the control is in."""

from collections.abc import Mapping

from proba.core.fields import Typed
from proba.form import edits
from proba.form.resolved import ResolvedForm
from proba.ui.action import Action, Context
from proba.ui.play.actions import store_lasting
from proba.ui.rules.state import RulesState


def _read(ctx: Context) -> ResolvedForm:
    return ctx.get(RulesState).read(ctx.event.game or "", ctx.campaign)


@Action
def fill(ctx: Context, values: Mapping[str, Typed]) -> None:
    for key, text in values.items():
        resolved = _read(ctx)
        ctx.put(ctx.get(RulesState).with_draft(resolved.game, edits.set_field(resolved, key, text)))


@Action
def edit(ctx: Context, key: str, index: int | None) -> None:
    fill.run(ctx, {key: _read(ctx).with_item(key, index, ctx.event.value)})


@Action
def step(ctx: Context, key: str, by: int, index: int | None) -> None:
    fill.run(ctx, {key: _read(ctx).stepped(key, by, index)})


def save_settings(ctx: Context) -> None:
    for game in ctx.get(RulesState).drafts:
        state = ctx.get(RulesState)
        ctx.put(state.with_draft(game, store_lasting(ctx, state.read(game, ctx.campaign))))
