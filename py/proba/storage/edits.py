"""A change to a sheet's or the scene's field as JSON. The field says what its values may be."""

from typing import Any

from proba import registry
from proba.campaign.journal.changes import PLACE, FieldChange
from proba.campaign.journal.fields import MOST_TRAITS
from proba.core.character import COPIES, DAMAGE, NAME, NOTES, PROTECTION, Pick
from proba.core.fields import Choice, Slot, Slots, Whole, slots
from proba.core.game import Game
from proba.storage.characters import decode_saved_check, decode_trait, read_game, scene_slots
from proba.storage.node import Node
from proba.storage.records import Reader, decode, reader

_PLACE = Slot(PLACE, Whole(0, MOST_TRAITS), 0)


def decode_edit(node: Node, game: Game[Any]) -> FieldChange:
    change = decode(FieldChange, node, before=lambda _: None, after=lambda _: None)
    read = _reader(change, node, game)
    return change._replace(before=read(node["before"]), after=read(node["after"]))


def _reader(change: FieldChange, node: Node, game: Game[Any]) -> Reader:
    part, field = change.part, node["field"]
    if part == "scene":
        return _of_slot(field, scene_slots(read_game(node["item"])))
    if part == "conditions":  # a new session ends those of every game
        games = map(registry.game, registry.PACKAGES)
        field.of(Choice([name for rules in games for name in rules.sheet.conditions]))
        return Node.flag
    if part == "sheet":
        others: dict[str, Reader] = {
            "defends_with": lambda value: value.optional(reader(Pick)),
            "damage_counter": lambda value: value.optional(Node.id),
            "is_given_points": Node.flag,
            "aliases": lambda value: value.by_key(Node.id),
        }
        own = {**game.sheet.sheet_slots(), **slots(NAME, COPIES, PROTECTION, NOTES)}
        return others.get(change.field) or _of_slot(field, own)
    values = game.sheet.traits.get(part, {})
    if change.field:
        return _of_slot(field, {**values, **slots(NAME, DAMAGE, _PLACE)})
    if part == "saved":
        return lambda value: value.optional(lambda saved: decode_saved_check(saved, game))
    return lambda value: value.optional(lambda trait: decode_trait(trait, values))


def _of_slot(field: Node, known: Slots) -> Reader:
    slot = known[field.of(Choice(known))]
    return lambda value: None if value.value is None is slot.default else value.of(slot.field)
