"""A result: frozen data without prose, so that it can be stored and shown in any language."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from proba.core.dice import Faces
from proba.core.fields import Whole

# The name of the tally whose sum is the result's total.
MAIN = "main"
# The outcome of a formula, which has nothing to succeed against.
OPEN = "open"


class Line(NamedTuple):
    """A named number, such as one signed term of a sum."""

    name: str
    value: int


def nonzero(**terms: int) -> tuple[Line, ...]:
    """The terms that change a sum, as lines."""
    return tuple(Line(name, value) for name, value in terms.items() if value)


def total_of(lines: tuple[Line, ...]) -> int:
    return sum(line.value for line in lines)


class Tally(NamedTuple):
    """One sum with its dice: the main roll, a roll beside it, or a target that has no dice."""

    name: str
    lines: tuple[Line, ...]
    sides: Annotated[int, Whole(0, 1000)] = 0
    faces: Faces = ()
    dropped: tuple[int, ...] = ()  # positions in `faces` that did not count
    reasons: tuple[str, ...] = ()

    @property
    def total(self) -> int:
        return total_of(self.lines)


class Effect(NamedTuple):
    """Something that follows from an outcome, with its numbers or the options to pick from."""

    name: str
    numbers: tuple[Line, ...] = ()
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class Result:
    """How a check came out, and why.

    A reason is an id that starts with its source: `rule.` (the book), `ruling.` (our reading
    where the book is silent) or `house.`. Those about one roll stand on that roll's tally.
    """

    outcome: str
    tallies: tuple[Tally, ...] = ()  # in dice order
    target: int | None = None
    reached: str | None = None  # the highest named difficulty, when there was no target
    reasons: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()

    @property
    def dice(self) -> Faces:
        """Every natural face, dropped ones too, in the order that `resolve` takes them."""
        return tuple(face for tally in self.tallies for face in tally.faces)

    @property
    def lines(self) -> tuple[Line, ...]:
        """The signed terms that sum to `total`."""
        return next((tally.lines for tally in self.tallies if tally.name == MAIN), ())

    @property
    def total(self) -> int | None:
        """None when nothing was rolled."""
        return total_of(self.lines) if self.lines else None
