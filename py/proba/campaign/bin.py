"""The bin: whatever is taken away waits here, and only emptying it is final."""

from collections.abc import Collection
from typing import get_args

from proba.campaign.characters import saved_checks, sheets, traits
from proba.campaign.fight.encounters import with_encounter
from proba.campaign.fight.state import Encounter, fight_key
from proba.campaign.journal.chunks import Chunk, Journal, NewHistory, as_runs
from proba.campaign.journal.entries import BaseEntry, Stamp
from proba.campaign.refusal import Refusal
from proba.campaign.settings import change_setting
from proba.campaign.state import Binned, Campaign
from proba.campaign.undo.versions import with_resumed
from proba.core.character import Character


def find_binned(campaign: Campaign, item_id: str) -> Binned:
    for item in campaign.bin:
        if item.id == item_id:
            return item
    raise Refusal("gone")


def delete(campaign: Campaign, ids: Collection[str]) -> Campaign:
    """Permanently delete these items from the bin. What another tab has put there since stays."""
    return campaign._replace(bin=tuple(item for item in campaign.bin if item.id not in ids))


def clear_history(campaign: Campaign, stamp: Stamp) -> Campaign:
    if not campaign.journal:
        return campaign
    item = Binned(stamp.id, "rolls", stamp.time, journal=campaign.journal)
    return campaign.with_binned(item)._replace(journal=())


def move_chunk(
    campaign: Campaign, into: Binned, chunk: Chunk, kept: Journal, moved: Journal
) -> Campaign:
    """Put a part of a chunk in the bin, and leave the rest in its place."""
    if chunk not in campaign.journal:
        raise Refusal("changed_meanwhile")
    at = campaign.journal.index(chunk)
    campaign = campaign._replace(journal=campaign.journal[:at] + kept + campaign.journal[at + 1 :])
    return _adding(campaign, into, moved)


def move_loose(campaign: Campaign, into: Binned, ids: Collection[str]) -> Campaign:
    """Put those of the entries in the bin that are in no chunk."""
    moved = tuple(
        item for item in campaign.journal if isinstance(item, BaseEntry) and item.id in ids
    )
    kept = tuple(item for item in campaign.journal if isinstance(item, Chunk) or item.id not in ids)
    return _adding(campaign._replace(journal=kept), into, moved) if moved else campaign


def _adding(campaign: Campaign, into: Binned, moved: Journal) -> Campaign:
    item = next((binned for binned in campaign.bin if binned.id == into.id), into)
    return campaign.with_binned(item._replace(journal=item.journal + moved))


def put_rolls_back(campaign: Campaign, stamp: Stamp, item: Binned, missing: NewHistory) -> Campaign:
    """`missing` is the part of the item's rolls that the journal lacks."""
    refuse_if_changed(campaign, item, missing)
    merged = as_runs(missing.chunks, stamp.id, keep_origin=True)
    journal = (*campaign.journal, *merged) if campaign.journal else missing.chunks
    return delete(campaign, [item.id])._replace(journal=journal)


def refuse_if_changed(campaign: Campaign, item: Binned, missing: NewHistory) -> None:
    if find_binned(campaign, item.id).journal != item.journal or missing.is_stale(campaign.journal):
        raise Refusal("changed_meanwhile")


def set_table(campaign: Campaign, stamp: Stamp, game: str, key: str, text: str | None) -> Campaign:
    """The one that it replaces goes to the bin."""
    former = campaign.settings.get(game, {}).get(key)
    if former and former != text:
        settings = {game: {key: former}}
        campaign = campaign.with_binned(Binned(stamp.id, "table", stamp.time, settings=settings))
    return change_setting(campaign, game, key, text)


def delete_encounter(campaign: Campaign, stamp: Stamp, encounter_id: str) -> Campaign:
    if not (gone := campaign.encounter(encounter_id)):
        return campaign
    kept = tuple(encounter for encounter in campaign.encounters if encounter is not gone)
    item = Binned(stamp.id, "encounter", stamp.time, encounters=(gone,))
    return campaign.with_binned(item)._replace(encounters=kept)


def replace_encounter(campaign: Campaign, stamp: Stamp, encounter: Encounter) -> Campaign:
    """Another version of it goes to the bin."""
    return with_encounter(delete_encounter(campaign, stamp, encounter.id), encounter)


