"""Typing or pasting skills into the box, adding them, and taking them back."""

from proba import registry
from proba.campaign.characters.pasted import Applied, apply_lines
from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign
from proba.core.cache import cache_recent
from proba.core.character import Character
from proba.core.errors import InvalidCheck
from proba.paste.sheet import PastedLine, read_lines
from proba.paste.vocabulary import Vocabulary
from proba.ui.action import Action, Context, PageEffects
from proba.ui.characters.state import Box, Boxes
from proba.ui.characters.vocabulary import vocabulary_of
from proba.ui.play.actions.entries import undo


@cache_recent
def _lines(character: Character, vocabulary: Vocabulary, text: str) -> list[PastedLine]:
    return read_lines(registry.game(character.game).sheet, character, vocabulary, text)


def applied_to(character: Character, box: Box, id_prefix: str = "new-") -> Applied:
    """Raises InvalidCheck for a text that is too long."""
    return apply_lines(character, _lines(character, box.vocabulary, box.text), id_prefix)


def _put(ctx: Context, character: str, box: Box) -> None:
    ctx.put(ctx.get(Boxes).with_box(character, box))


@Action
def type_lines(ctx: Context, character: str) -> PageEffects:
    old, text = ctx.get(Boxes).of(character), ctx.event.value
    vocabulary = vocabulary_of(ctx.env.translator, ctx.campaign.character(character).game)
    _put(ctx, character, Box(text, vocabulary, added=old.added, entry=old.entry))
    is_pasted = text.count("\n") > old.text.count("\n") + 1
    return {"reveal": ["#lines", "#lines-box"]} if is_pasted else {}


@Action
def add_lines(ctx: Context, character: str) -> PageEffects:
    """The lines that cannot be used stay in the box."""
    box, id_prefix = ctx.get(Boxes).of(character), ctx.env.new_id()[:6]
    tries: list[Applied] = []

    def add(campaign: Campaign) -> Campaign:
        tries.append(applied_to(campaign.character(character), box, id_prefix))
        return campaign.with_character(tries[-1].after)

    try:
        made = ctx.edit(add)
    except InvalidCheck:
        return {"focus": "#lines-box"}  # the preview says what is wrong
    applied = tries[-1]
    if applied.edits:
        box = box._replace(text=applied.left_over, added=applied, entry=made[0].id if made else "")
    _put(ctx, character, box._replace(is_sent=True))
    return {"focus": "#lines-box", "reveal": ["#lines", "#lines-box"], "once": True}


@Action
def undo_lines(ctx: Context, character: str) -> PageEffects:
    """The lines return to the box, above whatever it holds."""
    box = ctx.get(Boxes).of(character)
    if not box.added:
        raise Refusal("already_undone")
    if box.entry:
        undo.run(ctx, box.entry)
    used = [line.text for line, _ in box.added.lines if not line.problem]
    text = "\n".join([*used, box.text]).rstrip()
    _put(ctx, character, Box(text, box.vocabulary, is_sent=True))
    return {"reveal": ["#lines-box"]}


@Action
def clear_lines(ctx: Context, character: str) -> PageEffects:
    _put(ctx, character, ctx.get(Boxes).of(character)._replace(text=""))
    return {"focus": "#lines-box"}
