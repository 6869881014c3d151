"""One phone at a table: it takes in messages, and says which to send.

Loss, repeats and reordering do no harm, since only each phone's highest number counts.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Literal, NamedTuple

from proba.campaign.journal.entries import Answer
from proba.live import owners, wire
from proba.live.fitting import fitted
from proba.live.invitation import KEY, new_secret
from proba.live.peers import NOTHING, Peer, Presence
from proba.live.seat import Kept, Seat, SeatStore
from proba.live.snapshot import MOST_PHONES, Hosting, PhoneStatus, Snapshot
from proba.live.wire import BEAT, MOVED, SECRET, SNAPSHOT, Beat, Message

Standing = Literal["seated", "waiting", "full", "removed", "ended"]

_MOST_FREED = 24
_MOST_WAITING = 2 * MOST_PHONES
# Of each phone's snapshots that arrive together, only so many are unpacked.
_MOST_TRIED = 2
# So that no other phone can use up this one's numbers by saying that it has a higher one.
_LONGEST_LEAP = 1_000_000
_BEATS_BETWEEN_SECRETS = 6


class Heard(NamedTuple):
    phone: str  # as its topic says
    text: str
    is_retained: bool = False  # so its author may be long gone


class Outgoing(NamedTuple):
    text: str
    retain: bool = False
    to: str = ""  # a phone, if it is for that one alone
    sealing: str = ""  # that phone's key


class Member:
    def __init__(self, store: SeatStore, seat: Seat) -> None:
        self.seat = seat
        self.peers: Mapping[str, Peer] = {}  # those that have a seat, and the host
        self.presence = Presence()
        self.is_outdated = False
        self.farewells: dict[str, Snapshot] = {}  # whose replies have yet to be read
        self._is_shut_out = False
        self.leads = False  # this tab is the one that publishes
        self._store = store
        self._messages: dict[str, Message] = {}  # those behind `peers`
        self._waiting: dict[str, Message] = {}  # from phones with no seat
        self._number = 0  # the highest that this phone is known to have used
        self._sent: Message | None = None
        self._is_wanted = self._owes_beat = False
        for kept in store.kept(seat.mark):
            message = wire.read_message(kept.message)
            if message and (snapshot := wire.read_snapshot(message.body)):
                seen = {entry.id: kept.seen.get(entry.id, 0) for entry in snapshot.entries}
                self._messages[message.phone] = message
                self.peers = {**self.peers, message.phone: Peer(snapshot, seen, kept.has_gap)}

    @property
    def hosting(self) -> Hosting:
        if self.seat.is_host:
            return Hosting(self.seat.seats, self.seat.owners)
        host = self.peers.get(self.seat.host)
        return (host and host.snapshot.summary.hosting) or Hosting()

    @property
    def standing(self) -> Standing:
        seat, hosting, host = self.seat, self.hosting, self.peers.get(self.seat.host)
        if host and host.snapshot.summary.has_left:
            return "ended"
        if self._is_shut_out:
            return "removed"
        if seat.is_host or seat.phone in hosting.seats:
            return "seated"
        return "full" if len(hosting.seats) + 1 >= MOST_PHONES else "waiting"

    @property
    def speakers(self) -> dict[str, str]:
        """By each id that a request may be for: the phone that answers it."""
        hosting = self.hosting
        targets = dict.fromkeys((target.id for target in hosting.targets), self.seat.host)
        return {**hosting.owners, **targets, **{phone: phone for phone in hosting.seats}}

    def change(self, seat: Seat) -> None:
        if seat != self.seat:
            self.seat = seat
            self._store.save(seat)

    def hear(self, heard: Iterable[Heard], now: int) -> None:
        snapshots: dict[str, dict[int, tuple[Message, bool]]] = {}
        for phone, text, is_retained in heard:
            self.is_outdated |= (wire.protocol_of(text) or 0) > wire.PROTOCOL
            message = wire.read_message(text)
            if not message or message.phone != phone:
                continue
            if phone == self.seat.phone:
                self._hear_own(message)
            elif message.kind in (SECRET, MOVED) and phone == self.seat.host:
                self._hear_host(message)
            elif message.kind == SNAPSHOT:
                snapshots.setdefault(phone, {})[message.number] = message, is_retained
            elif message.kind == BEAT and (beat := wire.read_beat(message.body)):
                self._hear_beat(message, beat)
        for by_number in snapshots.values():
            for number in sorted(by_number, reverse=True)[:_MOST_TRIED]:
                self._hear_snapshot(*by_number[number], now)
        self.settle(now)

    def _hear_host(self, message: Message) -> None:
        seat = self.seat
        if message.kind == MOVED:
            self._is_shut_out |= seat.phone not in message.body.split()
        elif message.number > seat.epoch and KEY.fullmatch(message.body):
            self.change(seat._replace(key=message.body, epoch=message.number))

    def _hear_own(self, message: Message) -> None:
        """Another tab's, or one from before a number that could not be stored."""
        if message.kind == SNAPSHOT and message.number >= self._number and message != self._sent:
            self._number, self._is_wanted = message.number, True

    def _hear_beat(self, message: Message, beat: Beat) -> None:
        if self._note(message, beat) and self.seat.phone in beat.lacks:
            held = min(beat.lacks[self.seat.phone], self.seat.number + _LONGEST_LEAP)
            self._number, self._is_wanted = max(self._number, held), True

    def _note(self, message: Message, beat: Beat | None) -> bool:
        """A phone that turns up gets a heartbeat at once, so that it knows who is here."""
        held = self._messages.get(message.phone)
        was_here = self.presence.is_here(message.phone)
        is_fresh = self.presence.note(message, beat, held.number if held else 0)
        self._owes_beat |= is_fresh and not was_here and message.phone in self.peers
        return is_fresh

    def _hear_snapshot(self, message: Message, is_retained: bool, now: int) -> None:
        held = self._messages.get(message.phone) or self._waiting.get(message.phone)
        if held and message.number <= held.number:
            return
        if message.phone in (self.seat.host, *self.hosting.seats):
            if not self._take(message, now):
                return
        elif message.phone not in self.seat.freed:
            self._waiting[message.phone] = message
            if len(self._waiting) > _MOST_WAITING:
                del self._waiting[next(iter(self._waiting))]
        if not is_retained:
            self._note(message, None)

    def _take(self, message: Message, now: int) -> bool:
        snapshot, old = wire.read_snapshot(message.body), self.peers.get(message.phone)
        if snapshot is None:
            return False
        self._messages[message.phone] = message
        if snapshot.summary.has_left:
            self.farewells[message.phone] = snapshot
        if not old or old.snapshot != snapshot:
            peer = (old or Peer(NOTHING)).followed_by(snapshot, now)
            self.peers = {**self.peers, message.phone: peer}
            self._keep(message.phone)
        return True

    def _keep(self, phone: str) -> None:
        if self.leads:
            _, seen, has_gap = self.peers[phone]
            self._store.keep(phone, Kept(self.seat.mark, str(self._messages[phone]), seen, has_gap))

    def settle(self, now: int) -> None:
        """Give out the free seats, and hold the snapshots of those who have one."""
        if self.seat.is_host and self.leads:
            self._give_seats()
        present = {self.seat.host, *self.hosting.seats}
        for phone in present & self._waiting.keys():
            self._take(self._waiting.pop(phone), now)
        if gone := self.peers.keys() - present:
            self.peers = {phone: peer for phone, peer in self.peers.items() if phone in present}
            for phone in gone:
                del self._messages[phone]
                self._store.forget(phone)
        self.presence.keep_only(present)
        if self.leads and self.seat.is_host:
            found = owners.decided(self.seat.owners, self.peers, self.presence)
            self.change(self.seat._replace(owners=found))
        elif self.leads:
            self.change(owners.after_moves(self.seat, self.hosting.owners, self.peers))

    def _give_seats(self) -> None:
        for phone, peer in self.peers.items():
            if peer.snapshot.summary.has_left:
                self.free(phone)
        for phone, message in list(self._waiting.items()):
            if len(self.seat.seats) + 1 < MOST_PHONES and phone not in self.seat.seats:
                knock = wire.read_snapshot(message.body)
                if knock and not knock.summary.has_left and phone not in self.seat.freed:
                    self.change(self.seat._replace(seats=(*self.seat.seats, phone)))
                    self._owes_beat = True
                else:
                    del self._waiting[phone]

    def free(self, phone: str) -> None:
        if phone in self.seat.seats:
            seats = tuple(seat for seat in self.seat.seats if seat != phone)
            freed = (*self.seat.freed, phone)[-_MOST_FREED:]
            self.change(self.seat._replace(seats=seats, freed=freed))

    def change_secret(self) -> str:
        """Returns the last message under the old one. It names those who are sent the new one."""
        seat, self._waiting = self.seat, {}
        self.change(seat._replace(key=new_secret(), epoch=seat.epoch + 1))
        return str(Message(seat.phone, seat.number, MOVED, " ".join(seat.seats)))

    def forget_gaps(self) -> None:
        self.peers = {phone: peer._replace(has_gap=False) for phone, peer in self.peers.items()}
        for phone in self.peers:
            self._keep(phone)

    def send(
        self, body: str, *, is_new_line: bool = False, is_tick: bool = False
    ) -> list[Outgoing]:
        """`body` is this phone's snapshot, which goes out if it has changed or may be missing."""
        if not self.leads:
            return []
        outgoing = []
        is_changed = not self._sent or self._sent.body != body
        # Asked for again, it waits for the heartbeat, so that no two phones can spin.
        if is_changed or is_new_line or (self._is_wanted and is_tick):
            outgoing.append(self._numbered(body))
        if is_new_line or is_tick or self._owes_beat:
            outgoing.append(self._beat())
        if is_new_line or (is_tick and self.presence.count % _BEATS_BETWEEN_SECRETS == 0):
            outgoing += self._secrets()
        return outgoing

    def _secrets(self) -> Iterator[Outgoing]:
        """For each seat that is not heard, as that phone may still have an earlier secret."""
        seat = self.seat
        text = str(Message(seat.phone, seat.epoch, SECRET, seat.key))
        for phone, peer in self.peers.items() if seat.is_host and seat.epoch else ():
            if not self.presence.is_here(phone):
                yield Outgoing(text, True, phone, peer.snapshot.summary.sealing)

    def farewell(self, replies: tuple[Answer, ...]) -> str:
        """With its last replies, as those who asked may be away."""
        snapshot = Snapshot(PhoneStatus(has_left=True), replies=replies)
        return self._numbered(
            fitted(snapshot, partial(wire.write_snapshot, line_of=wire.write_record))[1]
        ).text

    def _numbered(self, body: str) -> Outgoing:
        self._number = max(self._number, self.seat.number) + 1
        self.change(self.seat._replace(number=self._number))
        self._sent, self._is_wanted = Message(self.seat.phone, self._number, SNAPSHOT, body), False
        return Outgoing(str(self._sent), retain=True)

    def _beat(self) -> Outgoing:
        self._owes_beat = False
        held = {
            phone: message.number for phone, message in (self._waiting | self._messages).items()
        }
        lacks = self.presence.lacking(held).items()
        wanted = {phone: number for phone, number in lacks if phone not in self.seat.freed}
        body = wire.write_beat(Beat(self.presence.next_beat(), wanted))
        return Outgoing(str(Message(self.seat.phone, self._number, BEAT, body)))
