"""The command that changes a game's settings."""

from proba.campaign.state import Campaign


def change_setting(campaign: Campaign, game: str, name: str, value: object) -> Campaign:
    """None takes the setting back to its default."""
    changed = {**campaign.settings.get(game, {}), name: value}
    settings = {**campaign.settings, game: {key: v for key, v in changed.items() if v is not None}}
    return campaign._replace(settings={key: values for key, values in settings.items() if values})
