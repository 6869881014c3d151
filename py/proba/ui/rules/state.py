"""Settings as they are being typed on the Rules screen."""

from collections.abc import Mapping
from typing import NamedTuple

from proba.table import Table
from proba.table.draft import Draft
from proba.ui.roll.form.reading import Reading, read


class RulesState(NamedTuple):
    drafts: Mapping[str, Draft] = {}  # by game

    def read(self, game: str, table: Table) -> Reading:
        return read(game, table, self.drafts.get(game, Draft()))

    def with_draft(self, game: str, draft: Draft) -> "RulesState":
        return RulesState({**self.drafts, game: draft})
