"""Whether the faces in the journal look like those of fair dice."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import erfc, sqrt
from typing import NamedTuple

from proba.table.summary import Die

# The chi-squared test needs about this many of each face to mean anything.
_LEAST_EXPECTED = 5
# Players look again after every bad roll, so a laxer limit would give false alarms.
_SUSPICIOUS_BELOW = 0.001


class FaceCount(NamedTuple):
    sides: int
    own_dice: bool
    seen: tuple[int, ...]  # how often each face came up, from 1

    @property
    def expected(self) -> float:
        return sum(self.seen) / self.sides

    @property
    def enough(self) -> int:
        return self.sides * _LEAST_EXPECTED

    @property
    def chance_if_fair(self) -> float:
        """The chance of counts this uneven. Pearson's test, by Wilson and Hilferty's formula."""
        freedom = self.sides - 1
        statistic = sum((times - self.expected) ** 2 for times in self.seen) / self.expected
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
