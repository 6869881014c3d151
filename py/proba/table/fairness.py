"""Whether the faces in the journal look like those of fair dice."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import erfc, sqrt
from typing import NamedTuple

from proba.table.entries import Entry, EntryWithResult, FollowUp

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


def count_faces(entries: Iterable[Entry]) -> list[FaceCount]:
    """Each die counts once: an undone roll's too, and none that is only judged again."""
    counts: dict[tuple[int, bool], Counter[int]] = defaultdict(Counter)
    for entry in entries:
        if not isinstance(entry, EntryWithResult) or entry.corrects:
            continue
        is_repeat = isinstance(entry, FollowUp) and entry.stands and not entry.throws
        for tally in () if is_repeat else entry.result.tallies:
            if tally.faces and tally.sides > 1:
                counts[tally.sides, entry.own_dice].update(tally.faces)
    return [
        FaceCount(sides, own_dice, tuple(seen[face] for face in range(1, sides + 1)))
        for (sides, own_dice), seen in sorted(counts.items())
    ]
