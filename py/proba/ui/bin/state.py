"""What the player has been told that emptying the bin will delete."""

from typing import NamedTuple


class Emptying(NamedTuple):
    ids: tuple[str, ...] = ()  # none until they ask to empty it
