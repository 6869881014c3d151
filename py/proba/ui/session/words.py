"""What is still on, in the player's language."""

from collections.abc import Iterator

from proba.campaign.sessions.scene import scene_of
from proba.campaign.state import Campaign
from proba.markup import Translator, number


def scene_words(text: Translator, campaign: Campaign) -> Iterator[str]:
    for game in campaign.scenes:
        words = text.within(game)
        for key, value in scene_of(campaign, game):
            label = words(f"field.{key}")
            if value is None:
                yield text("session.secret", field=label)
            elif isinstance(value, bool):
                yield label
            elif isinstance(value, str):
                yield words(f"line.{value}")
            else:
                yield f"{label} {number(value)}"


def condition_words(text: Translator, game: str, name: str) -> str:
    return text.within(game)(f"line.{name}")
