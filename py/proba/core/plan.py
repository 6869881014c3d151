"""How a check turns faces into an outcome, and the exact odds that follow from that."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from itertools import islice, product, starmap
from math import prod
from typing import NamedTuple, TypeVar

from proba.core.dice import Faces
from proba.core.result import MAIN

T = TypeVar("T")


class Throw(NamedTuple):
    """Dice that are read together. With `dice` empty, `read` is called with no faces."""

    dice: tuple[int, ...]
    read: Callable[[Faces], Hashable]
    name: str = MAIN  # its tally's

    def readings(self) -> Counter[Hashable]:
        """How many combinations of faces give each reading."""
        return Counter(map(self.read, product(*(range(1, sides + 1) for sides in self.dice))))


class Plan(NamedTuple):
    """A check's throws in dice order, and `decide`, which takes one reading of each."""

    throws: tuple[Throw, ...]
    decide: Callable[..., str]
    total: Callable[..., int] | None = None  # of the same readings, for the chart of totals

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die that the check needs."""
        return tuple(sides for throw in self.throws for sides in throw.dice)

    def split(self, faces: Faces) -> list[Faces]:
        """Deal the faces out to the throws."""
        rest = iter(faces)
        return [tuple(islice(rest, len(throw.dice))) for throw in self.throws]

    def judge(self, faces: Faces) -> str:
        dealt = zip(self.throws, self.split(faces), strict=True)
        return self.decide(*(throw.read(own) for throw, own in dealt))

    def odds(self) -> dict[str, Fraction]:
        """Judge each combination of distinct readings once: under 1,000 in place of 6^6."""
        return self._chances(self.decide)

    def spread(self) -> dict[tuple[int, str], Fraction]:
        """The chance of each total, together with the outcome that it comes with."""
        total = self.total
        return self._chances(lambda *read: (total(*read), self.decide(*read))) if total else {}

    def _chances(self, classify: Callable[..., T]) -> dict[T, Fraction]:
        readings = [throw.readings() for throw in self.throws]
        weights = map(prod, product(*(counts.values() for counts in readings)))
        ways: defaultdict[T, int] = defaultdict(int)
        for kind, weight in zip(starmap(classify, product(*readings)), weights, strict=True):
            ways[kind] += weight
        return {outcome: Fraction(count, prod(self.dice)) for outcome, count in ways.items()}
