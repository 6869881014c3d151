"""The values of the sheets and the scene that an entry can change: reading, setting, comparing."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any, TypeVar

from proba import registry
from proba.campaign.characters.copies import holder, numbers_of, with_copies
from proba.campaign.journal.changes import PLACE, Change, FieldChange, Part, Participant
from proba.campaign.journal.chunks import newest_first
from proba.campaign.journal.entries import Undo
from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign, find_among
from proba.core.character import SPARE, Character, SavedCheck, Trait

# Of a sheet, besides its game's numbers.
SHEET_FIELDS = (
    "name",
    "copies",
    "protection",
    "notes",
    "aliases",
    "defends_with",
    "damage_counter",
    "is_given_points",
)
ITEM_PARTS: tuple[Part, ...] = ("attributes", "skills", "counters", "saved")
# Of each of those.
MOST_TRAITS = 200

_Item = Trait | SavedCheck
_Change = TypeVar("_Change", Change, FieldChange)


def holder_of(campaign: Campaign, change: Change | FieldChange) -> Character | None:
    """The sheet or copy that a change is of today. A lone opponent is the first of any copies.

    What is in the bin counts, since it may yet be put back. So does a copy past their number.
    """
    who = change if isinstance(change, Change) else change.who
    sheet = find_among(campaign.characters + campaign.deleted, who.character)
    is_copys = isinstance(change, Change) or change.part == "conditions"
    return (
        holder(sheet, SPARE if change.is_shared else who.copy or 1) if sheet and is_copys else sheet
    )


def usual_scene(game: str) -> Mapping[str, Any]:
    model = registry.game(game).form
    return {**model.defaults, **model.typical}


def scene_change(campaign: Campaign, game: str, key: str, value: object) -> FieldChange:
    change = FieldChange("scene", key, after=value, item=game)
    return change._replace(before=value_of(campaign, change))


def set_scene(campaign: Campaign, game: str, key: str, value: object) -> Campaign:
    return with_value(campaign, scene_change(campaign, game, key, value))


def condition_change(who: Character, condition: str, is_on: bool) -> FieldChange:
    change = FieldChange("conditions", condition, condition in who.conditions, is_on)
    return of_holder(change, who)


def of_holder(change: _Change, who: Character) -> _Change:
    """The same change, made to that sheet or copy."""
    is_spare = who.number == SPARE
    named = Participant.of(who)
    if is_spare:
        named = named._replace(name=who.name.rpartition(" ")[0], copy=0)
    is_shared = is_spare or who.copies > 1
    if isinstance(change, FieldChange):
        return change._replace(who=named, is_shared=is_shared)
    return change._replace(name=named.name, copy=named.copy, is_shared=is_shared)


def value_of(campaign: Campaign, change: FieldChange) -> Any:
    """What the field holds now. Refuses if there is no such sheet or trait any more."""
    if change.part == "scene":
        scene = campaign.scenes.get(change.item, {})
        return scene.get(change.field, usual_scene(change.item)[change.field])
    sheet = _sheet(campaign, change)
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


def with_value(campaign: Campaign, change: FieldChange) -> Campaign:
    """Set the field to `change.after`."""
    part, field, _, value, *_ = change
    if part == "scene":
        scene, usual = (
            {**campaign.scenes.get(change.item, {}), field: value},
            usual_scene(change.item),
        )
        scenes = {**campaign.scenes, change.item: {k: v for k, v in scene.items() if v != usual[k]}}
        return campaign._replace(scenes={game: scene for game, scene in scenes.items() if scene})
    sheet = _sheet(campaign, change)
    if (part, field) == ("sheet", "copies"):
        return with_copies(campaign, sheet, value)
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
    return campaign.with_character(sheet._replace(**changed))


def _sheet(campaign: Campaign, change: FieldChange) -> Character:
    if not (sheet := holder_of(campaign, change)):
        raise Refusal("no_character")
    return sheet


def _sheet_fields(sheet: Character) -> dict[str, Any]:
    return {**sheet.values, **{name: getattr(sheet, name) for name in SHEET_FIELDS}}


def _item_fields(item: _Item) -> dict[str, Any]:
    values = item.values if isinstance(item, Trait) else {}
    return {"name": item.name, **values, "damage": item.damage}


def _but_for_fields(item: _Item) -> object:
    """A change to this is a change to the whole item."""
    return item.is_gear if isinstance(item, Trait) else item._replace(name="", damage="")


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


def scene_differences(before: Campaign, after: Campaign) -> Iterator[FieldChange]:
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
    pairs = holders(before, after)
    shared = {*pairs[0][0].conditions} ^ {*pairs[0][1].conditions}
    for was, now in pairs:
        # One that is set for all the copies names each, even those that it leaves as they were.
        for condition in sorted(shared | ({*was.conditions} ^ {*now.conditions})):
            yield condition_change(was, condition, condition in now.conditions)


def holders(before: Character, after: Character) -> list[tuple[Character, Character]]:
    """What the copies share and then each copy, before and after. Or else the sheet alone."""
    if max(before.copies, after.copies) <= 1 and not (before.each or after.each):
        return [(before, after)]
    numbers = (SPARE, *numbers_of(before, after))
    return [(holder(before, number), holder(after, number)) for number in numbers]


def for_all_copies(campaign: Campaign, undo: Undo, changes: Sequence[_Change]) -> Iterator[_Change]:
    """An Undo of what the copies share also bears on those that were not there at the time."""
    yield from changes
    named = {_place(campaign, change) for change in changes}
    for change in (change for change in changes if change.is_shared):
        who = change if isinstance(change, Change) else change.who
        for copy in _copies_to_check(campaign, undo, who.character):
            own = of_holder(change, copy)
            if _place(campaign, own) not in named:
                named.add(_place(campaign, own))
                yield own


def _copies_to_check(campaign: Campaign, undo: Undo, sheet_id: str | None) -> list[Character]:
    """Also those named since: an absent one may be like the rest today, and differ afterwards."""
    if not (sheet := find_among(campaign.characters + campaign.deleted, sheet_id)):
        return []
    named: list[Change | Participant] = []
    for entry in takewhile(lambda e: e.id not in undo.about, newest_first(campaign.journal)):
        named += *entry.changes, *(edit.who for edit in entry.edits)
    numbers = {who.copy for who in named if who.character == sheet_id and who.copy}
    return [holder(sheet, number) for number in sorted({*numbers_of(sheet), *numbers})]


def _place(campaign: Campaign, change: Change | FieldChange) -> tuple[str | None, str]:
    who = holder_of(campaign, change)
    return who and who.id, change.pool if isinstance(change, Change) else change.field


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
        if _but_for_fields(item) != _but_for_fields(old[item.id]):
            yield FieldChange(part, "", old[item.id], item, item.id, item.name, at)
            continue
        for field, value in _item_fields(item).items():
            if value != was[field]:
                yield FieldChange(part, field, was[field], value, item.id, item.name)
    if old.keys() == new.keys() and [*old] != [*new]:
        places = {key: ([*old].index(key), at) for at, key in enumerate(new)}
        moved = max(places, key=lambda key: abs(places[key][0] - places[key][1]))
        yield FieldChange(part, PLACE, *places[moved], moved, new[moved].name)
