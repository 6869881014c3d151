"""Characters, saved checks and settings as JSON."""

from collections.abc import Mapping
from typing import Any

from proba import registry
from proba.core.character import MOST_COPIES, NAME, Character, Pick, SavedCheck, Trait
from proba.core.fields import Choices, Slots, Whole
from proba.core.game import Game
from proba.core.sheet import POINTS
from proba.storage.entries import read_game
from proba.storage.node import Node, sparse
from proba.table.preferences import PREFERENCES
from proba.table.sheets import MOST_CHARACTERS, MOST_TRAITS
from proba.table.state import APP, Settings

_POINTS = Whole(-POINTS.high, POINTS.high)


def encode_character(character: Character) -> dict[str, object]:
    """The short parts lead, so that a text cut short loses the least."""
    return sparse(
        {
            "id": character.id,
            "game": character.game,
            "name": character.name,
            "copies": character.copies or None,
            "values": character.values,
            "points": character.points,
            "conditions": character.conditions,
            "defends_with": character.defends_with and sparse(character.defends_with._asdict()),
            "attributes": [trait._asdict() for trait in character.attributes],
            "skills": [trait._asdict() for trait in character.skills],
            "saved": list(map(_encode_saved_check, character.saved)),
        }
    )


def decode_characters(node: Node, most: int = MOST_CHARACTERS) -> tuple[Character, ...]:
    return node.distinct(node.each(_character, most))


def _character(node: Node) -> Character:
    node.only(Character._fields)
    game = read_game(node["game"])
    conditions = Choices(game.sheet.conditions)
    character = Character(
        node["id"].id(),
        node["game"].value,
        _name(node["name"]),
        node["values"].values(game.sheet.sheet_slots()),
        _traits(node["attributes"], game.sheet.traits["attributes"]),
        _traits(node["skills"], game.sheet.traits["skills"]),
        node["points"].by_key(lambda key, points: points.of(_POINTS)),
        _saved_checks(node["saved"], game),
        node["copies"].optional(lambda copies: copies.of(Whole(0, MOST_COPIES)), 0),
        tuple(sorted(node["conditions"].optional(lambda held: held.of(conditions), ()))),
        node["defends_with"].optional(_pick),
    )
    points = dict(character.points)
    for key, pool in game.sheet.pools(character).items():
        if pool.amount < 0:
            node["points"][key].optional(lambda held: held.of(POINTS))
            del points[key]
    return character._replace(points=points)


def _name(node: Node) -> str:
    """A sheet that is being recovered is worth more than its name."""
    if node.value is None:
        node = Node("", node.faults, node.parent, node.key)
    return str(node.optional(lambda name: name.of(NAME.field), "?"))


def _traits(node: Node, slots: Slots) -> tuple[Trait, ...]:
    def trait(item: Node) -> Trait:
        item.only(Trait._fields)
        return Trait(item["id"].id(), _name(item["name"]), item["values"].values(slots))

    return node.distinct(node.each(trait, MOST_TRAITS))


def _encode_saved_check(saved: SavedCheck) -> dict[str, object]:
    return sparse({**saved._asdict(), "picks": encode_picks(saved.picks)})


def _saved_checks(node: Node, game: Game[Any]) -> tuple[SavedCheck, ...]:
    def saved_check(item: Node) -> SavedCheck:
        item = item.whole_or_nothing()
        item.only(SavedCheck._fields)
        return SavedCheck(
            item["id"].id(),
            _name(item["name"]),
            item["values"].given(game.check_class.slots()),
            decode_picks(item["picks"]),
            item["by_hand"].each(Node.id),
        )

    return node.distinct(node.each(saved_check, MOST_TRAITS))


def encode_picks(picks: Mapping[str, Pick]) -> dict[str, object]:
    return {key: sparse(pick._asdict()) for key, pick in picks.items()}


def decode_picks(node: Node) -> dict[str, Pick]:
    return node.by_key(lambda key, item: _pick(item))


def _pick(node: Node) -> Pick:
    node.only(Pick._fields)
    return Pick(*(node[name].optional(Node.id) for name in Pick._fields))


def encode_saved(saved: Mapping[str, tuple[SavedCheck, ...]]) -> dict[str, object]:
    return {game: list(map(_encode_saved_check, checks)) for game, checks in saved.items()}


def decode_saved(node: Node) -> dict[str, tuple[SavedCheck, ...]]:
    return node.by_key(lambda game, checks: _saved_checks(checks, game_of_key(checks)))


def decode_settings(node: Node) -> Settings:
    def values(game: str, item: Node) -> dict[str, Any]:
        return item.given(
            PREFERENCES if game == APP else game_of_key(item).check_class.setting_slots()
        )

    return node.by_key(values)


def game_of_key(node: Node) -> Game[Any]:
    if node.key not in registry.PACKAGES:
        raise node.fault("stray")
    return registry.game(node.key)
