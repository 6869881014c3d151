"""Changes to a sheet or the scene in the player's language, such as "Réka: Locks 5 → 6"."""

from typing import Any

from proba import registry
from proba.campaign.journal.changes import PLACE, FieldChange
from proba.campaign.journal.entries import Entry
from proba.markup import Translator, number

_MOST_TOLD = 6
# These hold ids or long texts, so a change tells only their name.
_UNTOLD = ("notes", "defends_with", "damage_counter", "is_given_points", "attribute", PLACE)
# The fields that are no game's own.
COMMON_FIELDS = (*_UNTOLD, "name", "copies", "protection", "damage", "most")


def edits_in(text: Translator, entry: Entry) -> list[str]:
    """A sheet is named once, before the first of its changes."""
    told, lines, named = _worth_telling(entry), list[str](), ""
    for change in told[:_MOST_TOLD]:
        line = _edit(text, entry.game, change)
        says_whose = change.part == "conditions" or (change.part, change.field) == ("sheet", "name")
        if change.who.name not in (named, "") and not says_whose:
            line = text("change.of", name=change.who.name, change=line)
        named = change.who.name
        lines.append(line)
    more = [text("chip.more", count=len(told) - _MOST_TOLD)] if told[_MOST_TOLD:] else []
    return lines + more


def _worth_telling(entry: Entry) -> list[FieldChange]:
    """What was set for all copies is told once. What follows from a new or lost trait is not."""
    made = [edit for edit in entry.edits if edit.before != edit.after]
    shared = {(edit.who.character, edit.field) for edit in made if edit.is_shared}
    has_trait = any(not edit.field for edit in made)
    return [
        edit
        for edit in made
        if edit.is_shared or (edit.who.character, edit.field) not in shared
        if not (has_trait and edit.field in ("damage_counter", "defends_with"))
    ]


def _edit(text: Translator, game: str, change: FieldChange) -> str:
    if change.part == "scene":
        return _scene(text.within(change.item), change)
    if change.part == "conditions":
        owner = next(
            game
            for game in registry.PACKAGES
            if change.field in registry.game(game).sheet.conditions
        )
        key = "change.condition_on" if change.after else "change.condition_off"
        return text(key, name=change.who.name, condition=text.within(owner)(f"line.{change.field}"))
    return _of_sheet(text, game, change)


def _scene(text: Translator, change: FieldChange) -> str:
    is_condition = change.field in registry.game(change.item).sheet.conditions
    label = text(f"{'line' if is_condition else 'field'}.{change.field}")
    return _from_to(text, label, change)


def _of_sheet(text: Translator, game: str, change: FieldChange) -> str:
    if change.field == "aliases":
        return text("edit.aliases")
    if not change.field and change.before and change.after:
        return text("edit.changed", what=change.label)
    if not change.field:
        return text("edit.added" if change.after else "edit.removed", name=change.label)
    label = ", ".join(filter(None, _label_parts(text, game, change)))
    if change.field in _UNTOLD:
        return text("edit.changed", what=label)
    return _from_to(text.within(game), label, change)


def _label_parts(text: Translator, game: str, change: FieldChange) -> tuple[str, ...]:
    """Whose field it is and which. A trait's level goes by the trait's name alone."""
    field, own = change.field, text.within(game)
    if field == "name" and change.label:
        return ()
    if field in COMMON_FIELDS:
        return change.label, text(f"edit.field.{field}")
    if field.startswith("most_"):
        return own(f"pool.{field.removeprefix('most_')}"), text("edit.field.most")
    sheet = registry.game(game).sheet
    is_level = change.part in sheet.traits and field == sheet.main_slot(change.part).name
    return change.label, "" if is_level else own(f"sheet.{field}")


def _from_to(text: Translator, label: str, change: FieldChange) -> str:
    def shown(value: Any) -> str:
        if isinstance(value, bool):
            return text.shared("on" if value else "off")
        if isinstance(value, int):
            return number(value)
        is_own_words = change.field in ("name", "damage")
        return "–" if not value else str(value) if is_own_words else text(f"{change.field}.{value}")

    if change.before in (None, "") and change.field != "name":
        return f"{label} {shown(change.after)}"
    values = {"before": shown(change.before), "after": shown(change.after)}
    return text.shared("edit.from_to", what=label, **values).strip()
