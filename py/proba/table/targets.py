"""Who may take damage from a roll that names no target."""

from itertools import islice

from proba.core.character import OWN, TARGET, Character
from proba.table.entries import Participant
from proba.table.journal import newest_first
from proba.table.remote import as_remote_taker
from proba.table.state import Table

_ENTRIES_SEARCHED = 50


def within_reach(table: Table, game: str, attacker: Participant) -> list[Character]:
    """Everyone else with a counter for damage, the likeliest first."""
    fight, own = table.fight(game), table.find(attacker.individual)
    others = [
        one
        for sheet in map(_as_taker, table.with_remote_sheets().characters)
        if sheet.game == game and sheet.takes_damage
        for one in sheet.individuals
        if one.id != attacker.individual
    ]
    likeliest = others[1:] and (
        fight.of(attacker.individual).target or _last_struck(table, attacker)
    )

    def unlikeliness(one: Character) -> tuple[bool, ...]:
        is_ally = bool(one.copies) == bool(own and own.copies)
        return fight.of(one.id).is_down, one.id != likeliest, one.id not in fight.order, is_ally

    return sorted(others, key=unlikeliness)


def _as_taker(sheet: Character) -> Character:
    return as_remote_taker(sheet) if sheet.is_remote else sheet


def _last_struck(table: Table, attacker: Participant) -> str | None:
    for entry in islice(newest_first(table.journal), _ENTRIES_SEARCHED):
        struck = entry.at(TARGET).individual
        if entry.at(OWN).individual == attacker.individual != struck and struck:
            return struck
    return None
