"""What is on in a game's scene."""

from typing import Any

from proba import registry
from proba.campaign.state import Campaign


def scene_of(campaign: Campaign, game: str) -> list[tuple[str, Any]]:
    """The scene's fields and their values, where those are not a first visit's."""
    fields, scene = registry.game(game).form.fields, campaign.scenes.get(game, {})
    return [(key, scene[key]) for key in fields if key in scene and fields[key].lasts == "scene"]


def own_conditions(campaign: Campaign, game: str) -> list[str]:
    """Those of a player with no character."""
    return [
        name
        for name in registry.game(game).sheet.conditions
        if name in campaign.scenes.get(game, {})
    ]
