"""A rest: the chosen points, counters and levels go back to their maximum, in one entry."""

from collections.abc import Collection, Mapping

from proba.campaign.journal.cast import cast_of
from proba.campaign.journal.changes import Change
from proba.campaign.journal.entries import Rest, Stamp
from proba.campaign.journal.ledger import Recorded, pools_of, record
from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign
from proba.core.character import Character
from proba.core.sheet import Pool

# As many as a stored entry may have.
MOST_CHANGES = 1000


def restorable(character: Character) -> list[Pool]:
    """The pools that are below a maximum."""
    return [pool for pool in pools_of(character).values() if pool.most is not None and pool.room]


def filling(character: Character, pool: Pool) -> Change:
    return Change.of(character, pool.key, pool.room)._replace(left=pool.most, is_set=True)


def rest(campaign: Campaign, stamp: Stamp, chosen: Mapping[str, Collection[str]]) -> Recorded:
    """`chosen` has the pools' keys, by a character's id or a copy's.

    Whatever is gone or full by now is passed over, since another tab may have been there first.
    """
    found = ((campaign.find(character_id), keys) for character_id, keys in chosen.items())
    wanted = {
        (other.id, pool.key): (other, pool)
        for character, keys in found
        for other in (character.individuals if character else ())
        for pool in restorable(other)
        if pool.key in keys
    }
    if not wanted:
        raise Refusal("nothing_to_restore")
    if len(wanted) > MOST_CHANGES:
        raise Refusal("too_many", limit=MOST_CHANGES)
    resting = [character for character, _ in wanted.values()]
    changes = tuple(filling(character, pool) for character, pool in wanted.values())
    return record(campaign, Rest(*stamp, resting[0].game, cast=cast_of(resting), changes=changes))
