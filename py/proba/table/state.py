"""The table's state: its rule settings and its journal of rolls."""

from collections.abc import Mapping
from typing import NamedTuple

from proba.core.check import Check
from proba.core.result import Result


class Entry(NamedTuple):
    """A roll as it fell. It is never judged again, so later settings cannot change it."""

    id: str
    time: int  # milliseconds since 1970, UTC
    check: Check
    result: Result


class Chunk(NamedTuple):
    """Stands in the journal for a run of older entries that are stored apart."""

    id: str
    size: int


# Oldest first.
Journal = tuple[Entry | Chunk, ...]


class Table(NamedTuple):
    settings: Mapping[str, Mapping[str, object]] = {}  # by game, then by field
    journal: Journal = ()
    cleared: Journal = ()  # what the last clear took, kept for its undo


def count_entries(journal: Journal) -> int:
    return sum(item.size if isinstance(item, Chunk) else 1 for item in journal)
