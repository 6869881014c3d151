"""What the other phones' snapshots mean for this one: who is there, and what is asked of it."""

from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from proba import registry
from proba.core.character import Character, copy_id
from proba.live.books import Books
from proba.live.snapshot import Hosting, Snapshot
from proba.table.opponents import Opponent
from proba.table.requests import Request
from proba.table.thread import is_roll


class Waiting(NamedTuple):
    """Something that waits for a tap. It has either part, or both for a correction."""

    request: Request | None = None
    taken: Request | None = None  # withdrawn, but this phone's answer to it still stands

    @property
    def latest(self) -> Request:
        found = self.request or self.taken
        assert found
        return found


def own_characters(
    held: Mapping[str, int], playing: str | None, others: Iterable[Snapshot], *, is_host: bool
) -> dict[str, str]:
    """Those that this phone answers for: by each id that a request may have, the id as it is now.

    The GM's copy gives way to any player's sheet, and a player's to the phone that plays it.
    """
    theirs = {one.id for other in others for one in other.characters[: None if is_host else 1]}
    own: dict[str, str] = {}
    for sheet, copies in held.items():
        if copies:  # a lone opponent is the first of any copies
            ids = [copy_id(sheet, number) for number in range(1, copies + 1)]
            first = sheet if copies == 1 else ids[0]
            own |= {one: one for one in ids} | {sheet: first, ids[0]: first}
        elif sheet not in theirs or (sheet == playing and not is_host):
            own[sheet] = sheet
    return own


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
        Opponent.named(one.id, one.game, one.name, one.is_opponent).sheet for one in hosting.targets
    )


def is_void(request: Request, books: Books) -> bool:
    """Whether it has been withdrawn, or is the damage of an attack that was stopped here."""
    defences = books.answers_to(request.after) if request.after else ()
    verdicts = (one.entry.result.outcome for one in defences if is_roll(one) and not one.undone)
    return request.is_withdrawn or not {*verdicts} <= {*registry.game(request.game).hits}


def waiting_for(requests: Iterable[Request], books: Books) -> tuple[Waiting, ...]:
    everything = {one.id: one for one in requests}

    def is_open(request: Request | None) -> bool:
        if not request or is_void(request, books):
            return False
        done = books.answered(request.id, request.entry)
        # Another phone's answer closes it, unless that is this phone's, undone since.
        return not (done.answer or done.is_declined or (request.is_done and not done.answers))

    def is_to_undo(request: Request) -> bool:
        done = books.answered(request.id, request.entry)
        return is_void(request, books) and bool(done.answer) and not done.is_kept

    taken = {(one.series, one.to): one for one in everything.values() if is_to_undo(one)}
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
