"""What the editor of the GM's own table remembers until a reload."""

from collections.abc import Mapping
from typing import NamedTuple


class TableDraft(NamedTuple):
    typed: str
    is_previewed: bool = False
    failed: str | None = None  # the text whose fault is on screen
    name: str = ""  # for a text that has no title


class TableEditor(NamedTuple):
    drafts: Mapping[tuple[str, str], TableDraft] = {}  # by game and key

    def with_draft(self, game: str, key: str, draft: TableDraft | None) -> "TableEditor":
        others = {place: other for place, other in self.drafts.items() if place != (game, key)}
        return self._replace(drafts=others | ({(game, key): draft} if draft else {}))
