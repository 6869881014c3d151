"""Other phones' verdicts on this phone's rolls. They outlast the table."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from proba.core.errors import InvalidCheck
from proba.storage.backend import REPLIES_KEY, Backend, StorageError
from proba.storage.document import read_stored, write_document
from proba.storage.entries import read_check, read_game, read_result
from proba.storage.node import Node
from proba.storage.records import decode, encode
from proba.table.remote import Reply

_MOST_KEPT = 300


@dataclass(frozen=True)
class KeptReplies:
    """By the id of the entry that asked. Each is decoded only when it is wanted."""

    text: str = ""
    _decoded: dict[str, Reply | None] = field(default_factory=dict, compare=False)

    @cached_property
    def _stored(self) -> Mapping[str, Any]:
        with suppress(InvalidCheck, StorageError):
            return read_stored(self.text, lambda node: node["replies"].expect(dict))[0]
        return {}

    def get(self, entry_id: str) -> Reply | None:
        if entry_id in self._stored and entry_id not in self._decoded:
            self._decoded[entry_id] = _decode(Node(self._stored[entry_id]))
        return self._decoded.get(entry_id)

    def adding(self, replies: Mapping[str, Reply]) -> "KeptReplies":
        new = {
            key: encode(one) | ({"game": one.check.game} if one.check else {})
            for key, one in replies.items()
        }
        latest = dict(list({**self._stored, **new}.items())[-_MOST_KEPT:])
        known = {key: one for key, one in {**self._decoded, **replies}.items() if key in latest}
        return KeptReplies(write_document({"replies": latest}), known)


def _decode(node: Node) -> Reply | None:
    try:
        return decode(
            Reply,
            node,
            "game",
            check=lambda check: read_check(check, read_game(node["game"])),
            result=lambda result: read_result(result, read_game(node["game"]).outcomes),
        )
    except InvalidCheck:
        return None


def load_replies(backend: Backend) -> KeptReplies:
    with suppress(StorageError):
        return KeptReplies(backend.get(REPLIES_KEY) or "")
    return KeptReplies()


def save_replies(backend: Backend, replies: KeptReplies) -> None:
    """A failed write is not reported here, as the Store reports the same trouble."""
    with suppress(StorageError):
        backend.set(REPLIES_KEY, replies.text)
