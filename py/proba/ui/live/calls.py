"""The GM's call: who is asked, for what, and the tap that sends it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from proba import registry
from proba.campaign.journal import fields
from proba.campaign.journal.changes import Participant
from proba.campaign.journal.entries import Asking
from proba.campaign.refusal import Refusal
from proba.campaign.requests import outgoing
from proba.core.character import LONGEST_NAME, Character, Pick
from proba.core.fields import Flag, Slot, Slots, Text
from proba.live.connection import RoomState
from proba.live.wire import shared_scene
from proba.ui.action import Action, Context, PageEffects
from proba.ui.context import Page
from proba.ui.live.names import seat_name
from proba.ui.live.state import LiveState
from proba.ui.play.actions import announce
from proba.ui.play.state import RollState
from proba.ui.shared.inputs import Inputs

TYPED = Slot("typed", Text(LONGEST_NAME), "")
IS_SECRET = Slot("is_secret", Flag(), False)
# In the list of skills, the choice to type a name, and what stands before each kind of name.
OTHER, SKILL, ATTRIBUTE = "*", "=", "+"


class CallForm(NamedTuple):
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


def read_call(page: Page) -> CallForm:
    game, room, typed = page.get(RollState).game, page.get(RoomState), page.get(Inputs).typed
    sheets = [character for character in page.campaign.remote.characters if character.game == game]
    everyone = [Participant.of(sheet) for sheet in sheets] + [
        Participant(seat_name(page.text, room, phone), character=phone, is_remote=True)
        for phone, peer in room.peers.items()
        if not peer.snapshot.characters
    ]
    asked = [who for who in everyone if who.character not in page.get(LiveState).left_out]
    chosen = typed.get("call-skill", "")
    if chosen.startswith(ATTRIBUTE):
        return CallForm(game, everyone, asked, sheets, "", chosen[1:], False)
    skill = " ".join(typed.get("call-typed", "").split()) if chosen == OTHER else chosen[1:]
    picks = [(sheet, sheet.pick_named(skill, None)) for sheet in sheets]
    lacking = [
        character
        for character, pick in picks
        if skill and not pick and Participant.of(character) in asked
    ]
    usual = [character.attribute(pick or Pick()) for character, pick in picks]
    usual += (attribute for character in lacking for attribute in character.attributes)
    attribute = typed.get("call-attribute") or next((trait.name for trait in usual if trait), "")
    return CallForm(game, everyone, asked, sheets, skill, attribute if skill else "", bool(lacking))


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
    stamp, named = ctx.stamp(), [who._replace(label=skill or attribute) for who in asked]
    announce(
        ctx, ctx.store.record(lambda campaign: outgoing.call(campaign, stamp, check, named, asks))
    )
    ctx.put(ctx.get(LiveState)._replace(panel="", left_out=frozenset()))
    for key in called_slots(game).keys() - {model.secret}:
        ctx.put(ctx.get(Inputs).without(f"call-{key}"))
    return {"reveal": ["#answers"], "once": True}


def scene_in_call(page: Page, game: str) -> Mapping[str, Any]:
    model, scene = registry.game(game).form, page.campaign.scenes.get(game, {})
    given = {**scene, **(model.in_fight if page.campaign.fight(game).order else {})}
    return {
        key: given[key]
        for key in shared_scene(model)
        if given.get(key, model.defaults[key]) != model.defaults[key]
    }


def _scene(ctx: Context, game: str) -> dict[str, Any]:
    """With the GM's rule switches."""
    own, names = ctx.campaign.settings.get(game, {}), registry.game(game).check_class.settings
    return {**{name: own[name] for name in names if name in own}, **scene_in_call(ctx.page(), game)}


@Action
def set_scene(ctx: Context, key: str) -> None:
    game = ctx.get(RollState).game
    value = shared_scene(registry.game(game).form)[key].read(ctx.event.value)
    ctx.edit(lambda campaign: fields.set_scene(campaign, game, key, value))
