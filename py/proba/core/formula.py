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
    r"""\s* (?P<sign>[+-]|\+\s*-|) \s*
    (?: (?P<count>[0-9]*) \s* [dkt](?![a-z]) \s* (?P<sides>%|[0-9]*)
        (?: \s* (?: [x×*] \s* (?P<times>[1-9][0-9]{0,3}) | / \s* (?P<over>[1-9][0-9]{0,3}) )
            (?![0-9]|\s*[dkt]\s*[0-9%]) )?
      | (?P<fixed>[0-9]+)
    ) \s*""",
    re.IGNORECASE | re.VERBOSE,
)
_LABEL = re.compile(r"\[(?:[^\W\d_][^\[\]]*)\]\s*|(?<=\s)\(?[^\W\d_]{2,}(?: [^\W\d_]+)*\)?$")
# Other dice rollers have these after a formula, and passing one over would give a wrong roll.
_OPERATIONS = re.compile(
    r"\b(?:[kdr][hlor]?[0-9]*|adv\w*|dis\w*|drop|keep|explod\w*|reroll|half|halved|doubled?|twice"
    r"|min|max|plus\w*|minus\w*|mínusz|times|fele|dupla|halv\w*|dobbel\w*)\b",
    re.IGNORECASE,
)
TENS_AND_ONES = "66"


class Term(NamedTuple):
    """Dice of one kind."""

    number: int
    sides: int
    sign: int = 1
    times: int = 1
    over: int = 1  # rounded down
    is_paired: bool = False  # d66: each is two dice, for the tens and the ones

    @property
    def thrown(self) -> int:
        """How many dice."""
        return self.number * (1 + self.is_paired)

    @property
    def is_plain(self) -> bool:
        return self == Term(self.number, self.sides)

    def total(self, faces: Faces) -> int:
        rolled = 10 * sum(faces[::2]) + sum(faces[1::2]) if self.is_paired else sum(faces)
        return self.sign * (rolled * self.times // self.over)

    def written(self, letter: str) -> str:
        sides = TENS_AND_ONES if self.is_paired else written_sides(self.sides)
        scale = f"×{self.times}" * (self.times > 1) + f"/{self.over}" * (self.over > 1)
        return f"{self.sign * self.number:+}{letter}{sides}{scale}"


def written_sides(sides: int) -> str:
    """A die that really has 66 sides is d066."""
    return "0" * (str(sides) == TENS_AND_ONES) + str(sides)


class Formula(NamedTuple):
    terms: tuple[Term, ...]
    fixed: int = 0

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die, from left to right."""
        return tuple(term.sides for term in self.terms for _ in range(term.thrown))

    @property
    def takes_total(self) -> bool:
        """Whether the sum of the faces is all that it needs of them."""
        return len(self.dice) > 1 and all(term.is_plain for term in self.terms)

    @property
    def reach(self) -> tuple[int, int]:
        """The lowest total and the highest."""
        ends = [
            sorted(term.total((face,) * term.thrown) for face in (1, term.sides))
            for term in self.terms
        ]
        least, most = (self.fixed + sum(end[at] for end in ends) for at in (0, 1))
        return least, most

    def written(self, letter: str = "d") -> str:
        """As `read_formula` reads it back, such as "2d6+1"."""
        parts = [term.written(letter) for term in self.terms]
        fixed = f"{self.fixed:+}" if self.fixed or not parts else ""
        return "".join([*parts, fixed]).removeprefix("+")

    def with_die(self, sides: int) -> "Formula":
        """One more die, which joins those of its kind."""
        terms = list(self.terms)
        for at, term in enumerate(terms):
            if term.is_plain and term.sides == sides:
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
        dealt = [(term, tuple(islice(rest, term.thrown))) for term in self.terms]
        return tuple(
            Tally("term", (Line("dice", term.total(own)),), term.sides, own) for term, own in dealt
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
        part, sign = match[0].strip(), -1 if "-" in match["sign"] else 1
        if at and not match["sign"]:
            message = f"needs + or - before {part!r}"
            raise InvalidCheck(field, "formula_sign", message, {"part": part})
        if match["fixed"]:
            fixed += sign * int(match["fixed"])
        else:
            terms.append(_term(field, part.lstrip("+- "), match, sign))
        at = match.end()
        if terms and (label := _LABEL.match(plain, at)) and not _OPERATIONS.search(label[0]):
            at = label.end()
    if (count := sum(term.thrown for term in terms)) > MOST_DICE:
        message = f"has {count} dice, and may have {MOST_DICE}"
        raise InvalidCheck(field, "formula_dice", message, {"dice": count, "limit": MOST_DICE})
    return Formula(tuple(terms), fixed)


def _unreadable(field: str, rest: str) -> InvalidCheck:
    if part := rest.lstrip("+-").strip() if rest[1:].strip()[:1] not in ("+", "-") else rest:
        message = f"cannot be read from {part!r} on"
        return InvalidCheck(field, "formula_part", message, {"part": part})
    return InvalidCheck(field, "formula_end", "ends with a sign")


def _term(field: str, part: str, match: re.Match[str], sign: int) -> Term:
    count, sides = match["count"], match["sides"].replace("%", "100")
    if not (sides and FEWEST_SIDES <= int(sides) <= MOST_SIDES):
        message = f"has {part!r}, but a die has {FEWEST_SIDES} to {MOST_SIDES} sides"
        details: dict[str, int | str] = {"part": part, "low": FEWEST_SIDES, "high": MOST_SIDES}
        raise InvalidCheck(field, "formula_sides", message, details)
    if count and not int(count):
        raise InvalidCheck(field, "formula_count", f"has no dice in {part!r}", {"part": part})
    times, over = int(match["times"] or 1), int(match["over"] or 1)
    is_paired = sides == TENS_AND_ONES
    return Term(int(count or 1), 6 if is_paired else int(sides), sign, times, over, is_paired)
