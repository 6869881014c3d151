"""What the player has done about backups and a lack of space, in this tab."""

from collections.abc import Set
from typing import NamedTuple


class SentBackup(NamedTuple):
    """A backup that has left the page. Only the player can tell whether it became a file."""

    name: str = ""
    time: int = 0
    ids: Set[str] = frozenset()  # of its entries
    lack: str = ""  # what it is missing, in words
    counts: bool = False  # it is as whole as a backup of this phone can be


class SpaceState(NamedTuple):
    backed_up: Set[str] = frozenset()  # the entries in a file that the player has confirmed
    is_dismissed: bool = False
    asks_about_damaged: bool = False
