"""Making, editing and deleting characters."""

from functools import partial

from proba import registry
from proba.core.character import COPIES, LONGEST_NAME, NAME, Character
from proba.core.fields import slots
from proba.table import sheets
from proba.ui.action import Action, Context
from proba.ui.bin.actions import put_back
from proba.ui.events import PageEffects, by_id
from proba.ui.roll.actions.form import play_as, stop_playing
from proba.ui.shared.folding import unfold
from proba.ui.shared.inputs import Inputs, entered_value
from proba.ui.shared.notices import offer_undo


def _blank(ctx: Context, game: str, name: str = "") -> Character:
    name = name or ctx.text("characters.unnamed")
    return registry.game(game).sheet.blank(ctx.env.new_id(), game, name)


def _add(ctx: Context, character: Character) -> str:
    ctx.store.apply(partial(sheets.add_character, character=character))
    return character.id


def _open_new_sheet(character: str) -> PageEffects:
    return {"go": f"#/sheet/{character}", "focus": "#sheet-name", "select": True}


@Action
def create(ctx: Context, game: str) -> PageEffects:
    play_as(ctx, game, created := _add(ctx, _blank(ctx, game)))
    return _open_new_sheet(created)


@Action
def add_example(ctx: Context, game: str) -> PageEffects:
    words, sheet = ctx.text.within(game), registry.game(game).sheet
    example = sheet.example(_blank(ctx, game), lambda key: words(f"example.{key}"))
    play_as(ctx, game, _add(ctx, example))
    return {"go": "#/roll"}


@Action
def add_opponent(ctx: Context, game: str) -> PageEffects:
    sheet, inputs = registry.game(game).sheet, ctx.get(Inputs)
    given = inputs.values(f"opponent-{game}", sheet.opponent_slots())
    blank = _blank(ctx, game, given["name"])._replace(copies=given["copies"])
    _add(ctx, sheet.opponent(blank, given, ctx.text("opponent.skill")))
    ctx.put(inputs.without(f"opponent-{game}"))
    return {"go": "#/characters", "replace": True}


@Action
def play(ctx: Context, character: str) -> PageEffects:
    play_as(ctx, ctx.table.character(character).game, character)
    return {"go": "#/roll"}


@Action
def duplicate(ctx: Context, character: str) -> PageEffects:
    original = ctx.table.character(character)
    name = ctx.text("characters.copy", name=original.name)[:LONGEST_NAME]
    copy = _add(ctx, original._replace(id=ctx.env.new_id(), name=name))
    # In the original's place, or Back would open that after the copy's arrow has been used.
    return {**_open_new_sheet(copy), "replace": True}


@Action
def delete(ctx: Context, character: str) -> PageEffects:
    stop_playing(ctx, ctx.table.character(character))
    stamp = ctx.stamp()
    ctx.store.apply(lambda table: sheets.delete_character(table, stamp, character))
    return {"go": "#/characters", "replace": True}


@Action
def edit(ctx: Context, character: str, slot: str) -> None:
    sheet = registry.game(ctx.table.character(character).game).sheet
    value = entered_value(ctx, {**sheet.sheet_slots(), **slots(NAME, COPIES)}[slot])
    ctx.store.apply(lambda table: sheets.edit_character(table, character, slot, value))


@Action
def edit_trait(ctx: Context, character: str, kind: str, trait: str, slot: str) -> None:
    sheet = registry.game(ctx.table.character(character).game).sheet
    value = entered_value(ctx, {**sheet.traits[kind], "name": NAME}[slot])
    ctx.store.apply(lambda table: sheets.edit_trait(table, character, kind, trait, slot, value))


@Action
def add_trait(ctx: Context, character: str, kind: str) -> PageEffects:
    owner, name = ctx.table.character(character), ctx.text(f"sheet.new_{kind}")
    trait = registry.game(owner.game).sheet.trait(kind, ctx.env.new_id()[:6], name)
    if kind == "skills" and owner.attributes:
        trait = trait._replace(values={**trait.values, "attribute": owner.attributes[0].id})
    at = len(owner.traits(kind))
    ctx.store.apply(lambda table: sheets.add_trait(table, character, kind, trait, at))
    unfold.run(ctx, f"trait-{character}-{trait.id}")
    return {"focus": by_id(f"sheet-{kind}-{trait.id}-name"), "select": True}


@Action
def remove_trait(ctx: Context, character: str, kind: sheets.TraitKind, trait: str) -> None:
    stamp = ctx.stamp()
    ctx.store.apply(lambda table: sheets.remove_trait(table, stamp, character, kind, trait))
    (removed,) = ctx.table.bin[-1].characters[0].traits(kind)
    offer_undo(ctx, removed.name, put_back(stamp.id))
