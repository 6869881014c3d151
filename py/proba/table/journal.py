"""The journal: every entry, oldest first. Entries are only ever added."""

from collections.abc import Callable, Iterable, Iterator

from proba.table.entries import Entry


class Chunk:
    """A reference to older entries, which are read from storage only when needed."""

    def __init__(self, chunk_id: str, size: int, load: Callable[[str], tuple[Entry, ...]]) -> None:
        self.id = chunk_id
        self.size = size  # in rows
        self._load = load

    def entries(self) -> tuple[Entry, ...]:
        return self._load(self.id)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chunk) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)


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
