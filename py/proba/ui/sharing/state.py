"""What is on the Share screen, and what waits to be imported."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from proba.table import Table


class Share(NamedTuple):
    kind: Literal["check", "result", "hand_over", "character", "rules"] | None = None
    message: str = ""
    hash: str = ""
    character: str = ""  # the id of one that can also go as a file


class PendingImport(NamedTuple):
    table: Table | None = None
    answers: Mapping[str, str] = {}  # to its conflicts
