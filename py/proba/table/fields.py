"""The values of the sheets and the scene that an entry can change: reading, setting, comparing."""

from collections.abc import Iterator, Mapping
from typing import Any

from proba import registry
from proba.core.character import Character, SavedCheck, Trait
from proba.table.entries import PLACE, Change, FieldChange, Part, Participant
from proba.table.refusal import Refusal
from proba.table.state import Table, find_among

# Of a sheet, besides its game's numbers.
SHEET_FIELDS = (
    "name",
    "copies",
    "protection",
    "notes",
    "defends_with",
    "damage_counter",
    "is_given_points",
)
ITEM_PARTS: tuple[Part, ...] = ("attributes", "skills", "counters", "saved")
# Of each of those.
MOST_TRAITS = 200

_Item = Trait | SavedCheck


def holder_of(table: Table, change: Change | FieldChange) -> Character | None:
    """The sheet or copy that a change is of today. A lone opponent is the first of any copies.

    What is in the bin counts, since it may yet be put back. So does a copy past their number.
    """
    who = change if isinstance(change, Change) else change.who
    sheet = find_among(table.characters + table.deleted, who.character)
    is_copys = isinstance(change, Change) or change.part == "conditions"
    if not sheet or not is_copys or change.is_shared or max(sheet.copies, who.copy) <= 1:
        return sheet
    return sheet.copy(who.copy or 1)


def usual_scene(game: str) -> Mapping[str, Any]:
    model = registry.game(game).form
    return {**model.defaults, **model.typical}


def scene_change(table: Table, game: str, key: str, value: object) -> FieldChange:
    change = FieldChange("scene", key, after=value, item=game)
    return change._replace(before=value_of(table, change))


def set_scene(table: Table, game: str, key: str, value: object) -> Table:
    return with_value(table, scene_change(table, game, key, value))


def condition_change(who: Character, condition: str, is_on: bool) -> FieldChange:
    was_on, own = condition in who.conditions, Participant.of(who)
    return FieldChange("conditions", condition, was_on, is_on, who=own, is_shared=who.copies > 1)


def value_of(table: Table, change: FieldChange) -> Any:
    """What the field holds now. Refuses if there is no such sheet or trait any more."""
    if change.part == "scene":
        scene = table.scenes.get(change.item, {})
        return scene.get(change.field, usual_scene(change.item)[change.field])
    sheet = _sheet(table, change)
    if change.part == "conditions":
        return change.field in sheet.conditions
    if change.part == "sheet":
        return _sheet_fields(sheet)[change.field]
    items = getattr(sheet, change.part)
    at = next((at for at, item in enumerate(items) if item.id == change.item), None)
    if not change.field:
        return None if at is None else items[at]
    if at is None:
        raise Refusal("removed", name=change.label)
    return at if change.field == PLACE else _item_fields(items[at])[change.field]


def with_value(table: Table, change: FieldChange) -> Table:
    """Set the field to `change.after`."""
    part, field, _, value, *_ = change
    if part == "scene":
        scene, usual = {**table.scenes.get(change.item, {}), field: value}, usual_scene(change.item)
        scenes = {**table.scenes, change.item: {k: v for k, v in scene.items() if v != usual[k]}}
        return table._replace(scenes={game: one for game, one in scenes.items() if one})
    sheet = _sheet(table, change)
    if (part, field) == ("sheet", "copies"):
        from proba.table.copies import with_copies

        return with_copies(table, sheet, value)
    changed: dict[str, Any]
    if part == "conditions":
        held = {*sheet.conditions, field} if value else {*sheet.conditions} - {field}
        changed = {part: tuple(sorted(held))}
    elif part != "sheet":
        changed = {part: _with_item(getattr(sheet, part), change)}
    elif field in SHEET_FIELDS:
        changed = {field: value}
    else:
        changed = {"values": {**sheet.values, field: value}}
    return table.with_character(sheet._replace(**changed))


def _sheet(table: Table, change: FieldChange) -> Character:
    if not (sheet := holder_of(table, change)):
        raise Refusal("no_character")
    return sheet


def _sheet_fields(sheet: Character) -> dict[str, Any]:
    return {**sheet.values, **{name: getattr(sheet, name) for name in SHEET_FIELDS}}


def _item_fields(item: _Item) -> dict[str, Any]:
    values = item.values if isinstance(item, Trait) else {}
    return {"name": item.name, **values, "damage": item.damage}


def _with_item(items: tuple[Any, ...], change: FieldChange) -> tuple[Any, ...]:
    others = [item for item in items if item.id != change.item]
    at = next((at for at, item in enumerate(items) if item.id == change.item), change.at)
    if not change.field:
        item = change.after
    elif change.field == PLACE:
        item, at = items[at], change.after
    elif change.field in ("name", "damage"):
        item = items[at]._replace(**{change.field: change.after})
    else:
        item = items[at]._replace(values={**items[at].values, change.field: change.after})
    if item and len(others) >= MOST_TRAITS:
        raise Refusal("too_many", limit=MOST_TRAITS)
    return (*others[:at], *([item] if item else []), *others[at:])


def scene_differences(before: Table, after: Table) -> Iterator[FieldChange]:
    for game in registry.PACKAGES if before.scenes != after.scenes else ():
        old, new = before.scenes.get(game, {}), after.scenes.get(game, {})
        for key in sorted({*old, *new}):
            change = scene_change(before, game, key, new.get(key, usual_scene(game)[key]))
            if change.before != change.after:
                yield change


def sheet_differences(before: Character, after: Character) -> Iterator[FieldChange]:
    who, old = Participant.of(after), _sheet_fields(before)
    for field, value in _sheet_fields(after).items():
        if value != old[field]:
            yield FieldChange("sheet", field, old[field], value, who=who)
    for part in ITEM_PARTS:
        found = _item_differences(part, getattr(before, part), getattr(after, part))
        yield from (change._replace(who=who) for change in found)
    shared = {*before.conditions} ^ {*after.conditions}
    for was, now in holders(before, after):
        # One that is set for all the copies names each, even those that it leaves as they were.
        for condition in sorted(shared | ({*was.conditions} ^ {*now.conditions})):
            yield condition_change(was, condition, condition in now.conditions)


def holders(before: Character, after: Character) -> list[tuple[Character, Character]]:
    """The sheet and then each copy, before and after. A new number of copies changes no one."""
    if before.copies != after.copies:
        return []
    copies = zip(before.individuals, after.individuals, strict=True) if after.copies > 1 else ()
    return [(before, after), *copies]


def _item_differences(
    part: Part, before: tuple[_Item, ...], after: tuple[_Item, ...]
) -> Iterator[FieldChange]:
    old, new = ({item.id: item for item in items} for items in (before, after))
    for at, item in enumerate(before):
        if item.id not in new:
            yield FieldChange(part, "", item, None, item.id, item.name, at)
    for at, item in enumerate(after):
        if item.id not in old:
            yield FieldChange(part, "", None, item, item.id, item.name, at)
            continue
        was = _item_fields(old[item.id])
        for field, value in _item_fields(item).items():
            if value != was[field]:
                yield FieldChange(part, field, was[field], value, item.id, item.name)
    if old.keys() == new.keys() and [*old] != [*new]:
        places = {key: ([*old].index(key), at) for at, key in enumerate(new)}
        moved = max(places, key=lambda key: abs(places[key][0] - places[key][1]))
        yield FieldChange(part, PLACE, *places[moved], moved, new[moved].name)
