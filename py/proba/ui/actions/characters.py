"""Making, editing and deleting characters."""

from functools import partial

from proba import registry
from proba.core.character import COPIES, LONGEST_NAME, NAME, Character
from proba.core.fields import Slot, slots
from proba.core.sheet import POINTS
from proba.table import sheets
from proba.ui.actions import Event, Moves, by_id
from proba.ui.roll import edits
from proba.ui.roll.form_actions import choose_player
from proba.ui.roll.reading import read
from proba.ui.session import Session, Undoable

AMOUNT = Slot("amount", POINTS, 0)


def _blank(session: Session, game: str, name: str) -> Character:
    return registry.game(game).sheet.blank(session.world.new_id(), game, name)


def _add(session: Session, character: Character) -> None:
    session.store.apply(partial(sheets.add_character, character=character))


def create(session: Session, event: Event) -> Moves:
    character = _blank(session, event["game"], session.text("characters.unnamed"))
    _add(session, character)
    choose_player(session, {"value": f"{character.game}/{character.id}"})
    return {"go": f"#/sheet/{character.id}"}


def add_example(session: Session, event: Event) -> Moves:
    game = event["game"]
    words = session.text.within(game)
    blank = _blank(session, game, session.text("characters.unnamed"))
    _add(session, registry.game(game).sheet.example(blank, lambda key: words(f"example.{key}")))
    return play(session, {"character": blank.id})


def add_opponent(session: Session, event: Event) -> Moves:
    game = event["game"]
    given = session.inputs.values(f"opponent-{game}", registry.game(game).sheet.opponent_slots())
    blank = _blank(session, game, given["name"])._replace(copies=given["copies"])
    skill = session.text("opponent.skill")
    _add(session, registry.game(game).sheet.opponent(blank, given, skill))
    session.inputs.forget(f"opponent-{game}")
    return {"go": "#/characters"}


def play(session: Session, event: Event) -> Moves:
    character = session.table.character(event["character"])
    choose_player(session, {"value": f"{character.game}/{character.id}"})
    return {"go": "#/roll"}


def duplicate(session: Session, event: Event) -> Moves:
    original = session.table.character(event["character"])
    name = session.text("characters.copy", name=original.name)[:LONGEST_NAME]
    copy = original._replace(id=session.world.new_id(), name=name)
    _add(session, copy)
    return {"go": f"#/sheet/{copy.id}"}


def delete(session: Session, event: Event) -> Moves:
    character = session.table.character(event["character"])
    draft = session.roll.drafts.get(character.game)
    if draft and draft.character == character.id and draft.group is None:
        # Their luck and opponent must not pass to whoever rolls next.
        cleared = edits.play(read(character.game, session.table, draft), character)
        session.roll = session.roll.with_draft(character.game, cleared)
    session.store.apply(partial(sheets.delete_character, character_id=event["character"]))
    return {"go": "#/characters"}


def restore(session: Session, event: Event) -> None:
    session.store.apply(partial(sheets.restore_character, character_id=event["character"]))


def forget(session: Session, event: Event) -> None:
    session.store.apply(partial(sheets.forget_character, character_id=event["character"]))


def edit(session: Session, event: Event) -> None:
    """A value of the sheet, or with `kind` and `trait` one of an attribute or a skill."""
    character, name = session.table.character(event["character"]), event["slot"]
    sheet = registry.game(character.game).sheet
    if "trait" in event:
        value = session.inputs.finished(event, {**sheet.traits[event["kind"]], "name": NAME}[name])
        command = partial(sheets.edit_trait, kind=event["kind"], trait_id=event["trait"])
    else:
        value = session.inputs.finished(event, {**sheet.sheet_slots(), **slots(NAME, COPIES)}[name])
        command = partial(sheets.edit_character)
    session.store.apply(partial(command, character_id=character.id, name=name, value=value))


def add_trait(session: Session, event: Event) -> Moves:
    character, kind = session.table.character(event["character"]), event["kind"]
    name = session.text(f"sheet.new_{kind}")
    trait = registry.game(character.game).sheet.trait(kind, session.world.new_id()[:6], name)
    if kind == "skills" and character.attributes:
        trait = trait._replace(values={**trait.values, "attribute": character.attributes[0].id})
    at = len(character.traits(kind))
    add = partial(sheets.add_trait, character_id=character.id, kind=kind, trait=trait, at=at)
    session.store.apply(add)
    session.unfolded.add(f"trait-{character.id}-{trait.id}")
    return {"focus": by_id(f"sheet-{kind}-{trait.id}-name"), "select": True}


def remove_trait(session: Session, event: Event) -> None:
    character, kind = session.table.character(event["character"]), event["kind"]
    where = {"character_id": character.id, "kind": kind}
    for at, trait in enumerate(character.traits(kind)):
        if trait.id == event["trait"]:
            session.store.apply(partial(sheets.remove_trait, **where, trait_id=trait.id))
            restore_trait = partial(sheets.add_trait, **where, trait=trait, at=at)
            session.removed = Undoable(trait.name, restore_trait)


def set_pool(session: Session, event: Event) -> None:
    amount = session.inputs.finished(event, AMOUNT)
    stamp, character_id, key = session.stamp(), event["character"], event["pool"]
    session.store.apply(lambda table: sheets.set_pool(table, stamp, character_id, key, amount))
    session.notice = None
