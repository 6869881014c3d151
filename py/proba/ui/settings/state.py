"""What the player has done about a lack of space, in this tab."""

from typing import NamedTuple


class SpaceState(NamedTuple):
    has_exported: bool = False
    is_dismissed: bool = False
