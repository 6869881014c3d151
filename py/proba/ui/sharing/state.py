"""What is on the Share screen, and what waits to be imported."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from proba.campaign.journal.chunks import Journal, count_rows
from proba.campaign.state import Campaign
from proba.core.character import Character
from proba.storage.backup import Part
from proba.storage.shelf import Label


class Share(NamedTuple):
    kind: Literal["check", "result", "hand_over", "character", "rules"] | None = None
    message: str = ""
    hash: str = ""
    character: str = ""  # the id of one that can also go as a file


class Upload(NamedTuple):
    """The slices of a file that the page has sent so far."""

    slices: tuple[bytes, ...] = ()


class PendingImport(NamedTuple):
    campaign: Campaign | None = None
    answers: Mapping[str, str] = {}  # to its conflicts
    name: str = ""  # its file's
    new_history: Journal = ()
    fitting: Journal | None = None  # the newest of the new rolls, if there is no room for all
    label: Label = Label()  # what the file calls `campaign`
    others: tuple[Part, ...] = ()  # the file's campaigns that are not the one in play
    players: tuple[Character, ...] = ()

    @property
    def history(self) -> Journal:
        """What would be taken in."""
        return self.new_history if self.fitting is None else self.fitting

    @property
    def rows_left_out(self) -> int:
        return count_rows(self.new_history) - count_rows(self.history)


class Imported(NamedTuple):
    """When this tab last imported something."""

    time: int | None = None
