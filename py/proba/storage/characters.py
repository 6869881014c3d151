"""Characters, saved checks, settings and scenes as JSON."""

from typing import Any

from proba import registry
from proba.campaign.characters.sheets import MOST_CHARACTERS
from proba.campaign.fight.state import MOST_ENCOUNTERS, Encounter, Fight
from proba.campaign.journal.fields import MOST_TRAITS
from proba.campaign.state import OWN_TABLE, STAYS_UP, Fights, Scenes, Settings, is_table
from proba.core.character import MOST_COPIES, NAME, SPARE, Character, CopyState, SavedCheck, Trait
from proba.core.fields import Choice, Choices, Slots
from proba.core.game import Game
from proba.core.sheet import POINTS
from proba.storage.node import Node
from proba.storage.phone import APP, PREFERENCES
from proba.storage.records import decode, encode


def encode_character(character: Character) -> dict[str, object]:
    """The long parts come last, so that a text cut short loses the least."""
    parts = encode(character).items()
    return dict(
        sorted(parts, key=lambda part: part[0] in ("attributes", "skills", "saved", "notes"))
    )


def decode_characters(node: Node) -> tuple[Character, ...]:
    return node.distinct(node.each(decode_character, MOST_CHARACTERS))


def decode_character(node: Node) -> Character:
    game = read_game(node["game"])

    def conditions(held: Node) -> tuple[str, ...]:
        return tuple(sorted(held.of(Choices(game.sheet.conditions))))

    def copy_state(item: Node) -> CopyState:
        last = SPARE if node["copies"].value == 1 else MOST_COPIES
        if str(item.key) not in map(str, range(1, last + 1)):
            raise item.fault("stray")
        return decode(CopyState, item, conditions=conditions)

    character = decode(
        Character,
        node,
        name=_name,
        values=lambda values: values.given(game.sheet.sheet_slots()),
        attributes=lambda traits: _traits(traits, game.sheet.traits["attributes"]),
        skills=lambda traits: _traits(traits, game.sheet.traits["skills"]),
        saved=lambda checks: _saved_checks(checks, game),
        counters=lambda traits: _traits(traits, game.sheet.traits["counters"]),
        conditions=conditions,
        each=lambda copies: copies.by_key(copy_state),
        number=Node.stray,
        is_remote=Node.stray,
        standing=Node.stray,
    )
    defaults = {slot.name: slot.default for slot in game.sheet.sheet_slots().values()}
    character = character._replace(values={**defaults, **character.values})
    character = _without_debts(character, game, node)
    for number in character.each:
        copy = character.copy(int(number))
        if (mended := _without_debts(copy, game, node["each"][number])) != copy:
            character = character.with_copy(mended)
    return character


def _without_debts(character: Character, game: Game[Any], node: Node) -> Character:
    """A counter may be below 0, since it may have taken damage before another one did."""
    points = dict(character.points)
    for key, pool in game.sheet.pools(character).items():
        if pool.amount < 0 and pool.counter is None:
            node["points"][key].optional(lambda held: held.of(POINTS))  # reports the fault
            del points[key]
    return character._replace(points=points)


def _name(node: Node) -> str:
    """In recovery a bad name becomes "?", and the sheet is kept."""
    if node.value is None:
        node = Node("", node.faults, node.parent, node.key)
    return str(node.optional(lambda name: name.of(NAME.field), "?"))


def _traits(node: Node, slots: Slots) -> tuple[Trait, ...]:
    return node.distinct(node.each(lambda item: decode_trait(item, slots), MOST_TRAITS))


def decode_trait(node: Node, slots: Slots) -> Trait:
    def values(item: Node) -> dict[str, Any]:
        return {name: slot.default for name, slot in slots.items()} | item.given(slots)

    return decode(Trait, node, name=_name, values=values)


def _saved_checks(node: Node, game: Game[Any]) -> tuple[SavedCheck, ...]:
    return node.distinct(node.each(lambda item: decode_saved_check(item, game), MOST_TRAITS))


def decode_saved_check(node: Node, game: Game[Any]) -> SavedCheck:
    slots, node = game.check_class.slots(), node.whole_or_nothing()
    return decode(SavedCheck, node, name=_name, values=lambda values: values.given(slots))


def decode_saved(node: Node) -> dict[str, tuple[SavedCheck, ...]]:
    saved = node.by_key(lambda checks: _saved_checks(checks, game_of_key(checks)))
    return {game: checks for game, checks in saved.items() if checks}


def decode_fights(node: Node) -> Fights:
    return {game: fight for game, fight in decode_former_fights(node).items() if fight.is_on}


def decode_former_fights(node: Node) -> Fights:
    """With the empty ones, which say that there was none."""

    def fight(item: Node) -> Fight:
        game_of_key(item)
        found = decode(Fight, item.whole_or_nothing())
        if len(found.order) != len({*found.order}):
            raise item["order"].fault("repeated_id")
        return found

    return node.by_key(fight)


def decode_encounters(node: Node) -> tuple[Encounter, ...]:
    def encounter(item: Node) -> Encounter:
        slots = scene_slots(read_game(item["game"]))
        return decode(Encounter, item, light=lambda light: light.of(light.slot(slots).field))

    return node.distinct(node.each(encounter, MOST_ENCOUNTERS))


def decode_settings(node: Node) -> Settings:
    def values(item: Node) -> dict[str, Any]:
        if item.key == APP:
            return item.given(PREFERENCES)
        own = game_of_key(item).check_class.setting_slots()
        tables = dict.fromkeys(filter(is_table, item.expect(dict)), OWN_TABLE)
        return item.given({**own, **tables, STAYS_UP.name: STAYS_UP})

    return {game: given for game, given in node.by_key(values).items() if given}


def decode_scenes(node: Node) -> Scenes:
    scenes = node.by_key(lambda item: item.given(scene_slots(game_of_key(item))))
    return {game: scene for game, scene in scenes.items() if scene}


def scene_slots(game: Game[Any]) -> Slots:
    """With the conditions of a player who has no character."""
    keys = game.form.keys(lasts="scene") | game.form.keys(owner="mine", lasts="character")
    return {key: game.form.fields[key].slot for key in keys}


def read_game(node: Node) -> Game[Any]:
    return registry.game(node.of(Choice(registry.PACKAGES)))


def game_of_key(node: Node) -> Game[Any]:
    if node.key not in registry.PACKAGES:
        raise node.fault("stray")
    return registry.game(node.key)
