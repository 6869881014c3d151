"""A table to roll on: its dice, and a row for each total."""

from typing import NamedTuple

USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)


class Row(NamedTuple):
    low: int
    high: int
    text: str
    line: int  # where it starts in the text, from 1
    is_open: bool = False  # "12+"
    is_open_below: bool = False  # "0 or less"

    @property
    def span(self) -> str:
        return "≤" * self.is_open_below + span_text(self.low, self.high) + "+" * self.is_open


class RollTable(NamedTuple):
    title: str
    formula: str  # what to roll
    rows: tuple[Row, ...]  # lowest first, with no gap
    joined: tuple[int, ...] = ()  # the lines that were taken for more of the row above them
    left_out: tuple[int, ...] = ()  # sentences above the rows, which may say how to roll

    def row(self, total: int) -> str:
        """A total past either end gets the row at that end."""
        return next((row for row in self.rows if total <= row.high), self.rows[-1]).text


def span_text(low: int, high: int) -> str:
    return (str(low) if low == high else f"{low}–{high}").replace("-", "−")
