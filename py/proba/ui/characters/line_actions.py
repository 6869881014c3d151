"""Typing or pasting into the box, saying what an item is, adding it all, and taking it back."""

from functools import partial
from typing import get_args

from proba import registry
from proba.campaign.characters import sheets
from proba.campaign.characters.pasted import Applied, apply_items
from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign
from proba.core.cache import cache_recent
from proba.core.character import Character
from proba.core.errors import InvalidCheck
from proba.paste.items import Choices, Reading
from proba.paste.sheet import read_sheet
from proba.paste.vocabulary import Kind, Vocabulary
from proba.ui.action import Action, Context, PageEffects
from proba.ui.characters.state import Added, AsText, Box, Boxes
from proba.ui.characters.vocabulary import as_text, vocabulary_of
from proba.ui.play.actions.entries import undo
from proba.ui.play.actions.form import play_as


@cache_recent
def _read(character: Character, vocabulary: Vocabulary, text: str, choices: Choices) -> Reading:
    return read_sheet(registry.game(character.game).sheet, character, vocabulary, text, choices)


def reading_of(character: Character, box: Box) -> Reading:
    """Raises InvalidCheck for a text that is too long."""
    return _read(character, box.vocabulary, box.text, box.choices)


def applied_to(character: Character, box: Box, id_prefix: str = "new-") -> Applied:
    """Raises InvalidCheck for a text that is too long."""
    return apply_items(character, reading_of(character, box).items, id_prefix, box.vocabulary.magic)


def _put(ctx: Context, character: str, box: Box) -> None:
    ctx.put(ctx.get(Boxes).with_box(character, box))


@Action
def type_lines(ctx: Context, character: str) -> PageEffects:
    """`character` is a game's name for a character that is yet to be made."""
    old, text, is_new = (
        ctx.get(Boxes).of(character),
        ctx.event.value,
        character in registry.PACKAGES,
    )
    game = character if is_new else ctx.campaign.character(character).game
    _put(
        ctx,
        character,
        Box(text, vocabulary_of(ctx.env.translator, game), old.choices, added=old.added),
    )
    is_pasted = text.count("\n") > old.text.count("\n") + 1
    return {"reveal": ["#lines", "#lines-box"]} if is_pasted and not is_new else {}


@Action
def choose_kind(ctx: Context, character: str, text: str) -> None:
    box, kinds = ctx.get(Boxes).of(character), {kind: kind for kind in get_args(Kind)}
    if kind := kinds.get(ctx.event.value):
        choices = box.choices._replace(kinds={**box.choices.kinds, text: kind})
        _put(ctx, character, box._replace(choices=choices))


@Action
def answer(ctx: Context, character: str, question: str) -> None:
    box = ctx.get(Boxes).of(character)
    choices = box.choices._replace(answers={**box.choices.answers, question: ctx.event.value})
    _put(ctx, character, box._replace(choices=choices))


@Action
def add_lines(ctx: Context, character: str) -> PageEffects:
    box, id_prefix = ctx.get(Boxes).of(character), ctx.env.new_id()[:6]
    tries: list[Applied] = []

    def add(campaign: Campaign) -> Campaign:
        tries.append(applied_to(campaign.character(character), box, id_prefix))
        return campaign.with_character(tries[-1].after)

    try:
        made = ctx.edit(add)
    except InvalidCheck:
        return {"focus": "#lines-box"}  # the preview says what is wrong
    if tries[-1].items:
        added = Added(box._replace(added=None), tries[-1], made[0].id if made else "")
        _put(ctx, character, Box("", box.vocabulary, added=added))
    return {"focus": "#lines-box", "reveal": ["#lines", "#lines-box"], "once": True}


@Action
def add_character(ctx: Context, game: str) -> PageEffects:
    type_lines.run(ctx, game)
    blank = registry.game(game).sheet.blank(ctx.env.new_id(), game, ctx.text("characters.unnamed"))
    try:
        applied = applied_to(blank, ctx.get(Boxes).of(game), ctx.env.new_id()[:6])
    except InvalidCheck:
        return {"focus": "#paste-text"}  # the preview says what is wrong
    if not applied.items:
        return {"focus": "#paste-text"}
    ctx.store.apply(partial(sheets.add_character, character=applied.after))
    _put(ctx, game, Box())
    play_as(ctx, game, blank.id)
    return {"go": "#/roll", "replace": True, "once": True}


@Action
def undo_lines(ctx: Context, character: str) -> PageEffects:
    """The lines return to the box, above whatever it holds."""
    box = ctx.get(Boxes).of(character)
    if not (added := box.added):
        raise Refusal("already_undone")
    if added.entry:
        undo.run(ctx, added.entry)
    text = f"{added.box.text.rstrip()}\n{box.text}".rstrip()
    _put(ctx, character, added.box._replace(text=text, is_sent=True))
    return {"reveal": ["#lines-box"]}


@Action
def clear_lines(ctx: Context, character: str) -> PageEffects:
    _put(ctx, character, ctx.get(Boxes).of(character)._replace(text="", choices=Choices()))
    return {"focus": "#lines-box, #paste-text"}


@Action
def copy_as_text(ctx: Context, character: str) -> PageEffects:
    sheet = ctx.campaign.character(character)
    ctx.put(
        AsText(character, as_text(ctx.text, vocabulary_of(ctx.env.translator, sheet.game), sheet))
    )
    return {"copy": "#sheet-text", "reveal": ["#sheet-text"]}
