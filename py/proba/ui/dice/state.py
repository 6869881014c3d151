"""What the dice tray and the editor of the GM's own table remember until a reload."""

from collections.abc import Mapping
from typing import NamedTuple

from proba.core.dice import Faces


class Tray(NamedTuple):
    typed: str | None = None  # the formula, valid or not; None until the tray is first opened
    is_finished: bool = True  # it was rolled or recalled, so the next die starts another
    table_of: str | None = None  # the game whose own table takes the formula's place
    dice: tuple[int, ...] = ()  # those that `faces` were given for
    faces: Faces = ()
    came_from: str = "roll"

    def with_formula(self, typed: str, *, is_finished: bool = False) -> "Tray":
        return Tray(typed, is_finished, came_from=self.came_from)

    def faces_for(self, dice: tuple[int, ...]) -> Faces:
        return self.faces if dice == self.dice else ()


class TableDraft(NamedTuple):
    typed: str
    is_previewed: bool = False
    failed: str | None = None  # the text whose fault is on screen


class TableEditor(NamedTuple):
    drafts: Mapping[str, TableDraft] = {}  # by game

    def with_draft(self, game: str, draft: TableDraft | None) -> "TableEditor":
        others = {key: one for key, one in self.drafts.items() if key != game}
        return self._replace(drafts=others | ({game: draft} if draft else {}))
