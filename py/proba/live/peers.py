"""The latest snapshot from each other phone, and which of them are connected."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from proba.live.snapshot import MOST_PHONES, Snapshot
from proba.live.wire import Beat, Message

# A phone is connected until this many of this one's heartbeats have passed with none of its own.
BEATS_MISSED = 2


class Peer(NamedTuple):
    snapshot: Snapshot
    seen: Mapping[str, int] = {}  # by entry: when it was made, by this phone's clock
    has_gap: bool = False  # some of its entries came and went unseen

    def followed_by(self, snapshot: Snapshot, now: int) -> "Peer":
        """Clocks disagree, so the newest entry counts as made now, and the rest so long before.

        What a phone had before it was first heard may be from last week, and keeps its own time.
        """
        is_first = self.snapshot is NOTHING or self.snapshot.summary.wants_seat
        known, latest = self.seen, max(self.seen.values(), default=0)
        new = [entry for entry in snapshot.entries if entry.id not in known]
        seen = {entry.id: known[entry.id] for entry in snapshot.entries if entry.id in known}
        time = max(now, latest)
        newest = min(now, new[0].time) if new and is_first else now
        for sent in new:
            seen[sent.id] = time = max(min(time, newest - (new[0].time - sent.time)), latest)
        before = snapshot.summary.before
        is_gap = before not in {"", self.snapshot.summary.before, *known}
        return Peer(snapshot, seen, self.has_gap or (is_gap and not is_first))


# What is known of a phone before it is first heard. Nothing from before then counts as missed.
NOTHING = Snapshot()


class _Sign(NamedTuple):
    number: int
    serial: int
    heard_at: int  # in this phone's heartbeats


class Presence:
    """Counted in heartbeats, so that it needs no clock."""

    def __init__(self) -> None:
        self.count = self._beats_sent = 0
        self.listening_since: int | None = None
        self._signs: dict[str, _Sign] = {}
        self._claimed: dict[str, int] = {}  # the number in each phone's last heartbeat

    def is_here(self, phone: str) -> bool:
        return phone in self._signs and self.count - self._signs[phone].heard_at <= BEATS_MISSED

    def is_gone(self, phone: str) -> bool:
        """Not here, although this phone has listened for long enough to have heard it."""
        since = self.count if self.listening_since is None else self.listening_since
        return self.count - since > BEATS_MISSED and not self.is_here(phone)

    def note(self, message: Message, beat: Beat | None, held: int) -> bool:
        """False if it is a repeat, or older than the last or than the snapshot numbered `held`."""
        phone, sign = message.phone, _Sign(message.number, beat.serial if beat else -1, self.count)
        if beat and (phone in self._claimed or len(self._claimed) < 2 * MOST_PHONES):
            self._claimed[phone] = message.number
        if sign.number < held or (phone in self._signs and sign[:2] <= self._signs[phone][:2]):
            return False
        self._signs[phone] = sign
        return True

    def next_beat(self) -> int:
        self._beats_sent += 1
        return self._beats_sent

    def lose_everyone(self) -> None:
        self.count += BEATS_MISSED + 1
        self.listening_since = None

    def lacking(self, held: Mapping[str, int]) -> dict[str, int]:
        """Those that have a later snapshot, or that have lost count and so are not being heard."""
        claimed, self._claimed = self._claimed, {}
        return {
            phone: held.get(phone, 0)
            for phone, number in claimed.items()
            if number > held.get(phone, 0) or not self.is_here(phone)
        }

    def keep_only(self, phones: Iterable[str]) -> None:
        """Of the others, as many stay as may be waiting for a seat."""
        wanted = set(phones)
        for phone in [sign for sign in self._signs if sign not in wanted][:-MOST_PHONES]:
            del self._signs[phone]
