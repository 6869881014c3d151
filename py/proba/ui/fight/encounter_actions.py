"""Preparing a scene, and starting it."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from proba import registry
from proba.campaign import bin
from proba.campaign.characters.sheets import numbered
from proba.campaign.fight import encounters, moves
from proba.campaign.fight.encounters import Presence
from proba.campaign.fight.state import ENCOUNTER_NOTE, Encounter
from proba.campaign.refusal import Refusal
from proba.core.character import NAME
from proba.core.fields import Slot
from proba.ui.action import Action, Context, PageEffects
from proba.ui.bin.actions import put_back
from proba.ui.fight.state import FightScreen
from proba.ui.play.state import RollState
from proba.ui.shared.inputs import entered_value
from proba.ui.shared.notices import Notice, inform, offer


def light_slot(game: str) -> Slot | None:
    field = registry.game(game).form.fields.get("light")
    return field.slot._replace(default=None) if field else None


@Action
def prepare(ctx: Context) -> PageEffects:
    taken = {encounter.name for encounter in ctx.campaign.encounters}
    name = next(name for name in numbered(ctx.text("screen.scene")) if name not in taken)
    new = Encounter(ctx.env.new_id(), ctx.get(RollState).game, name, ctx.now)
    ctx.store.apply(partial(encounters.with_encounter, encounter=new))
    return {"go": f"#/scene/{new.id}", "focus": "#scene-name", "select": True, "once": True}


@Action
def edit_scene(ctx: Context, scene: str, field: Literal["name", "note", "light"]) -> None:
    found = ctx.campaign.encounter(scene)
    slots = {"name": NAME, "note": ENCOUNTER_NOTE, "light": found and light_slot(found.game)}
    if not (slot := slots[field]):
        raise Refusal("gone")
    changes, now = {field: entered_value(ctx, slot)}, ctx.now
    ctx.store.apply(lambda campaign: encounters.change(campaign, now, scene, **changes))


@Action
def set_presence(ctx: Context, scene: str, who: str, presence: Presence) -> None:
    now = ctx.now
    ctx.store.apply(lambda campaign: encounters.set_presence(campaign, now, scene, who, presence))


@Action
def delete_scene(ctx: Context, scene: str) -> PageEffects:
    found, stamp, text = ctx.campaign.encounter(scene), ctx.stamp(), ctx.text
    ctx.store.apply(lambda campaign: bin.delete_encounter(campaign, stamp, scene))
    if found:
        words = text("bin.moved", name=found.name)
        offer(ctx, Notice(words, put_back(stamp.id), text("undo"), "undo-2", stays=True))
    return {"go": "#/table", "replace": True, "once": True}


@Action
def start_scene(ctx: Context, scene: str, party: Sequence[str]) -> PageEffects:
    stamp = ctx.stamp()
    ctx.store.record(lambda campaign: moves.start_encounter(campaign, stamp, scene, party))
    ctx.put(FightScreen())
    found = ctx.campaign.encounter(scene)
    if found and found.game != ctx.get(RollState).game:
        ctx.put(ctx.get(RollState).in_game(found.game))
    if found and not ctx.campaign.fight(found.game).encounter:
        inform(ctx, ctx.text("scene.begun", name=found.name))
    return {"top": True, "once": True}
