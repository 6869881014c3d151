"""What the player has chosen on the Rest and New session screens. It lasts until a reload."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

# The subject of the Rest screen's address when it is opened from New session.
FROM_SESSION = "~session"

# "own" is a condition of a player with no character.
Topic = Literal["condition", "own", "fight", "torch"]


class Ticks(NamedTuple):
    """Those that the player has set or cleared."""

    given: Mapping[tuple[str, str], bool] = {}  # by a character's or copy's id, and a pool's key


class Answers(NamedTuple):
    """What is to end: its topic, whose or which game's it is, and a condition's name."""

    ending: frozenset[tuple[Topic, str, str]] = frozenset()

    def about(self, topic: Topic) -> list[tuple[str, str]]:
        return sorted((whose, name) for its_topic, whose, name in self.ending if its_topic == topic)
