"""Whether the faces in the journal look like those of fair dice."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil, erfc, sqrt
from typing import NamedTuple

from proba.campaign.statistics.summary import Die, bands

# The chi-squared test needs about this many of each face to mean anything.
_LEAST_EXPECTED = 5
# Players look again after every bad roll, so a laxer limit would give false alarms.
_SUSPICIOUS_BELOW = 0.001


class FaceCount(NamedTuple):
    sides: int
    own_dice: bool
    seen: tuple[int, ...]  # how often each of its `bands` came up

    @property
    def expected(self) -> float:
        """Of each face."""
        return sum(self.seen) / self.sides

    @property
    def enough(self) -> int:
        return ceil(self.sides * _LEAST_EXPECTED / min(map(len, bands(self.sides))))

    @property
    def chance_if_fair(self) -> float:
        """The chance of counts this uneven. Pearson's test, by Wilson and Hilferty's formula."""
        freedom = len(self.seen) - 1
        due = (self.expected * len(band) for band in bands(self.sides))
        statistic = sum((had - fair) ** 2 / fair for had, fair in zip(self.seen, due, strict=True))
        variance = 2 / (9 * freedom)
        deviations = ((statistic / freedom) ** (1 / 3) - 1 + variance) / sqrt(variance)
        return erfc(deviations / sqrt(2)) / 2

    @property
    def verdict(self) -> str:
        if sum(self.seen) < self.enough:
            return "too_few"
        return "uneven" if self.chance_if_fair < _SUSPICIOUS_BELOW else "fair"


def face_counts(faces: Mapping[Die, Sequence[int]], character: str = "") -> list[FaceCount]:
    """For each kind of die: everyone's, or those that one character threw."""
    kinds: dict[tuple[int, bool], list[Sequence[int]]] = defaultdict(list)
    for (thrower, sides, own_dice), seen in faces.items():
        if not character or thrower == character:
            kinds[sides, own_dice].append(seen)
    return [
        FaceCount(*kind, tuple(map(sum, zip(*seen, strict=True))))
        for kind, seen in sorted(kinds.items())
    ]
