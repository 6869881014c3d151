"""Which rows the History and Statistics screens show."""

from typing import NamedTuple

PAGE_SIZE = 50


class HistoryState(NamedTuple):
    character: str = ""  # empty for everyone's
    rows: int = PAGE_SIZE
    sought: str = ""  # the words that are searched for

    def first_page(self) -> "HistoryState":
        return HistoryState(self.character)

    def one_more_page(self) -> "HistoryState":
        return self._replace(rows=self.rows + PAGE_SIZE)
