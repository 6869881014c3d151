"""The commands that change a character's points, counters or burned levels by hand."""

from collections.abc import Iterator

from proba.campaign.characters.copies import numbers_of
from proba.campaign.journal.changes import Change, Participant
from proba.campaign.journal.edits import as_run
from proba.campaign.journal.entries import Adjustment, Stamp
from proba.campaign.journal.ledger import Recorded, pool_of, record
from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign
from proba.core.character import OWN, TEMPORARY, Character
from proba.core.sheet import Pool


def set_pool(
    campaign: Campaign, stamp: Stamp, character_id: str, key: str, amount: int
) -> Recorded:
    character, pool = _find(campaign, character_id, key)
    if amount > pool.amount + pool.room:
        raise Refusal("over_maximum", most=pool.highest)
    change = Change.of(character, key, amount - pool.amount)
    return _adjust(campaign, stamp, character, change._replace(left=amount, is_set=True))


def step_pool(campaign: Campaign, stamp: Stamp, character_id: str, key: str, by: int) -> Recorded:
    """It goes as far as the pool's bounds allow. Temporary points go first."""
    character, _ = _find(campaign, character_id, key)
    extra = character.points.get(TEMPORARY, 0) if key == character.damage_counter else 0
    if extra and by < 0 and character.copies <= 1:
        from proba.campaign.characters.opponent import Opponent

        changes, cast = Opponent(character).wounds(-by), {OWN: Participant.of(character)}
        return record(campaign, Adjustment(*stamp, character.game, cast=cast, changes=changes))
    return _adjust(campaign, stamp, character, Change.of(character, key, by))


def _find(campaign: Campaign, character_id: str, key: str) -> tuple[Character, Pool]:
    character = campaign.character(character_id)
    if not (pool := pool_of(character, key)):
        raise Refusal("gone")
    return character, pool


def _adjust(campaign: Campaign, stamp: Stamp, character: Character, change: Change) -> Recorded:
    changes = tuple(_with_copies(character, change)) if character.copies > 1 else (change,)
    cast = {OWN: Participant.of(character)}
    entry = Adjustment(*stamp, character.game, cast=cast, changes=changes)
    recorded = record(campaign, entry, allow_overspend=True)
    return as_run(recorded) if recorded.entries[0].changes[0].by else Recorded(campaign)


def _with_copies(sheet: Character, change: Change) -> Iterator[Change]:
    """The copies whose amount is the sheet's go with it. The others are named as staying."""
    yield change._replace(is_shared=True)
    for copy in map(sheet.copy, numbers_of(sheet)):
        is_same = copy.points.get(change.pool) == sheet.points.get(change.pool)
        own = change._replace(name=copy.name, copy=copy.number)
        yield own if is_same else Change.of(copy, change.pool, 0)
