"""Moves lasting values out of a draft, to the settings, the scene or a character's sheet."""

from functools import partial
from typing import NamedTuple

from proba.campaign.characters import sheets
from proba.campaign.journal.fields import set_scene
from proba.campaign.settings import change_setting
from proba.campaign.state import Command
from proba.core.character import OWN, RIVAL, Pick
from proba.form.draft import Draft, Setup
from proba.form.resolved import ResolvedForm


class Lasting(NamedTuple):
    draft: Draft  # without those values
    settings: list[Command]
    edits: list[Command]  # of the sheets and the scene


def split_lasting(resolved: ResolvedForm) -> Lasting:
    """Text that is not valid stays where it is, and so does whatever a link gave."""
    draft, setup, model = resolved.draft, resolved.setup, resolved.model
    if setup.source == "correction":
        return Lasting(draft, [], [])
    orphans = () if resolved.errors else model.orphans(resolved.values)
    typed = {key: text for key, text in setup.typed.items() if key not in orphans}
    kept, chosen, settings, edits = dict(draft.kept), setup.chosen, list[Command](), list[Command]()
    for key in sorted(typed.keys() - setup.linked - resolved.invalid):
        field, value = model.fields[key], resolved.layered[key]
        owner = resolved.sheets.get(RIVAL if field.owner == "theirs" else OWN)
        if field.lasts == "setting":
            settings.append(partial(change_setting, game=resolved.game, name=key, value=value))
        elif setup.source == "link":
            continue
        elif field.lasts == "character" and owner:
            change = partial(sheets.set_condition, condition=field.option, is_on=value)
            edits.append(partial(change, character_id=owner.id))
        elif key == OWN and draft.defending and owner:
            pick = Pick.read(value) or Pick()
            edits.append(partial(sheets.set_defending_skill, character_id=owner.id, pick=pick))
        elif field.lasts == "scene" or (field.lasts, field.owner) == ("character", "mine"):
            edits.append(partial(set_scene, game=resolved.game, key=key, value=value))
            chosen |= {key} if field.saved else set()
        elif (
            not owner
            and key in model.own_numbers
            and (model.defends_at_once or not draft.defending)
        ):
            kept[key] = value
        else:
            continue
        del typed[key]
    recent, linked = setup.recent & (typed.keys() | chosen), setup.linked & typed.keys()
    setup = setup._replace(typed=typed, recent=recent, linked=linked, chosen=chosen)
    # Once a link's check has become the player's own, there is nothing to go back to.
    set_aside = draft.set_aside if draft.check.source else Setup()
    return Lasting(
        draft._replace(kept=kept, set_aside=set_aside).with_setup(setup), settings, edits
    )
