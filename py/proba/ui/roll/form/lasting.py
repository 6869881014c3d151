"""Moves lasting values out of a draft, to the settings, the scene or a character's sheet."""

from collections.abc import Callable
from functools import partial

from proba.core.character import OWN, RIVAL, Pick
from proba.table import Table, sheets
from proba.table.commands import change_setting
from proba.table.draft import Draft, Setup
from proba.table.state import Command
from proba.ui.roll.form.reading import Reading


def split_lasting(
    reading: Reading, set_condition: Callable[..., Table] = sheets.set_condition
) -> tuple[Draft, list[Command]]:
    """The draft without those values, and the commands that store them.

    Text that is not valid stays where it is, and so does whatever a link gave.
    """
    draft, setup, model = reading.draft, reading.setup, reading.model
    if setup.source == "correction":
        return draft, []
    orphans = () if reading.errors else model.orphans(reading.values)
    typed = {key: text for key, text in setup.typed.items() if key not in orphans}
    kept, commands = dict(draft.kept), list[Command]()
    for key in sorted(typed.keys() - setup.linked - reading.invalid):
        field, value = model.fields[key], reading.layered[key]
        owner = reading.sheets.get(RIVAL if field.owner == "theirs" else OWN)
        if field.lasts == "setting":
            commands.append(partial(change_setting, game=reading.game, name=key, value=value))
        elif setup.source == "link":
            continue
        elif field.lasts == "character" and owner:
            change = partial(set_condition, condition=field.option, is_on=value)
            commands.append(partial(change, character_id=owner.id))
        elif key == OWN and draft.defending and owner:
            pick = Pick.read(value) or Pick()
            commands.append(partial(sheets.set_defending_skill, character_id=owner.id, pick=pick))
        elif field.lasts == "scene" or (not owner and _needs_sheet(reading, key)):
            kept[key] = value
            if field.lasts == "scene" and field.saved:
                continue  # it also stays typed, to override a saved check's value
        else:
            continue
        del typed[key]
    setup = setup._replace(
        typed=typed, recent=setup.recent & typed.keys(), linked=setup.linked & typed.keys()
    )
    # Once a link's check has become the player's own, there is nothing to go back to.
    set_aside = draft.set_aside if draft.check.source else Setup()
    return draft._replace(kept=kept, set_aside=set_aside).with_setup(setup), commands


def _needs_sheet(reading: Reading, key: str) -> bool:
    """Whether a sheet would hold this field. With no character, the draft keeps it instead."""
    model, field = reading.model, reading.model.fields[key]
    has_own_skill = reading.draft.defending and not model.defends_at_once
    is_condition = field.lasts == "character" and field.owner == "mine"
    return is_condition or (key in model.own_numbers and not has_own_skill)
