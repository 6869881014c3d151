"""Cuts a snapshot down until it can be sent. Its summary names all that is left out."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from proba.campaign.requests.request import action_in
from proba.live.snapshot import MOST_CHARACTERS, MOST_NAMED, MOST_REQUESTS, LeftOut, Snapshot

_FEWEST_ENTRIES = 5


def fitted(snapshot: Snapshot, write: Callable[[Snapshot], str | None]) -> tuple[LeftOut, str]:
    """`write` gives None for one that is too large."""
    snapshot = _with_requests(_with_characters(snapshot, MOST_CHARACTERS), MOST_REQUESTS)
    while (body := write(snapshot)) is None:
        snapshot = _smaller(snapshot)
    return snapshot.summary.left_out, body


def _smaller(snapshot: Snapshot) -> Snapshot:
    """Requests and replies go last. They stay open, and so they follow in a later snapshot."""
    summary, entries = snapshot.summary, len(snapshot.entries)
    if entries > _FEWEST_ENTRIES:
        return _with_entries(snapshot, entries // 2)
    if snapshot.characters:
        return _with_characters(snapshot, len(snapshot.characters) - 1)
    if entries:
        return _with_entries(snapshot, 0)
    if snapshot.requests[1:] or snapshot.replies[1:]:
        fewer = replace(snapshot, replies=snapshot.replies[: (len(snapshot.replies) + 1) // 2])
        return _with_requests(fewer, (len(snapshot.requests) + 1) // 2)
    if summary.hosting and summary.hosting.returned:
        names = (sheet.name for sheet in summary.hosting.returned.values())
        summary = summary._replace(hosting=summary.hosting._replace(returned={}))
        return _naming(replace(snapshot, summary=summary), *names)
    if not (summary.hosting and summary.hosting.targets):
        raise ValueError("A snapshot with nothing more to leave out is too large")
    *targets, last = summary.hosting.targets
    summary = summary._replace(hosting=summary.hosting._replace(targets=tuple(targets)))
    return _naming(replace(snapshot, summary=summary), last.name)


def _with_entries(snapshot: Snapshot, count: int) -> Snapshot:
    summary = snapshot.summary._replace(before=snapshot.entries[count].id)
    fewer = replace(snapshot, summary=summary, entries=snapshot.entries[:count])
    return _noting(fewer, summary.left_out._replace(has_rolls=True))


def _with_characters(snapshot: Snapshot, count: int) -> Snapshot:
    names = (character.name for character in snapshot.characters[count:])
    return _naming(replace(snapshot, characters=snapshot.characters[:count]), *names)


def _with_requests(snapshot: Snapshot, count: int) -> Snapshot:
    """The older actions wait until newer ones are settled. None is sent in part, if that can be."""
    requests, left_out = snapshot.requests, snapshot.summary.left_out
    if len(requests) <= count:
        return snapshot
    sizes = Counter(action_in(request.id) for request in reversed(requests))
    totals = zip(sizes, accumulate(sizes.values()), strict=True)
    whole = {action for action, total in totals if total <= count}
    kept = tuple(request for request in requests if action_in(request.id) in whole)
    kept = kept or requests[-count:]
    waiting = left_out.requests + len(requests) - len(kept)
    return _noting(replace(snapshot, requests=kept), left_out._replace(requests=waiting))


def _naming(snapshot: Snapshot, *names: str) -> Snapshot:
    left_out = snapshot.summary.left_out
    return _noting(snapshot, left_out._replace(names=(*names, *left_out.names)[:MOST_NAMED]))


def _noting(snapshot: Snapshot, left_out: LeftOut) -> Snapshot:
    return replace(snapshot, summary=snapshot.summary._replace(left_out=left_out))