def put_back(campaign: Campaign, stamp: Stamp, item_id: str) -> Campaign:
    """A character, a trait, a saved check, or one of the GM's tables or encounters."""
    item, campaign = find_binned(campaign, item_id), delete(campaign, [item_id])
    for encounter in item.encounters:
        campaign = replace_encounter(campaign, stamp, encounter)
    for game, values in item.settings.items():
        for key, text in values.items():
            campaign = set_table(campaign, stamp, game, key, text)
    for game, checks in item.saved.items():
        campaign = saved_checks.add_check(campaign, game, None, checks[0], item.at)
    for sheet in item.characters:
        if item.kind in ("character", "replaced"):
            campaign = _put_character_back(campaign, stamp, item, sheet)
        elif not campaign.find(sheet.id):
            raise Refusal("owner_deleted", name=sheet.name)
        for saved in sheet.saved if item.kind == "check" else ():
            campaign = saved_checks.add_check(campaign, sheet.game, sheet.id, saved, item.at)
        for trait in sheet.traits(item.kind) if item.kind in get_args(traits.TraitKind) else ():
            there = campaign.character(sheet.id).traits(item.kind)
            if trait not in there:
                is_taken = any(other.id == trait.id for other in there)
                again = trait._replace(id=item.id) if is_taken else trait
                campaign = traits.add_trait(campaign, sheet.id, item.kind, again, item.at)
    return campaign


def _put_character_back(
    campaign: Campaign, stamp: Stamp, item: Binned, sheet: Character
) -> Campaign:
    """It changes places with another version of itself, so that it has its history again."""
    living = campaign.find(sheet.id)
    if living == sheet:
        return campaign
    if living:
        campaign = replace_sheet(campaign, stamp, sheet)
    else:
        campaign = sheets.add_character(campaign, sheet, item.at)
    return with_resumed(campaign, stamp, [sheet.id], item.time)


def replace_sheet(campaign: Campaign, stamp: Stamp, sheet: Character) -> Campaign:
    """The version that gives way goes to the bin."""
    item = Binned(stamp.id, "replaced", stamp.time, characters=(campaign.character(sheet.id),))
    return campaign.with_binned(item).with_character(sheet)


def bin_import(campaign: Campaign, stamp: Stamp, import_id: str) -> Campaign:
    """All that it brought goes to the bin as it is now, and what it replaced comes back."""
    last = campaign.last_import
    if last is None or last.id != import_id:
        raise Refusal("already_undone")
    brought = tuple(
        entry for entry in campaign.journal if isinstance(entry, Chunk) and entry.origin == last.id
    )
    kept = tuple(
        entry
        for entry in campaign.journal
        if not isinstance(entry, Chunk) or entry.origin != last.id
    )
    item = Binned(stamp.id, "import", stamp.time, last.name, journal=brought)
    item = item._replace(encounters=tuple(filter(None, map(campaign.encounter, last.encounters))))
    encounters = tuple(other for other in campaign.encounters if other not in item.encounters)
    campaign = campaign._replace(journal=kept, last_import=None, encounters=encounters)
    replaced = {
        binned.characters[0].id: binned
        for binned in campaign.bin
        if binned.id.startswith(f"{last.id}-") and binned.characters
    }
    for sheet in (character for character in campaign.characters if character.id in last.taken):
        if former := replaced.get(sheet.id):
            campaign = delete(campaign, [former.id]).with_character(former.characters[0])
        elif sheet.id in last.swapped:
            continue  # the sheet from before has been put back already, or is gone for good
        else:
            campaign = campaign._replace(
                characters=tuple(c for c in campaign.characters if c is not sheet)
            )
        item = item._replace(characters=(*item.characters, sheet))
    for game, checks in campaign.saved.items():
        if added := tuple(check for check in checks if check.id in last.saved):
            item = item._replace(saved={**item.saved, game: added})
            campaign = saved_checks.with_saved(
                campaign, game, None, tuple(c for c in checks if c not in added)
            )
    fights = {game: fight for game, fight in campaign.fights.items() if game in last.fights}
    for game, fight in last.fights.items():
        campaign = campaign.with_fight(game, fight)
    settings = Campaign()
    for game, values in last.settings.items():
        for name, value in values.items():
            settings = change_setting(
                settings, game, name, campaign.settings.get(game, {}).get(name)
            )
            campaign = change_setting(campaign, game, name, value)
    campaign = campaign.with_binned(item._replace(settings=settings.settings, fights=fights))
    return with_resumed(campaign, stamp, [*replaced, *map(fight_key, last.fights)], last.time)
