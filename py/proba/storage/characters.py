"""Characters, saved checks and settings as JSON."""

from typing import Any

from proba import registry
from proba.core.character import NAME, Character, SavedCheck, Trait
from proba.core.fields import Choices, Slots
from proba.core.game import Game
from proba.core.sheet import POINTS
from proba.storage.entries import read_game
from proba.storage.node import Node
from proba.storage.phone import APP, PREFERENCES
from proba.storage.records import decode, encode
from proba.table.sheets import MOST_CHARACTERS, MOST_TRAITS
from proba.table.state import Settings


def encode_character(character: Character) -> dict[str, object]:
    """The long parts come last, so that a text cut short loses the least."""
    parts = encode(character).items()
    return dict(sorted(parts, key=lambda part: part[0] in ("attributes", "skills", "saved")))


def decode_characters(node: Node) -> tuple[Character, ...]:
    return node.distinct(node.each(decode_character, MOST_CHARACTERS))


def decode_character(node: Node) -> Character:
    game = read_game(node["game"])
    character = decode(
        Character,
        node,
        name=_name,
        values=lambda values: values.given(game.sheet.sheet_slots()),
        attributes=lambda traits: _traits(traits, game.sheet.traits["attributes"]),
        skills=lambda traits: _traits(traits, game.sheet.traits["skills"]),
        saved=lambda checks: _saved_checks(checks, game),
        conditions=lambda held: tuple(sorted(held.of(Choices(game.sheet.conditions)))),
    )
    defaults = {slot.name: slot.default for slot in game.sheet.sheet_slots().values()}
    character = character._replace(values={**defaults, **character.values})
    points = dict(character.points)
    for key, pool in game.sheet.pools(character).items():
        if pool.amount < 0:
            node["points"][key].optional(lambda held: held.of(POINTS))  # reports the fault
            del points[key]
    return character._replace(points=points)


def _name(node: Node) -> str:
    """In recovery a bad name becomes "?", and the sheet is kept."""
    if node.value is None:
        node = Node("", node.faults, node.parent, node.key)
    return str(node.optional(lambda name: name.of(NAME.field), "?"))


def _traits(node: Node, slots: Slots) -> tuple[Trait, ...]:
    def values(item: Node) -> dict[str, Any]:
        return {name: slot.default for name, slot in slots.items()} | item.given(slots)

    traits = node.each(lambda item: decode(Trait, item, name=_name, values=values), MOST_TRAITS)
    return node.distinct(traits)


def _saved_checks(node: Node, game: Game[Any]) -> tuple[SavedCheck, ...]:
    def saved_check(item: Node) -> SavedCheck:
        slots, item = game.check_class.slots(), item.whole_or_nothing()
        return decode(SavedCheck, item, name=_name, values=lambda values: values.given(slots))

    return node.distinct(node.each(saved_check, MOST_TRAITS))


def decode_saved(node: Node) -> dict[str, tuple[SavedCheck, ...]]:
    saved = node.by_key(lambda checks: _saved_checks(checks, game_of_key(checks)))
    return {game: checks for game, checks in saved.items() if checks}


def decode_settings(node: Node) -> Settings:
    def values(item: Node) -> dict[str, Any]:
        slots = PREFERENCES if item.key == APP else game_of_key(item).check_class.setting_slots()
        return item.given(slots)

    return {game: given for game, given in node.by_key(values).items() if given}


def game_of_key(node: Node) -> Game[Any]:
    if node.key not in registry.PACKAGES:
        raise node.fault("stray")
    return registry.game(node.key)
