"""What the editor of the GM's own table remembers until a reload."""

from collections.abc import Mapping
from typing import NamedTuple


class TableDraft(NamedTuple):
    typed: str
    is_previewed: bool = False
    failed: str | None = None  # the text whose fault is on screen


class TableEditor(NamedTuple):
    drafts: Mapping[str, TableDraft] = {}  # by game

    def with_draft(self, game: str, draft: TableDraft | None) -> "TableEditor":
        others = {key: draft for key, draft in self.drafts.items() if key != game}
        return self._replace(drafts=others | ({game: draft} if draft else {}))
