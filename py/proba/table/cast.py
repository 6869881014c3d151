"""The cast of an entry that is about any number of characters."""

from collections.abc import Iterable

from proba.core.character import OWN, Character
from proba.table.entries import Participant


def cast_of(characters: Iterable[Character]) -> dict[str, Participant]:
    """The first has the player's own seat. The history's filter finds an entry by its cast."""
    distinct = dict.fromkeys(map(Participant.of, characters))
    return {f"{OWN}-{at + 1}" if at else OWN: who for at, who in enumerate(distinct)}
