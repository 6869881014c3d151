"""Filling in the form: by hand, from a sheet, from a saved check, or for a group."""

import json
from functools import partial
from typing import Any

from proba import registry
from proba.core.character import NAME, Pick
from proba.core.fields import Flag, Typed, Whole, Wholes
from proba.core.numbers import is_bare_sign
from proba.table import sheets
from proba.table.refusal import Refusal
from proba.ui.actions import DOUBLE_TAP_MS, Event, Moves
from proba.ui.roll import edits, groups
from proba.ui.roll.reading import Reading
from proba.ui.session import Session, Undoable


def choose_game(session: Session, event: Event) -> None:
    registry.game(event["value"])
    session.roll = session.roll.in_game(event["value"])


def choose_player(session: Session, event: Event) -> None:
    """The value is a game, then a character's id, nothing for no character, or `*` for a group."""
    game, _, player = event["value"].partition("/")
    is_other_game = game != session.roll.game
    choose_game(session, {"value": game})
    reading = session.read()
    if player == "*":
        session.roll = session.roll.edited(edits.play_as_group(reading, groups.start(reading)))
    elif (
        is_other_game
        or player != (reading.draft.character or "")
        or reading.draft.group is not None
    ):
        character = session.table.character(player) if player else None
        session.roll = session.roll.edited(edits.play(reading, character))


def _reading(session: Session, event: Event) -> Reading:
    """The Rules screen has the settings of both games, and the Roll screen one whole form."""
    if session.screen == "rules":
        return session.roll.read_rules(event["game"], session.table)
    return session.read()


def _set(session: Session, event: Event, key: str, text: Typed) -> None:
    reading = _reading(session, event)
    draft, state = edits.set_field(reading, key, text), session.roll
    if session.screen == "rules":
        session.roll = state.with_rules(reading.game, draft)
    else:
        # A panel that opened to show a message stays open while the player mends the field.
        session.roll = state.edited(draft).with_panel(event.get("within", state.panel))


def edit(session: Session, event: Event) -> None:
    reading, key, value = _reading(session, event), event["key"], event["value"]
    field, text = reading.model.fields[key].slot.field, value
    if isinstance(field, Flag):
        text = field.write(event["checked"])
    elif "index" in event:
        text = _with_item(reading.shown(key), int(event["index"]), value)
    _set(session, event, key, text)
    if event.get("typing") and is_bare_sign(value):
        session.roll = session.roll._replace(half_typed=key)


def step(session: Session, event: Event) -> None:
    reading, key, by = _reading(session, event), event["key"], int(event["by"])
    (_, field, default), shown = reading.model.fields[key].slot, reading.shown(key)
    if isinstance(field, Wholes):
        index = int(event["index"])
        text: Typed = _with_item(shown, index, field.item.step(shown[index], by, default[index]))
    else:
        assert isinstance(field, Whole)
        text = field.step(str(shown), by, default)
    _set(session, event, key, text)


def _with_item(items: Typed, index: int, text: str) -> list[str]:
    return [text if position == index else item for position, item in enumerate(items)]


def fill(session: Session, event: Event) -> Moves | None:
    for key, text in json.loads(event["values"]).items():
        _set(session, event, key, text)
    return {**close_panel(session, event), "deafFor": DOUBLE_TAP_MS} if "close" in event else None


def take_off(session: Session, event: Event) -> None:
    reading, keys = session.read(), event["keys"].split()
    if member := event.get("character"):
        command = partial(sheets.set_condition, character_id=member, is_on=False)
        session.store.apply(partial(command, condition=reading.model.fields[keys[0]].option))
    elif reading.draft.defending and reading.model.defence.keys() & keys:
        close_defence(session, event)
    else:
        session.roll = session.roll.edited(edits.take_off(reading, keys))


def remove_opponent(session: Session, event: Event) -> None:
    session.roll = session.roll.edited(edits.remove_opponent(session.read())).with_panel(None)


def panel(session: Session, event: Event) -> Moves:
    session.roll = session.roll.with_panel(event["panel"])
    return {"top": True}


def close_panel(session: Session, event: Event) -> Moves:
    session.roll = session.roll.with_panel(None)
    return {"top": True}


def browse(session: Session, event: Event) -> None:
    session.roll = session.roll.with_panel(event["within"])._replace(browsing=event["value"])


def close_defence(session: Session, event: Event) -> Moves:
    reading = session.read()
    session.roll = session.roll.moved_on(edits.close_defence(reading.model, reading.draft))
    return {"top": True}


def leave_link(session: Session, event: Event) -> None:
    session.roll = session.roll.moved_on(edits.leave_link(session.read()))


def pick(session: Session, event: Event) -> Moves | None:
    draft = edits.pick_skill(session.read(), Pick.read(event["value"]) or Pick())
    session.roll = session.roll.moved_on(draft)
    # A defence's skills fold away under the finger.
    return {"top": True, "deafFor": DOUBLE_TAP_MS} if draft.defending else None


def use_saved(session: Session, event: Event) -> None:
    reading = session.read()
    for saved in reading.saved_checks:
        if saved.id == event["value"]:
            session.roll = session.roll.moved_on(edits.use_saved(reading, saved))


def save_check(session: Session, event: Event) -> None:
    reading = session.read()
    name = session.inputs.values("save", {"name": NAME})["name"]
    if not reading.attempts:
        raise Refusal("form_invalid")
    saved = edits.as_saved_check(reading, session.world.new_id(), name)
    save = partial(sheets.save_check, **_owner(reading))
    for replaced in reading.saved_checks:
        if replaced.name.casefold() == name.casefold():
            session.removed = Undoable(replaced.name, partial(save, saved=replaced))
    session.store.apply(partial(save, saved=saved))
    session.roll = session.roll.moved_on(edits.just_saved(reading, saved))
    session.inputs.forget("save")


def remove_check(session: Session, event: Event) -> None:
    reading = session.read()
    for saved in reading.saved_checks:
        if saved.id == event["id"]:
            owner = _owner(reading)
            session.store.apply(partial(sheets.remove_check, **owner, saved_id=saved.id))
            session.removed = Undoable(saved.name, partial(sheets.save_check, **owner, saved=saved))


def _owner(reading: Reading) -> dict[str, Any]:
    character = reading.table.find(reading.draft.character)
    return {"game": reading.game, "character_id": character and character.id}


def join_group(session: Session, event: Event) -> None:
    reading = session.read()
    group = groups.toggled(reading, session.table.character(event["value"]))
    session.roll = session.roll.edited(reading.draft._replace(group=group))


def pick_in_group(session: Session, event: Event) -> None:
    _pick_for(session, {event["character"]: Pick.read(event["value"]) or Pick()})


def pick_for_group(session: Session, event: Event) -> None:
    if chosen := Pick.read(event["value"]):
        _pick_for(session, groups.all_picking(session.read(), chosen))


def _pick_for(session: Session, picks: groups.Group) -> None:
    reading = session.read()
    draft = reading.draft.with_setup(edits.next_check(reading))
    if draft.defending:
        for member, chosen in picks.items():
            remember = partial(sheets.set_defending_skill, character_id=member, pick=chosen)
            session.store.apply(remember)
    else:
        draft = draft._replace(group={**(draft.group or {}), **picks})
    session.roll = session.roll.edited(draft)
