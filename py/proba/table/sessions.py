"""The command that begins a new session, and the lasting conditions that it asks about."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from proba import registry
from proba.core.character import Character
from proba.table.cast import cast_of
from proba.table.entries import ConditionChange, NewSession, Participant, Stamp
from proba.table.fight import Fight, FightChange
from proba.table.ledger import Recorded, record
from proba.table.refusal import Refusal
from proba.table.resting import MOST_CHANGES
from proba.table.state import Table


class Ending(NamedTuple):
    """What ends with the session."""

    conditions: Collection[tuple[str, str]] = ()  # with a character's id, or a copy's, before each
    fights: Collection[str] = ()  # by game
    torches: Collection[str] = ()
    scene: Mapping[str, Mapping[str, str]] = {}


def lasting_conditions(table: Table) -> Iterator[tuple[Character, str]]:
    """One that all of an opponent's copies have is given once, as their sheet's."""
    for sheet in table.characters:
        individuals = sheet.individuals
        for name in registry.game(sheet.game).sheet.conditions:
            having = [one for one in individuals if name in one.conditions]
            yield from ((one, name) for one in ([sheet] if having == [*individuals] else having))


def new_session(table: Table, stamp: Stamp, game: str, ending: Ending) -> Recorded:
    """An entry is of one game, so what ends in another has a hidden entry of the same step."""
    over = [(one, name) for one, name in lasting_conditions(table) if _ends(one, name, ending)]
    if len(over) > MOST_CHANGES:
        raise Refusal("too_many", limit=MOST_CHANGES)

    def entry(own: Stamp, its_game: str) -> NewSession:
        conditions = tuple(
            ConditionChange(name, False, Participant.of(one))
            for one, name in over
            if one.game == its_game
        )
        fight = _fight_change(table, its_game, ending)
        return NewSession(*own, its_game, conditions=conditions, fight=fight, is_part=True)

    each = (entry(stamp.nth(at), its_game) for at, its_game in enumerate(registry.PACKAGES))
    first, *parts = [one for one in each if one.conditions or one.fight] or [entry(stamp, game)]
    cast = cast_of(one for one, _ in over)
    row = replace(first, id=stamp.id, cast=cast, scene=ending.scene, is_part=False)
    return record(table, row, *parts)


def _ends(who: Character, name: str, ending: Ending) -> bool:
    """An answer for all the copies holds for those who still have it."""
    return (who.id, name) in ending.conditions or (who.sheet_id, name) in ending.conditions


def _fight_change(table: Table, game: str, ending: Ending) -> FightChange | None:
    before = table.fight(game)
    after = Fight() if game in ending.fights else before
    after = after._replace(torch=None if game in ending.torches else before.torch)
    after = after if after.is_on else Fight()
    return FightChange.between(before, after) if before != after else None
