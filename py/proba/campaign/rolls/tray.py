"""Rolls of a formula in the dice tray: the command that writes one, and the latest of them."""

from collections.abc import Iterator
from itertools import islice

from proba.campaign.journal.changes import Participant
from proba.campaign.journal.chunks import Journal, newest_first
from proba.campaign.journal.entries import DiceRoll, Stamp
from proba.campaign.journal.ledger import Recorded, record
from proba.campaign.state import Campaign
from proba.core.character import OWN
from proba.core.dice import Faces
from proba.core.formula import read_formula
from proba.core.roll_table import RollTable

_ENTRIES_SEARCHED = 100


def roll(
    campaign: Campaign,
    stamp: Stamp,
    game: str,
    character: str | None,
    formula: str,
    thrown: Faces | int,
    own_dice: bool = False,
    rows: RollTable | None = None,
) -> Recorded:
    """`thrown` is the faces, or their sum. With `rows`, the entry keeps the one that came up."""
    result, roller = read_formula(formula).result(thrown), campaign.find(character)
    words = rows.row(result.total or 0) if rows else ""
    cast = {OWN: Participant.of(roller)} if roller else {}
    return record(campaign, DiceRoll(*stamp, game, formula, result, own_dice, words, cast=cast))


def latest(journal: Journal) -> Iterator[DiceRoll]:
    """Newest first. Chunks that have none are not unpacked."""
    entries = islice(newest_first(journal, DiceRoll.kind, skim=True), _ENTRIES_SEARCHED)
    return (entry for entry in entries if isinstance(entry, DiceRoll))
