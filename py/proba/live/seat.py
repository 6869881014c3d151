"""This phone's place at a table, and what it has heard there, as they are stored.

They have keys of their own, so that no backup holds them, and no roll waits for their writing.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple, TypeVar
from zlib import crc32

from proba.core.errors import InvalidCheck
from proba.core.fields import Time
from proba.live.invitation import KEY, PHONE_ID, Invitation
from proba.live.snapshot import Key
from proba.live.wire import Count
from proba.storage.backend import LIVE_KEY, PEER_PREFIX, Backend, StorageError
from proba.storage.document import read_stored, write_document
from proba.storage.node import Node
from proba.storage.records import Reader, decode, encode

T = TypeVar("T")


class Bookmark(NamedTuple):
    """Where the search for open requests goes on, so that a start need not read the old chunks."""

    chunks: Count = 0  # how many have been searched
    checksum: Count = 0  # of their ids
    session: Time = 0  # when the latest one had begun
    open: tuple[str, ...] = ()  # the first entries of the actions that had an open request


class Keys(NamedTuple):
    """The page makes and uses them. Only `signing` and `opening` are private."""

    phone: str  # its id, which is the hash of `verifying`
    verifying: Key
    signing: Key
    sealing: Key
    opening: Key


class Seat(NamedTuple):
    host: str
    key: str
    epoch: Count = 0
    keys: Keys = Keys("", "", "", "", "")
    number: Count = 0  # of its latest snapshot
    shown: tuple[str, ...] = ()  # the characters that it shows, besides the one being played
    owned: tuple[str, ...] = ()  # those that the GM's phone has last said are played here
    released: tuple[str, ...] = ()  # those that have moved to another phone
    passed: tuple[str, ...] = ()  # the offers and notes that have been taken or dismissed
    # By phone: the newest of its entries that is in this one's journal.
    written: Mapping[str, str] = {}
    # By id, with their games: requests whose asker may not know that the answer has changed.
    unheard: Mapping[str, str] = {}
    bookmark: Bookmark = Bookmark()
    # The rest is the host's.
    is_secret: bool = False
    seats: tuple[str, ...] = ()
    freed: tuple[str, ...] = ()  # so that an old snapshot, played again, takes no seat
    owners: Mapping[str, str] = {}
    returning: Mapping[str, str] = {}  # by phone: the character that it is being given back

    @property
    def phone(self) -> str:
        return self.keys.phone

    @property
    def is_whole(self) -> bool:
        ids = PHONE_ID.fullmatch(self.host) and PHONE_ID.fullmatch(self.phone)
        return bool(ids and KEY.fullmatch(self.key) and all(self.keys))

    @property
    def is_host(self) -> bool:
        return self.phone == self.host

    @property
    def mark(self) -> str:
        """The audience of its public entries. It gets into backups, so it is no id and no key."""
        return f"{crc32(self.host.encode()):08x}"

    @property
    def invitation(self) -> Invitation:
        return Invitation(self.host, self.key, self.epoch)


class Kept(NamedTuple):
    """Another phone's latest snapshot, so that a reload needs no relay to show it."""

    mark: str
    message: str
    seen: Mapping[str, Time] = {}  # by entry: when it was made, by this phone's clock
    has_gap: bool = False


class SeatStore:
    """A failed write is not reported here, as the Store reports the same trouble."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._text: str | None = None
        self._seat: Seat | None = None

    def load(self) -> Seat | None:
        """As another tab has left it, or else as this one last saved it."""
        with suppress(StorageError):
            if (text := self.backend.get(LIVE_KEY)) != self._text:
                seat = _read(Seat, text)
                self._text, self._seat = text, seat if seat and seat.is_whole else None
        return self._seat

    @property
    def is_unusable(self) -> bool:
        """A seat is stored, but is damaged or has no keys to sign with."""
        return bool(self._text and not self._seat)

    def save(self, seat: Seat) -> None:
        self._seat = seat
        with suppress(StorageError):
            self.backend.set(LIVE_KEY, text := write_document(encode(seat)))
            self._text = text

    def clear(self) -> None:
        self._seat = None
        with suppress(StorageError):
            for phone in self.backend.names(PEER_PREFIX):
                self.forget(phone)
            self.backend.remove(LIVE_KEY)
            self._text = None

    def keep(self, phone: str, kept: Kept) -> None:
        with suppress(StorageError):
            self.backend.set(PEER_PREFIX + phone, write_document(kept._asdict()))

    def forget(self, phone: str) -> None:
        with suppress(StorageError):
            self.backend.remove(PEER_PREFIX + phone)

    def kept(self, mark: str) -> Iterator[Kept]:
        with suppress(StorageError):
            for phone in self.backend.names(PEER_PREFIX):
                text = self.backend.get(PEER_PREFIX + phone)
                found = _read(Kept, text, message=lambda node: node.expect(str))
                if found and found.mark == mark:
                    yield found


def _read(record: type[T], text: str | None, **readers: Reader) -> T | None:
    def read(node: Node) -> T:
        return decode(record, node, "version", **readers)

    try:
        return read_stored(text, read)[0] if text else None
    except InvalidCheck:
        return None
