"""How a check turns faces into an outcome, and the exact odds that follow from that."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from itertools import islice, product, starmap
from math import prod
from typing import Any, NamedTuple, TypeVar

from proba.core.dice import Faces
from proba.core.result import MAIN

T = TypeVar("T")
# How many combinations of faces give each reading.
Ways = Mapping[Hashable, int]


class Throw(NamedTuple):
    """Dice that are read together. With `dice` empty, `read` is called with no faces."""

    dice: tuple[int, ...]
    read: Callable[[Faces], Hashable]
    name: str = MAIN  # of its tally in the result
    # For a complementary roll: combines this throw's reading with the next throw's.
    helps: Callable[[Any, Any], Hashable] | None = None

    def readings(self) -> Ways:
        return Counter(map(self.read, product(*(range(1, sides + 1) for sides in self.dice))))


class Plan(NamedTuple):
    """A check's throws in dice order, and `decide`, which takes one reading of each.

    A throw with `helps` is merged into the next, so `decide` gets one reading for the two.
    """

    throws: tuple[Throw, ...]
    decide: Callable[..., str]
    total: Callable[..., int] | None = None  # of the same readings, for the chart of totals

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die that the check needs."""
        return tuple(sides for throw in self.throws for sides in throw.dice)

    def split(self, faces: Faces) -> list[Faces]:
        """The faces of each throw."""
        rest = iter(faces)
        return [tuple(islice(rest, len(throw.dice))) for throw in self.throws]

    def judge(self, faces: Faces) -> str:
        dealt = zip(self.throws, self.split(faces), strict=True)
        readings = self._joined({throw.read(own): 1} for throw, own in dealt)
        return self.decide(*(reading for (reading,) in readings))

    def odds(self) -> dict[str, Fraction]:
        """Judge each combination of distinct readings once: about 1,000 in place of 6^8."""
        return self._chances(self.decide)

    def spread(self) -> dict[tuple[int, str], Fraction]:
        """The chance of each total, together with the outcome that it comes with."""
        total = self.total
        return self._chances(lambda *read: (total(*read), self.decide(*read))) if total else {}

    def _joined(self, readings: Iterable[Ways]) -> list[Ways]:
        """Each throw's readings, with those of a helping throw merged into the next one's."""
        joined, rest = [], zip(self.throws, readings, strict=True)
        for throw, own in rest:
            if throw.helps:
                merged: defaultdict[Hashable, int] = defaultdict(int)
                for (first, ways), (second, times) in product(own.items(), next(rest)[1].items()):
                    merged[throw.helps(first, second)] += ways * times
                own = merged
            joined.append(own)
        return joined

    def _chances(self, classify: Callable[..., T]) -> dict[T, Fraction]:
        readings = self._joined(throw.readings() for throw in self.throws)
        weights = map(prod, product(*(counts.values() for counts in readings)))
        ways: defaultdict[T, int] = defaultdict(int)
        for kind, weight in zip(starmap(classify, product(*readings)), weights, strict=True):
            ways[kind] += weight
        return {outcome: Fraction(count, prod(self.dice)) for outcome, count in ways.items()}
