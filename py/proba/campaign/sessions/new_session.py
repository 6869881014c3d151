"""The command that begins a new session, and the lasting conditions that it asks about."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from proba import registry
from proba.campaign.characters.rest import MOST_CHANGES
from proba.campaign.fight.state import Fight, FightChange
from proba.campaign.fight.summary import summary_of
from proba.campaign.journal.cast import cast_of
from proba.campaign.journal.entries import NewSession, Stamp
from proba.campaign.journal.fields import condition_change, scene_change, usual_scene
from proba.campaign.journal.ledger import Recorded, record
from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign
from proba.core.character import Character


class Ending(NamedTuple):
    """What ends with the session."""

    conditions: Collection[tuple[str, str]] = ()  # with a character's id, or a copy's, before each
    fights: Collection[str] = ()  # by game
    torches: Collection[str] = ()
    own_conditions: Collection[tuple[str, str]] = ()  # by game, of a player with no character


def lasting_conditions(campaign: Campaign) -> Iterator[tuple[Character, str]]:
    """One that all of an opponent's copies have is given once, as their sheet's."""
    for sheet in campaign.characters:
        individuals = sheet.individuals
        for name in registry.game(sheet.game).sheet.conditions:
            having = [copy for copy in individuals if name in copy.conditions]
            yield from (
                (character, name) for character in ([sheet] if having == [*individuals] else having)
            )


def new_session(campaign: Campaign, stamp: Stamp, game: str, ending: Ending) -> Recorded:
    """An entry is of one game, so the fight of another ends in a hidden entry of the same step."""
    over = [
        (character, name)
        for character, name in lasting_conditions(campaign)
        if _ends(character, name, ending)
    ]
    edits = [
        condition_change(who, name, False)
        for character, name in over
        for who in ((character, *character.individuals) if character.copies > 1 else (character,))
    ]
    if len(edits) > MOST_CHANGES:
        raise Refusal("too_many", limit=MOST_CHANGES)
    edits += (
        scene_change(campaign, its_game, key, usual_scene(its_game)[key])
        for its_game, scene in campaign.scenes.items()
        for key in scene
        if key in registry.game(its_game).form.keys(lasts="scene")
        or (its_game, key) in ending.own_conditions
    )
    fights = ((game, _fight_change(campaign, game, ending)) for game in registry.PACKAGES)
    ended = {its_game: summary_of(campaign, its_game, stamp.time) for its_game in ending.fights}
    first, *parts = [
        NewSession(*stamp.nth(at), its_game, True, ended.get(its_game), fight=fight)
        for at, (its_game, fight) in enumerate(fights)
        if fight
    ] or [NewSession(*stamp, game)]
    cast = cast_of(character for character, _ in over)
    row = replace(first, id=stamp.id, cast=cast, edits=tuple(edits), is_part=False)
    return record(campaign, row, *parts)


def _ends(who: Character, name: str, ending: Ending) -> bool:
    """An answer for all the copies holds for those who still have it."""
    return (who.id, name) in ending.conditions or (who.sheet_id, name) in ending.conditions


def _fight_change(campaign: Campaign, game: str, ending: Ending) -> FightChange | None:
    before = campaign.fight(game)
    after = Fight() if game in ending.fights else before
    after = after._replace(torch=None if game in ending.torches else before.torch)
    after = after if after.is_on else Fight()
    return FightChange.between(before, after) if before != after else None
