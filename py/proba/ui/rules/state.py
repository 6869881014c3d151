"""Settings as they are being typed on the Rules screen."""

from collections.abc import Mapping
from typing import NamedTuple

from proba.campaign.state import Campaign
from proba.form.draft import Draft
from proba.form.resolved import ResolvedForm, read


class RulesState(NamedTuple):
    drafts: Mapping[str, Draft] = {}  # by game

    def read(self, game: str, campaign: Campaign) -> ResolvedForm:
        return read(game, campaign, self.drafts.get(game, Draft()))

    def with_draft(self, game: str, draft: Draft) -> "RulesState":
        return RulesState({**self.drafts, game: draft})
