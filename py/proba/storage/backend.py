"""What storage needs from the browser, and the keys that Próba uses there."""

from collections.abc import Mapping
from typing import Literal, Protocol

HEAD_KEY = "proba:head"
FORM_KEY = "proba:form"
ORIGIN_KEY = "proba:origin"
SHELF_KEY = "proba:campaigns"
SHEET_PREFIX = "proba:sheet:"
CAMPAIGN_PREFIX = "proba:in:"
CHUNK_PREFIX = "proba:chunk:"
DAMAGED_PREFIX = "proba:damaged:"
LIVE_KEY = "proba:live"
REPLIES_KEY = "proba:replies"  # format 3's, read once and removed
PEER_PREFIX = "proba:live:"
PROBE_PREFIX = "proba:probe:"

# Of the 2.6 million characters that the least generous browsers hold.
LOW_ON_SPACE = 2_100_000

Trouble = Literal["blocked", "full", "newer"]


class StorageError(Exception):
    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble)
        self.trouble = trouble


class Backend(Protocol):
    """Strings by key, atomic for one key at a time. Any call may raise StorageError."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str) -> None: ...

    def remove(self, key: str) -> None: ...

    def names(self, prefix: str) -> list[str]:
        """What follows the prefix in each key that has it."""


class Memory:
    """A backend that lasts as long as the page."""

    def __init__(self, data: Mapping[str, str] | None = None) -> None:
        self.data = dict(data or {})

    def get(self, key: str) -> str | None:
        return self.data.get(key)

    def set(self, key: str, text: str) -> None:
        self.data[key] = text

    def remove(self, key: str) -> None:
        self.data.pop(key, None)

    def names(self, prefix: str) -> list[str]:
        return [key.removeprefix(prefix) for key in self.data if key.startswith(prefix)]
