"""The players' latest sheets, which the GM's phone keeps for one who has lost theirs."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from proba.core.character import Character
from proba.core.errors import InvalidCheck
from proba.core.fields import Time
from proba.storage.backend import SHEET_PREFIX, Backend, StorageError
from proba.storage.characters import decode_character
from proba.storage.document import read_stored, write_document
from proba.storage.node import Node
from proba.storage.records import decode, encode

MOST_KEPT = 60


class KeptSheet(NamedTuple):
    time: Time
    sheet: Character


class KeptSheets:
    """Each has a key of its own, so that a player's change does not rewrite the GM's head."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._kept: dict[str, KeptSheet] = {}
        with suppress(StorageError):
            for name in backend.names(SHEET_PREFIX):
                with suppress(InvalidCheck):
                    kept, _ = read_stored(backend.get(SHEET_PREFIX + name) or "", _decode)
                    self._kept[name] = kept

    @property
    def sheets(self) -> tuple[Character, ...]:
        """The last to change comes first."""
        return tuple(kept.sheet for kept in sorted(self._kept.values(), key=lambda k: -k.time))

    def find(self, character: str) -> Character | None:
        return self._kept[character].sheet if character in self._kept else None

    def fill(self, sheets: Iterable[Character], now: int) -> None:
        """From a file. One that is kept here already may be newer, and stays."""
        for sheet in (sheet for sheet in sheets if not self.find(sheet.id)):
            self.keep(sheet, now)

    def keep(self, shown: Character, now: int) -> None:
        sheet = shown._replace(is_remote=False)
        if self.find(sheet.id) == sheet:
            return
        self._kept[sheet.id] = kept = KeptSheet(now, sheet)
        with suppress(StorageError):
            for oldest in self.sheets[MOST_KEPT:]:
                del self._kept[oldest.id]
                self._backend.remove(SHEET_PREFIX + oldest.id)
            self._backend.set(SHEET_PREFIX + sheet.id, write_document(encode(kept)))


def _decode(node: Node) -> KeptSheet:
    return decode(KeptSheet, node, "version", sheet=decode_character)
