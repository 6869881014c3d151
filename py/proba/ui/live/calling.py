"""The GM's call: who is asked, for what, and the tap that sends it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from proba import registry
from proba.core.character import LONGEST_NAME, Character, Pick
from proba.core.fields import Flag, Slot, Slots, Text
from proba.live.connection import Company
from proba.live.wire import shared_scene
from proba.table import Refusal, asking, fields
from proba.table.entries import Asking, Participant
from proba.ui.action import Action, Context, PageEffects
from proba.ui.context import Page
from proba.ui.live.names import seat_name
from proba.ui.live.state import LiveState
from proba.ui.roll.actions.dice import announce
from proba.ui.roll.state import RollState
from proba.ui.shared.inputs import Inputs

TYPED = Slot("typed", Text(LONGEST_NAME), "")
IS_SECRET = Slot("is_secret", Flag(), False)
# In the list of skills, the choice to type a name, and what stands before each kind of name.
OTHER, SKILL, ATTRIBUTE = "*", "=", "+"


class Call(NamedTuple):
    """The call as it stands on screen."""

    game: str
    everyone: list[Participant]
    asked: list[Participant]
    sheets: list[Character]  # of everyone
    skill: str
    attribute: str
    lacks_skill: bool  # someone who is asked will roll the attribute instead


def called_slots(game: str) -> Slots:
    model = registry.game(game).form
    return {
        key: model.fields[key].slot._replace(default=model.typical.get(key, model.defaults[key]))
        for key in model.called
    }


def read_call(page: Page) -> Call:
    game, company, typed = page.get(RollState).game, page.get(Company), page.get(Inputs).typed
    sheets = [one for one in page.table.remote.characters if one.game == game]
    everyone = [Participant.of(one) for one in sheets] + [
        Participant(seat_name(page.text, company, phone), character=phone, is_remote=True)
        for phone, peer in company.peers.items()
        if not peer.snapshot.characters
    ]
    asked = [one for one in everyone if one.character not in page.get(LiveState).left_out]
    chosen = typed.get("call-skill", "")
    if chosen.startswith(ATTRIBUTE):
        return Call(game, everyone, asked, sheets, "", chosen[1:], False)
    skill = " ".join(typed.get("call-typed", "").split()) if chosen == OTHER else chosen[1:]
    picks = [(one, one.pick_named(skill, None)) for one in sheets]
    lacking = [one for one, pick in picks if skill and not pick and Participant.of(one) in asked]
    usual = [one.attribute(pick or Pick()) for one, pick in picks]
    usual += (attribute for one in lacking for attribute in one.attributes)
    attribute = typed.get("call-attribute") or next((one.name for one in usual if one), "")
    return Call(game, everyone, asked, sheets, skill, attribute if skill else "", bool(lacking))


@Action
def choose_skill(ctx: Context) -> PageEffects | None:
    inputs = ctx.get(Inputs).without("call-attribute")
    ctx.put(inputs._replace(typed={**inputs.typed, "call-skill": ctx.event.value}))
    return {"focus": "#call-typed"} if ctx.event.value == OTHER else None


@Action
def toggle_asked(ctx: Context, who: str) -> None:
    state = ctx.get(LiveState)
    ctx.put(state._replace(left_out=state.left_out ^ {who}))


@Action
def call(ctx: Context) -> PageEffects:
    game, _, asked, _, skill, attribute, _ = read_call(ctx.page())
    inputs, model = ctx.get(Inputs), registry.game(game).form
    if not asked:
        raise Refusal("nobody_asked")
    if inputs.typed.get("call-skill") == OTHER and not inputs.value("call-typed", TYPED):
        return {"focus": "#call-typed"}
    check = model.check_class.from_values(
        _scene(ctx, game) | inputs.values("call", called_slots(game))
    )
    asks = Asking(attribute, bool(model.secret) and inputs.value("call-is_secret", IS_SECRET))
    stamp, named = ctx.stamp(), [one._replace(label=skill or attribute) for one in asked]
    announce(ctx, ctx.store.record(lambda table: asking.call(table, stamp, check, named, asks)))
    ctx.put(ctx.get(LiveState)._replace(panel="", left_out=frozenset()))
    for key in called_slots(game).keys() - {model.secret}:
        ctx.put(ctx.get(Inputs).without(f"call-{key}"))
    return {"reveal": ["#answers"], "once": True}


def scene_in_call(page: Page, game: str) -> Mapping[str, Any]:
    model, scene = registry.game(game).form, page.table.scenes.get(game, {})
    given = {**scene, **(model.in_fight if page.table.fight(game).order else {})}
    return {
        key: given[key]
        for key in shared_scene(model)
        if given.get(key, model.defaults[key]) != model.defaults[key]
    }


def _scene(ctx: Context, game: str) -> dict[str, Any]:
    """With the GM's rule switches."""
    own, names = ctx.table.settings.get(game, {}), registry.game(game).check_class.settings
    return {**{name: own[name] for name in names if name in own}, **scene_in_call(ctx.page(), game)}


@Action
def set_scene(ctx: Context, key: str) -> None:
    game = ctx.get(RollState).game
    value = shared_scene(registry.game(game).form)[key].read(ctx.event.value)
    ctx.edit(lambda table: fields.set_scene(table, game, key, value))
