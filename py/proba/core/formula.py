"""Dice formulas: a sum of dice and whole numbers, such as `1d8+2d4−1`."""

import re
from itertools import islice
from typing import NamedTuple

from proba.core.dice import Faces
from proba.core.errors import InvalidCheck
from proba.core.numbers import plain_signs
from proba.core.result import MAIN, OPEN, Line, Result, Tally, nonzero

LONGEST = 100
MOST_DICE = 100
FEWEST_SIDES, MOST_SIDES = 2, 1000

# The die's letter is d, k (Hungarian) or t (Norwegian).
_TERM = re.compile(
    r"\s*([+-]?)\s*(?:([0-9]*)\s*[dkt](?![a-z])\s*([0-9]*)|([0-9]+))\s*", re.IGNORECASE
)


class Term(NamedTuple):
    """Dice of one kind."""

    number: int
    sides: int
    sign: int = 1


class Formula(NamedTuple):
    terms: tuple[Term, ...]
    fixed: int = 0

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die, from left to right."""
        return tuple(term.sides for term in self.terms for _ in range(term.number))

    @property
    def takes_total(self) -> bool:
        """Whether the sum of the faces is all that it needs of them."""
        return len(self.dice) > 1 and all(term.sign > 0 for term in self.terms)

    @property
    def reach(self) -> tuple[int, int]:
        """The lowest total and the highest."""
        ends = [
            sorted((sign * number, sign * number * sides)) for number, sides, sign in self.terms
        ]
        least, most = (self.fixed + sum(end[at] for end in ends) for at in (0, 1))
        return least, most

    def written(self, letter: str = "d") -> str:
        """As `read_formula` reads it back, such as "2d6+1"."""
        parts = [f"{sign * number:+}{letter}{sides}" for number, sides, sign in self.terms]
        fixed = f"{self.fixed:+}" if self.fixed or not parts else ""
        return "".join([*parts, fixed]).removeprefix("+")

    def with_die(self, sides: int) -> "Formula":
        """One more die, which joins those of its kind."""
        terms = list(self.terms)
        for at, term in enumerate(terms):
            if (term.sides, term.sign) == (sides, 1):
                terms[at] = term._replace(number=term.number + 1)
                return self._replace(terms=tuple(terms))
        return self._replace(terms=(*terms, Term(1, sides)))

    def result(self, thrown: Faces | int) -> Result:
        """A tally for each term, and then the sum. `thrown` is the faces, or their sum."""
        tallies = () if isinstance(thrown, int) else self._tallies(thrown)
        rolled = thrown if isinstance(thrown, int) else sum(tally.total for tally in tallies)
        lines = (Line("dice", rolled), *nonzero(fixed=self.fixed))
        return Result(OPEN, (*tallies, Tally(MAIN, lines)))

    def _tallies(self, faces: Faces) -> tuple[Tally, ...]:
        rest = iter(faces)
        dealt = [(term, tuple(islice(rest, term.number))) for term in self.terms]
        return tuple(
            Tally("term", (Line("dice", term.sign * sum(own)),), term.sides, own)
            for term, own in dealt
        )


def read_formula(text: object, field: str = "formula") -> Formula:
    """Raises InvalidCheck, whose `problem` names the cause."""
    if not isinstance(text, str) or len(text) > LONGEST:
        message = f"must be text of at most {LONGEST} characters"
        raise InvalidCheck(field, "text", message, {"limit": LONGEST})
    plain = plain_signs(text).strip()
    if not plain:
        raise InvalidCheck(field, "empty", "cannot be empty")
    terms, fixed, at = [], 0, 0
    while at < len(plain):
        match = _TERM.match(plain, at)
        if not match:
            raise _unreadable(field, plain[at:])
        part, sign = match[0].strip(), -1 if match[1] == "-" else 1
        if at and not match[1]:
            message = f"needs + or - before {part!r}"
            raise InvalidCheck(field, "formula_sign", message, {"part": part})
        if match[4]:
            fixed += sign * int(match[4])
        else:
            terms.append(_term(field, part.lstrip("+- "), match[2], match[3], sign))
        at = match.end()
    if (count := sum(term.number for term in terms)) > MOST_DICE:
        message = f"has {count} dice, and may have {MOST_DICE}"
        raise InvalidCheck(field, "formula_dice", message, {"dice": count, "limit": MOST_DICE})
    return Formula(tuple(terms), fixed)


def _unreadable(field: str, rest: str) -> InvalidCheck:
    if part := rest.lstrip("+-").strip() if rest[1:].strip()[:1] not in ("+", "-") else rest:
        message = f"cannot be read from {part!r} on"
        return InvalidCheck(field, "formula_part", message, {"part": part})
    return InvalidCheck(field, "formula_end", "ends with a sign")


def _term(field: str, part: str, count: str, sides: str, sign: int) -> Term:
    if not (sides and FEWEST_SIDES <= int(sides) <= MOST_SIDES):
        message = f"has {part!r}, but a die has {FEWEST_SIDES} to {MOST_SIDES} sides"
        details: dict[str, int | str] = {"part": part, "low": FEWEST_SIDES, "high": MOST_SIDES}
        raise InvalidCheck(field, "formula_sides", message, details)
    if count and not int(count):
        raise InvalidCheck(field, "formula_count", f"has no dice in {part!r}", {"part": part})
    return Term(int(count or 1), int(sides), sign)
