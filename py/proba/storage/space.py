"""How full storage is. Its limits keep every backup small enough to be imported."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from proba.campaign.journal.chunks import Chunk, Journal
from proba.storage.backend import PROBE_PREFIX, Backend, StorageError
from proba.storage.chunks import loose_end

MOST_ENTRIES = 50_000
# As a backup would spell them out. With the fullest head, that is still less than a file may be.
MOST_LENGTH = 24_000_000
_LOW_FROM = 0.9


class Usage(NamedTuple):
    entries: int = 0  # those in the bin too
    length: int = 0
    has_unpacked: bool = False

    @classmethod
    def of(cls, chunks: Sequence[Chunk]) -> "Usage":
        lengths = [chunk.length for chunk in chunks]
        return cls(sum(chunk.count for chunk in chunks), sum(lengths), not all(lengths))

    def with_loose(self, journal: Journal) -> "Usage":
        return self._replace(entries=self.entries + len(loose_end(journal)))

    @property
    def share(self) -> float:
        return max(self.entries / MOST_ENTRIES, self.length / MOST_LENGTH)

    @property
    def is_over(self) -> bool:
        return self.share > 1

    @property
    def is_low(self) -> bool:
        return self.share > _LOW_FROM


def free_room(backend: Backend) -> int:
    """The characters that the browser would still take. Only trying can tell."""
    taken = []
    for size in (2**power for power in range(22, 6, -1)):
        with suppress(StorageError):
            backend.set(f"{PROBE_PREFIX}{size}", "x" * size)
            taken.append(size)
    with suppress(StorageError):
        for name in backend.names(PROBE_PREFIX):
            backend.remove(PROBE_PREFIX + name)
    return sum(taken)
