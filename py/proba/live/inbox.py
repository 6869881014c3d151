"""What the other phones' snapshots mean for this one: who is there, and what is asked of it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from proba.core.character import Character
from proba.live.snapshot import Hosting, Snapshot
from proba.table import Roll
from proba.table.answering import DECLINED, KEPT
from proba.table.entries import FollowUp, Participant
from proba.table.remote import Reply, Request, stand_in


class Waiting(NamedTuple):
    """Something that waits for a tap. It has either part, or both for a correction."""

    request: Request | None = None
    taken: Request | None = None  # withdrawn, but this phone's answer to it still stands

    @property
    def latest(self) -> Request:
        found = self.request or self.taken
        assert found
        return found


def characters_of(
    snapshots: Mapping[str, Snapshot], own: Set[str]
) -> dict[str, tuple[str, Character]]:
    """By id, each with its phone. Of two phones with one character, the one playing it counts."""
    shown = [
        (at, phone, character)
        for phone, snapshot in snapshots.items()
        for at, character in enumerate(snapshot.characters)
    ]
    owners: dict[str, str] = {}
    for _, phone, character in sorted(shown, key=lambda item: bool(item[0])):
        owners.setdefault(character.id, phone)
    return {
        one.id: (phone, one)
        for _, phone, one in shown
        if owners[one.id] == phone and one.id not in own
    }


def offered_by(hosting: Hosting) -> tuple[Character, ...]:
    return tuple(
        stand_in(Participant(one.name, character=one.id), one.game, one.is_opponent)
        for one in hosting.targets
    )


def waiting_for(
    requests: Iterable[Request], answered: Set[str], hits: Mapping[str, bool]
) -> tuple[Waiting, ...]:
    """`hits` says of each attack that this phone has judged whether it got through."""
    everything = {one.id: one for one in requests}

    def is_void(request: Request) -> bool:
        return request.is_withdrawn or hits.get(request.after) is False

    def is_open(request: Request | None) -> bool:
        if not request or is_void(request):
            return False
        return answered.isdisjoint((request.id, request.id + DECLINED))

    taken = {
        (one.series, one.to): one
        for one in everything.values()
        if is_void(one) and one.id in answered and one.id + KEPT not in answered
    }
    # Damage waits for the verdict on its attack.
    due = [
        one
        for one in everything.values()
        if is_open(one) and not is_open(everything.get(one.after))
    ]
    held = {one.series for one in everything.values() if is_open(one) and one not in due}
    waiting = [Waiting(one, taken.pop((one.series, one.to), None)) for one in due]
    reversals = (one for one in reversed(taken.values()) if one.series not in held)
    return (*(Waiting(taken=one) for one in reversals), *waiting)


def acknowledgements(requests: Iterable[Request], answered: Set[str]) -> tuple[str, ...]:
    marked = (one.id + mark for one in requests for mark in ("", DECLINED))
    return tuple(one for one in marked if one in answered)


def replies_of(everyone: Sequence[Snapshot]) -> dict[str, Reply]:
    """By the id of the entry that asks."""
    return dict(_replies(everyone))


def _replies(everyone: Sequence[Snapshot]) -> Iterator[tuple[str, Reply]]:
    requests = [one for snapshot in everyone for one in snapshot.requests if not one.is_withdrawn]
    answered = {one for snapshot in everyone for one in snapshot.summary.answered}
    for request in requests:
        threads = (snapshot.answers.get(request.id) for snapshot in everyone)
        thread = None if request.kind == "damage" else next(filter(None, threads), None)
        final: Roll | FollowUp | None = thread.final() if thread else None
        if final and final.game == request.game:
            yield request.entry, Reply("answered", final.check, final.result)
        elif request.id + DECLINED in answered:
            yield request.entry, Reply("declined")
        else:
            yield request.entry, Reply("answered" if request.id in answered else "waiting")
