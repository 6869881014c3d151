"""The command that changes a character's points, counters or burned levels by hand."""

from proba.core.character import OWN
from proba.core.sheet import POINTS
from proba.table.entries import Adjustment, Change, Nudge, Participant, Stamp
from proba.table.ledger import Recorded, pools_of, record
from proba.table.refusal import Refusal
from proba.table.state import Table

# Steps that are closer than this are one adjustment.
_RUN_MS = 30_000


def set_pool(table: Table, stamp: Stamp, character_id: str, key: str, amount: int) -> Recorded:
    pool = pools_of(table.character(character_id)).get(key)
    return _adjust(table, stamp, character_id, key, amount - (pool.amount if pool else 0), None)


def step_pool(table: Table, stamp: Stamp, character_id: str, key: str, by: int) -> Recorded:
    """A run of steps is one row in the history, and one step for Undo."""
    last = table.journal[-1] if table.journal else None
    if (
        isinstance(last, Adjustment | Nudge)
        and 0 <= stamp.time - last.time < _RUN_MS
        and [(one.individual, one.pool) for one in last.changes] == [(character_id, key)]
    ):
        return _adjust(table, stamp, character_id, key, by, last.root)
    return _adjust(table, stamp, character_id, key, by, None)


def _adjust(
    table: Table, stamp: Stamp, character_id: str, key: str, by: int, run: str | None
) -> Recorded:
    character = table.character(character_id)
    pool = pools_of(character).get(key)
    if pool is None:
        raise Refusal("gone")
    if by > pool.room:
        raise Refusal("over_maximum", most=POINTS.high if pool.most is None else pool.most)
    if not by:
        return Recorded(table)
    cast = {OWN: Participant.of(character)}
    changes = (Change.of(character, key, by),)
    if run:
        return record(table, Nudge(*stamp, character.game, run, cast=cast, changes=changes))
    return record(table, Adjustment(*stamp, character.game, cast=cast, changes=changes))
