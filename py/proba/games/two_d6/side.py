"""One side's roll of two dice: its sum, and whether it is a fumble or exceptional."""

from collections.abc import Callable
from typing import NamedTuple

from proba.core.dice import Faces
from proba.core.result import Line, nonzero, total_of


class Score(NamedTuple):
    """All that matters of a roll when the outcome is decided."""

    total: int
    special: str | None = None  # "fumble" or "exceptional"


class Side(NamedTuple):
    levels: tuple[Line, ...]
    modifiers: tuple[Line, ...] = ()
    declared_luck: int = 0
    untrained: bool = False
    luck_on_each_die: bool = False
    untrained_fumble_by_sum: bool = False

    @property
    def penalised(self) -> bool:
        return self.untrained and not self.declared_luck

    @property
    def luck(self) -> int:
        """The points that reach the dice: the first only lifts the untrained penalty."""
        return max(self.declared_luck - self.untrained, 0)

    def lines(self, faces: Faces) -> tuple[Line, ...]:
        on_dice = nonzero(
            untrained=-len(faces) if self.penalised else 0,
            luck=self.luck * (len(faces) if self.luck_on_each_die else 1),
        )
        return (Line("dice", sum(faces)), *on_dice, *self.levels, *self.modifiers)

    def fumbles(self, faces: Faces) -> bool:
        if not self.penalised:
            return not self.luck and faces == (1, 1)
        reduced = [face - 1 for face in faces]
        return sum(reduced) <= 2 if self.untrained_fumble_by_sum else max(reduced) <= 1

    def excels(self, faces: Faces) -> bool:
        if self.penalised:
            return False
        if self.luck_on_each_die:
            return min(faces) + self.luck >= 6
        return sum(faces) + self.luck >= 12

    def special(self, faces: Faces) -> str | None:
        if self.fumbles(faces):
            return "fumble"
        return "exceptional" if self.excels(faces) else None

    def scorer(self) -> Callable[[Faces], Score]:
        """Return the function from faces to Score. It adds up the rest once, for the odds."""
        rest = total_of(self.lines((0, 0)))
        return lambda faces: Score(sum(faces) + rest, self.special(faces))
