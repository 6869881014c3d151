"""This phone's side of a live table, from its seat to the frozen Company that the screens draw."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from proba.core.character import Character
from proba.live import inbox, replies
from proba.live.inbox import Waiting
from proba.live.member import Member, Standing
from proba.live.outbox import Outbox, hosting_of, shown_characters
from proba.live.peers import Peer
from proba.live.seat import Seat, SeatStore
from proba.live.snapshot import Hosting, Snapshot, Summary
from proba.storage.replies import load_replies, save_replies
from proba.table import Table
from proba.table.draft import Draft
from proba.table.remote import Remote, Reply, Request

Status = Literal["connecting", "connected", "reconnecting", "unreachable"]


class Company(NamedTuple):
    """The table as this phone knows it."""

    seat: Seat = Seat("", "")
    status: Status = "connecting"
    standing: Standing = "waiting"
    is_outdated: bool = False
    hosting: Hosting = Hosting()
    peers: Mapping[str, Peer] = {}  # the host first, and then by seat
    present: frozenset[str] = frozenset()
    shown: tuple[str, ...] = ()  # the ids of this phone's characters that the others see
    waiting: tuple[Waiting, ...] = ()
    remote: Remote = Remote()


class Connection:
    def __init__(self, store: SeatStore, seat: Seat) -> None:
        self.member = Member(store, seat)
        self.outbox = Outbox(seat)
        self.status: Status = "connecting"
        self._backend = store.backend
        self._kept = load_replies(store.backend)
        self._unsaved: dict[str, Reply] = {}
        self._shown: Sequence[Character] = ()
        self._addressed: list[Request] = []
        self._known: tuple[object, Company] | None = None

    def company(self, table: Table, playing: str | None) -> Company:
        """It runs after each tap, so it does no work unless something that it reads has changed."""
        member, outbox = self.member, self.outbox
        seat = member.seat._replace(number=0)
        self._shown = shown_characters(seat, table, playing)
        present = frozenset(filter(member.presence.is_here, member.peers))
        sheets = table.characters if seat.is_host else self._shown
        held = {one.id: one.copies for one in sheets}
        sources = (
            *(seat, self.status, member.is_outdated, member.leads, member.peers, present),
            *(list(held.items()), playing, table.answered),
            *(outbox.requests, outbox.old, outbox.hits, outbox.reopened, outbox.answers),
        )
        if not self._known or self._known[0] != sources:
            answered = set(table.answered.split())
            self._known = sources, self._company(seat, present, held, playing, answered)
        return self._known[1]

    def _company(
        self,
        seat: Seat,
        present: frozenset[str],
        held: Mapping[str, int],
        playing: str | None,
        answered: set[str],
    ) -> Company:
        """`held` has the sheets that this phone could answer for, with their numbers of copies."""
        member, outbox, hosting = self.member, self.outbox, self.member.hosting
        order = (seat.host, *hosting.seats) if member.standing == "seated" else ()
        peers = {phone: member.peers[phone] for phone in order if phone in member.peers}
        snapshots = {phone: peer.snapshot for phone, peer in peers.items()}
        own = inbox.own_characters(held, playing, snapshots.values(), is_host=seat.is_host)
        shown = inbox.characters_of(snapshots, own.keys())
        offered = [
            one for one in inbox.offered_by(hosting) if peers and one.id not in (*shown, *own)
        ]
        own[seat.phone] = seat.phone
        self._addressed = [
            request._replace(to=own[request.to])
            for phone, snapshot in snapshots.items()
            for request in snapshot.requests
            if request.to in own and (request.kind != "call" or phone == seat.host)
        ]
        waiting = inbox.waiting_for(self._addressed, answered, outbox.hits, outbox.reopened)
        players = tuple(one for _, one in shown.values())
        remote = Remote(
            seat.mark,
            seat.is_secret,
            is_guest=not seat.is_host,
            characters=(*players, *offered),
            targets=players if seat.is_host else tuple(one for one in offered if one.copies),
            absent=frozenset(key for key, (phone, _) in shown.items() if phone not in present),
            requests=tuple(one.request for one in waiting if one.request),
            replies=self._replies(list(snapshots.values())),
            kept=self._kept,
        )
        states = self.status, member.standing, member.is_outdated
        return Company(seat, *states, hosting, peers, present, tuple(held), waiting, remote)

    def _replies(self, peers: Sequence[Snapshot]) -> dict[str, Reply]:
        """Those to this phone's own requests are stored as they come."""
        own = replies.to_own(self.outbox.requests, self.outbox.old, peers, self._kept)
        if new := {key: one for key, one in own.items() if one != (self._kept.get(key) or Reply())}:
            self._kept, self._unsaved = self._kept.adding(new), self._unsaved | new
        if self._unsaved and self.member.leads:  # on top of whatever another tab has stored
            self._kept, self._unsaved = load_replies(self._backend).adding(self._unsaved), {}
            save_replies(self._backend, self._kept)
        attacks = (one for peer in peers for one in peer.requests if one.kind == "attack")
        return replies.told(attacks, [self.outbox.answers, *peers]) | own

    def snapshot_text(self, table: Table, drafts: Mapping[str, Draft]) -> str:
        """Call `company` first. A phone that has no seat only asks for one."""
        member, outbox = self.member, self.outbox
        if member.standing != "seated":
            return outbox.write(Snapshot())
        summary = Summary(
            before=outbox.before,
            answered=inbox.acknowledgements(self._addressed, set(table.answered.split())),
            hosting=hosting_of(member.seat, table, drafts) if member.seat.is_host else None,
        )
        requests = outbox.on_offer(table.remote.replies)
        return outbox.write(Snapshot(summary, tuple(self._shown), requests, outbox.entries))
