"""A rest: the chosen points, counters and levels go back to their maximum, in one entry."""

from collections.abc import Collection, Mapping

from proba.core.character import Character
from proba.core.sheet import Pool
from proba.table.cast import cast_of
from proba.table.entries import Change, Rest, Stamp
from proba.table.ledger import Recorded, pools_of, record
from proba.table.refusal import Refusal
from proba.table.state import Table

# As many as a stored entry may have.
MOST_CHANGES = 1000


def restorable(character: Character) -> list[Pool]:
    """The pools that are below a maximum."""
    return [pool for pool in pools_of(character).values() if pool.most is not None and pool.room]


def filling(character: Character, pool: Pool) -> Change:
    return Change.of(character, pool.key, pool.room)._replace(left=pool.most, is_set=True)


def rest(table: Table, stamp: Stamp, chosen: Mapping[str, Collection[str]]) -> Recorded:
    """`chosen` has the pools' keys, by a character's id or a copy's.

    Whatever is gone or full by now is passed over, since another tab may have been there first.
    """
    found = ((table.find(character_id), keys) for character_id, keys in chosen.items())
    wanted = {
        (one.id, pool.key): (one, pool)
        for character, keys in found
        for one in (character.individuals if character else ())
        for pool in restorable(one)
        if pool.key in keys
    }
    if not wanted:
        raise Refusal("nothing_to_restore")
    if len(wanted) > MOST_CHANGES:
        raise Refusal("too_many", limit=MOST_CHANGES)
    resting = [one for one, _ in wanted.values()]
    changes = tuple(filling(one, pool) for one, pool in wanted.values())
    return record(table, Rest(*stamp, resting[0].game, cast=cast_of(resting), changes=changes))
