"""This phone's side of a live table, from its seat to the frozen Company that the screens draw."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from proba.core.character import Character
from proba.live import inbox
from proba.live.inbox import Waiting
from proba.live.member import Member, Standing
from proba.live.outbox import Outbox, hosting_of, shown_characters
from proba.live.peers import Peer
from proba.live.seat import Seat, SeatStore
from proba.live.snapshot import Hosting, Snapshot, Summary
from proba.table import Table
from proba.table.answering import DECLINED
from proba.table.draft import Draft
from proba.table.remote import Remote, Request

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
        self._shown: Sequence[Character] = ()
        self._addressed: list[Request] = []
        self._known: tuple[object, Company] | None = None

    def company(self, table: Table, playing: str | None) -> Company:
        """It runs after each tap, so it does no work unless something that it reads has changed."""
        member, outbox = self.member, self.outbox
        seat = member.seat._replace(number=0)
        self._shown = shown_characters(seat, table, playing)
        present = frozenset(filter(member.presence.is_here, member.peers))
        mine = self._mine(table)
        held = {one.id for one in table.characters} if seat.is_host else set()
        sources = (seat, self.status, member.is_outdated, member.peers, present, mine, held)
        sources_of_requests = (table.answered, outbox.requests, outbox.hits, self._own_answers())
        if not self._known or self._known[0] != (sources, sources_of_requests):
            company = self._company(seat, present, mine, held, set(table.answered.split()))
            self._known = (sources, sources_of_requests), company
        return self._known[1]

    def _own_answers(self) -> Snapshot:
        answers = (
            one for one in self.outbox.entries if "answers" in one.values or "parent" in one.values
        )
        return Snapshot(entries=tuple(answers))

    def _mine(self, table: Table) -> tuple[str, ...]:
        """The characters that no other phone can stand in for."""
        if not self.member.seat.is_host:
            return tuple(one.id for one in self._shown)
        opponents = (one for one in table.characters if one.copies)
        copies = (f"{one.id}.{n}" for one in opponents for n in range(1, one.copies + 1))
        return (*(one.id for one in table.characters if one.copies), *copies)

    def _company(
        self,
        seat: Seat,
        present: frozenset[str],
        mine: tuple[str, ...],
        held: set[str],
        answered: set[str],
    ) -> Company:
        """The GM also answers for the sheets `held` there that no player shows."""
        member, hosting = self.member, self.member.hosting
        order = (seat.host, *hosting.seats) if member.standing == "seated" else ()
        peers = {phone: member.peers[phone] for phone in order if phone in member.peers}
        snapshots = {phone: peer.snapshot for phone, peer in peers.items()}
        shown = inbox.characters_of(snapshots, {*mine})
        offered = [
            one for one in inbox.offered_by(hosting) if peers and one.id not in (*shown, *mine)
        ]
        self._addressed = [
            request
            for phone, snapshot in snapshots.items()
            for request in snapshot.requests
            if (request.kind != "call" or phone == seat.host)
            and request.to in (seat.phone, *mine, *held - shown.keys())
        ]
        waiting = inbox.waiting_for(self._addressed, answered, self.outbox.hits)
        own = Snapshot(
            Summary(answered=inbox.acknowledgements(self._addressed, answered)),
            requests=self.outbox.on_offer(self._acknowledged()),
            entries=self._own_answers().entries,
        )
        remote = Remote(
            seat.mark,
            seat.is_secret,
            characters=(*(one for _, one in shown.values()), *offered),
            targets=tuple(one for one in offered if one.copies),
            absent=frozenset(key for key, (phone, _) in shown.items() if phone not in present),
            requests=tuple(one.request for one in waiting if one.request),
            replies=inbox.replies_of([own, *snapshots.values()]),
        )
        states = self.status, member.standing, member.is_outdated
        return Company(seat, *states, hosting, peers, present, mine, waiting, remote)

    def _acknowledged(self) -> set[str]:
        answers = (peer.snapshot.summary.answered for peer in self.member.peers.values())
        return {one.removesuffix(DECLINED) for answered in answers for one in answered}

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
        requests = outbox.on_offer(self._acknowledged())
        return outbox.write(Snapshot(summary, tuple(self._shown), requests, outbox.entries))
