"""Importing another campaign's characters, settings, fights and history."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from proba.campaign import bin
from proba.campaign.characters import saved_checks, sheets
from proba.campaign.fight.state import fight_key
from proba.campaign.imports.differences import SETTINGS, THEIRS, SettingChange, compare, twins
from proba.campaign.imports.twins import renamed_fight
from proba.campaign.journal.chunks import NewHistory, affects_rows, as_runs, has_rows
from proba.campaign.journal.entries import Stamp
from proba.campaign.refusal import Refusal
from proba.campaign.settings import change_setting
from proba.campaign.state import Binned, Campaign, LastImport, Settings
from proba.campaign.undo import versions
from proba.campaign.undo.versions import Divergence
from proba.core.character import SavedCheck


class Import(NamedTuple):
    incoming: Campaign  # its journal is not looked at: `history` has what counts of it
    history: NewHistory = NewHistory()
    answers: Mapping[str, str] = {}  # to its conflicts
    name: str = ""
    apart: Divergence = Divergence()


def import_campaign(campaign: Campaign, stamp: Stamp, arriving: Import) -> Campaign:
    after = _merged(campaign, stamp, arriving)
    return versions.with_imported(campaign, after, arriving.incoming, stamp, arriving.apart)


def _merged(campaign: Campaign, stamp: Stamp, arriving: Import) -> Campaign:
    incoming, history, _, name, _ = arriving
    if history.is_stale(campaign.journal):
        raise Refusal("changed_meanwhile")
    before, new = campaign, compare(campaign, incoming)
    answers = new.usual_answers | dict(arriving.answers)
    campaign, taken = _with_characters(campaign, stamp, arriving._replace(answers=answers))
    wanted = [*new.fights, *(g for g in new.other_fights if answers[fight_key(g)] == THEIRS)]
    twin_ids = twins(before, incoming, answers)
    for game in wanted:
        campaign = campaign.with_fight(game, renamed_fight(incoming.fight(game), twin_ids))
    campaign = _with_checks(campaign, new.saved)
    campaign, overwritten = _with_settings(
        campaign, new.settings if answers[SETTINGS] == THEIRS else []
    )
    for number, encounter in enumerate(new.encounters, len(incoming.characters)):
        campaign = bin.replace_encounter(campaign, stamp.nth(number), encounter)
    runs = as_runs(history.chunks, stamp.id, keep_origin=False)
    campaign = campaign._replace(journal=(*campaign.journal, *runs))
    if not (before.characters or has_rows(before.journal)):  # a phone that is being restored
        campaign = campaign._replace(scenes={**campaign.scenes, **incoming.scenes})
    if campaign == before:
        return before
    if campaign._replace(journal=before.journal) == before and not affects_rows(history.chunks):
        return campaign  # no more than the mark of an older sheet, which is nothing to undo
    saved = tuple(saved.id for _, saved in new.saved)
    swapped = tuple(filter(before.find, taken))
    last = LastImport(stamp.id, taken, swapped, saved, overwritten, name, stamp.time)
    former = {game: before.fight(game) for game in wanted}
    added = tuple(scene.id for scene in new.encounters if not before.encounter(scene.id))
    return campaign._replace(last_import=last._replace(fights=former, encounters=added))


def _with_characters(
    campaign: Campaign, stamp: Stamp, arriving: Import
) -> tuple[Campaign, tuple[str, ...]]:
    """Also returns the ids of the sheets that it added or replaced."""
    incoming, answers = arriving.incoming, arriving.answers
    twin_ids, taken = twins(campaign, incoming, answers), []
    for number, theirs in enumerate(incoming.characters):
        if twin := twin_ids.get(theirs.id):
            theirs = theirs._replace(
                id=twin, name=sheets.free_name(theirs.name, campaign.characters)
            )
        if (mine := campaign.find(theirs.id)) is None:
            campaign = sheets.add_character(campaign, theirs)
            taken.append(theirs.id)
        elif mine != theirs and answers.get(theirs.id) == THEIRS:
            campaign = bin.replace_sheet(campaign, stamp.nth(number), theirs)
            taken.append(theirs.id)
    return campaign, tuple(taken)


def _with_checks(campaign: Campaign, checks: list[tuple[str, SavedCheck]]) -> Campaign:
    """A name is changed only for a namesake that was here before, so a restore is exact."""
    before = campaign.saved
    for game, saved in checks:
        here = campaign.saved.get(game, ())
        if sheets.free_name(saved.name, before.get(game, ())) != saved.name:
            saved = saved._replace(name=sheets.free_name(saved.name, here))
        campaign = saved_checks.with_saved(campaign, game, None, (*here, saved))
    return campaign


def _with_settings(campaign: Campaign, changes: list[SettingChange]) -> tuple[Campaign, Settings]:
    """Also returns what it overwrote."""
    overwritten: dict[str, dict[str, Any]] = {}
    for game, name, mine, value in changes:
        overwritten.setdefault(game, {})[name] = mine
        campaign = change_setting(campaign, game, name, value)
    return campaign, overwritten


def put_import_back(
    campaign: Campaign, stamp: Stamp, item: Binned, missing: NewHistory
) -> Campaign:
    """From the bin. `missing` is the part of the item's rolls that the journal lacks."""
    bin.refuse_if_changed(campaign, item, missing)
    item = bin.find_binned(campaign, item.id)
    incoming = Campaign(item.settings, item.characters, item.saved, fights=item.fights)
    incoming = incoming._replace(encounters=item.encounters)
    questions = [
        SETTINGS,
        *(character.id for character in item.characters),
        *map(fight_key, item.fights),
    ]
    arriving = Import(incoming, missing, dict.fromkeys(questions, THEIRS), item.name)
    after = _merged(bin.delete(campaign, [item.id]), stamp, arriving)
    back = [sheet.id for sheet in item.characters if campaign.find(sheet.id) != sheet]
    back += [
        fight_key(game) for game, fight in item.fights.items() if campaign.fight(game) != fight
    ]
    return versions.with_resumed(after, stamp, back, item.time)


def keep_import(campaign: Campaign, import_id: str) -> Campaign:
    is_last = campaign.last_import and campaign.last_import.id == import_id
    return campaign._replace(last_import=None) if is_last else campaign
