"""Keeps a copy of any stored text that could not be read whole."""

from contextlib import suppress
from zlib import crc32

from proba.storage.backend import DAMAGED_PREFIX, Backend, StorageError


class DamagedCopies:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._copied: list[str] = []
        # No copy fits, so these stay under their own keys: the key and the text, by name.
        self._in_place: dict[str, tuple[str, str]] = {}
        self._given_up: set[str] = set()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(sorted({*self._copied, *self._in_place}))

    def refresh(self) -> None:
        self._copied = self._backend.names(DAMAGED_PREFIX)

    def keep(self, key: str, text: str) -> None:
        name = f"{crc32(ascii((key, text)).encode()):08x}"
        if not any(known.startswith(name) for known in (*self._copied, *self._given_up)):
            self._in_place[name] = (key, text)
            self._copy()

    def may_overwrite(self, key: str) -> bool:
        """Whether the key may be written over or removed."""
        self._copy()
        return all(held != key for held, _ in self._in_place.values())

    def original(self, name: str) -> str:
        if name in self._in_place:
            return self._in_place[name][1]
        return self._backend.get(DAMAGED_PREFIX + name) or ""

    def delete_all(self) -> None:
        self._given_up.update(self.names)
        self._in_place.clear()
        while self._copied:
            self._backend.remove(DAMAGED_PREFIX + self._copied.pop())

    def _copy(self) -> None:
        for name, (_, text) in list(self._in_place.items()):
            with suppress(StorageError):
                self._backend.set(DAMAGED_PREFIX + name, text)
                self._copied.append(name)
                del self._in_place[name]
