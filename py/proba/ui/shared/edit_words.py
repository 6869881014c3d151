"""Changes to a sheet or the scene in the player's language, such as "Réka: Locks 5 → 6"."""

from typing import Any

from proba import registry
from proba.markup import Translator, number
from proba.table.entries import PLACE, Entry, FieldChange

_MOST_TOLD = 6
# These hold ids or long texts, so only their names are told.
_UNTOLD = {
    "notes": "sheet.notes",
    "defends_with": "edit.defends_with",
    "damage_counter": "edit.damage_counter",
    "is_given_points": "edit.is_given_points",
    "attribute": "edit.attribute",
    PLACE: "edit.place",
}
_NAMED = {
    "name": "sheet.name",
    "copies": "sheet.copies",
    "protection": "sheet.protection",
    "damage": "sheet.damage",
    "most": "edit.most",
}


def edits_in(text: Translator, entry: Entry) -> list[str]:
    """What was set for all of an opponent's copies is told once."""
    made = [one for one in entry.edits if one.before != one.after]
    shared = {(one.who.character, one.field) for one in made if one.is_shared}
    told = [one for one in made if one.is_shared or (one.who.character, one.field) not in shared]
    more = [text("chip.more", count=len(told) - _MOST_TOLD)] if told[_MOST_TOLD:] else []
    return [*(_edit(text, entry.game, one) for one in told[:_MOST_TOLD]), *more]


def _edit(text: Translator, game: str, change: FieldChange) -> str:
    if change.part == "scene":
        return _scene(text.within(change.item), change)
    if change.part == "conditions":
        owner = next(
            one for one in registry.PACKAGES if change.field in registry.game(one).sheet.conditions
        )
        key = "change.condition_on" if change.after else "change.condition_off"
        return text(key, name=change.who.name, condition=text.within(owner)(f"line.{change.field}"))
    return text("change.of", name=change.who.name, change=_of_sheet(text, game, change))


def _scene(text: Translator, change: FieldChange) -> str:
    is_condition = change.field in registry.game(change.item).sheet.conditions
    label = text(f"{'line' if is_condition else 'field'}.{change.field}")
    return _from_to(text, label, change)


def _of_sheet(text: Translator, game: str, change: FieldChange) -> str:
    field, own = change.field, text.within(game)
    if not field:
        return text("edit.added" if change.after else "edit.removed", name=change.label)
    if field in _UNTOLD:
        return text(
            "edit.changed", what=", ".join(filter(None, (change.label, text(_UNTOLD[field]))))
        )
    if field.startswith("most_"):
        return _from_to(
            own, f"{own('pool.' + field.removeprefix('most_'))}, {text(_NAMED['most'])}", change
        )
    is_main = change.label and field in (
        "name",
        registry.game(game).sheet.main_slot(change.part).name
        if change.part in ("attributes", "skills")
        else "",
    )
    if is_main:
        return _from_to(own, "" if field == "name" else change.label, change)
    name = text(_NAMED[field]) if field in _NAMED else own(f"sheet.{field}")
    return _from_to(own, ", ".join(filter(None, (change.label, name))), change)


def _from_to(text: Translator, label: str, change: FieldChange) -> str:
    def shown(value: Any) -> str:
        if isinstance(value, bool):
            return text.shared("on" if value else "off")
        if isinstance(value, int):
            return number(value)
        is_own_words = change.field in ("name", "damage")
        return "–" if not value else str(value) if is_own_words else text(f"{change.field}.{value}")

    values = {"before": shown(change.before), "after": shown(change.after)}
    return text.shared("edit.from_to", what=label, **values).strip()
