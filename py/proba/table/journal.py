"""The journal: every entry, oldest first. Entries are only ever added."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from proba.table.entries import Entry


@dataclass(frozen=True)
class Chunk:
    """A reference to older entries, which are read from storage only when needed."""

    id: str
    size: int = field(compare=False)  # in rows
    load: Callable[[str], tuple[Entry, ...]] = field(compare=False)

    def entries(self) -> tuple[Entry, ...]:
        return self.load(self.id)


Journal = tuple[Entry | Chunk, ...]


def count_rows(journal: Iterable[Entry | Chunk]) -> int:
    return sum(item.size if isinstance(item, Chunk) else item.is_row for item in journal)


def newest_first(journal: Journal) -> Iterator[Entry]:
    seen = set()
    for item in reversed(journal):
        for entry in reversed(item.entries()) if isinstance(item, Chunk) else (item,):
            if entry.id not in seen:
                seen.add(entry.id)
                yield entry


def oldest_first(journal: Journal) -> list[Entry]:
    return list(newest_first(journal))[::-1]
