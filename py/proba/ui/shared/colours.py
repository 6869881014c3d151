"""Each character's colour, which their dice and rows wear. theme.css has the colours."""

from functools import lru_cache
from zlib import crc32

from proba.campaign.state import Campaign

_COLOURS = 8


def colour_of(campaign: Campaign, sheet_id: str | None) -> str | None:
    """Opponents share one. None for a roll by nobody."""
    sheet = campaign.find_seated(sheet_id)
    if not (sheet_id and sheet and not sheet.copies):
        return sheet_id and ("opponent" if sheet else str(_preferred(sheet_id)))
    players = (other for other in campaign.characters if not other.copies)
    party = (other.id for other in players if other.game == sheet.game)
    return str(_dealt((*party, sheet_id))[sheet_id])


def _preferred(sheet_id: str) -> int:
    """It follows from the id, so a character has the same on every phone, unless it is taken."""
    return crc32(sheet_id.encode()) % _COLOURS


@lru_cache(maxsize=32)
def _dealt(sheet_ids: tuple[str, ...]) -> dict[str, int]:
    dealt: dict[str, int] = {}
    for sheet_id in dict.fromkeys(sheet_ids):
        wishes = [(_preferred(sheet_id) + 3 * turn) % _COLOURS for turn in range(_COLOURS)]
        dealt[sheet_id] = min(wishes, key=list(dealt.values()).count)
    return dealt
