"""What the other phones' snapshots mean for this one: who is there, and what is asked of it."""

from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from proba import registry
from proba.campaign.characters.opponent import Opponent
from proba.campaign.journal.thread import is_roll
from proba.campaign.requests.request import Request
from proba.core.character import Character, copy_id
from proba.live.books import Books
from proba.live.snapshot import Hosting, Snapshot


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
    theirs = {
        character.id for other in others for character in other.characters[: None if is_host else 1]
    }
    own: dict[str, str] = {}
    for sheet, copies in held.items():
        if copies:  # a lone opponent is the first of any copies
            ids = [copy_id(sheet, number) for number in range(1, copies + 1)]
            first = sheet if copies == 1 else ids[0]
            own |= {entry_id: entry_id for entry_id in ids} | {sheet: first, ids[0]: first}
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
        sheet.id: (phone, sheet)
        for _, phone, sheet in shown
        if owners[sheet.id] == phone and sheet.id not in own
    }


def offered_by(hosting: Hosting) -> tuple[Character, ...]:
    return tuple(
        Opponent.named(target.id, target.game, target.name, target.is_opponent).sheet._replace(
            standing=target.standing
        )
        for target in hosting.targets
    )


def is_void(request: Request, books: Books) -> bool:
    """Whether it has been withdrawn, or is the damage of an attack that was stopped here."""
    defences = books.answers_to(request.after) if request.after else ()
    verdicts = (
        thread.entry.result.outcome for thread in defences if is_roll(thread) and not thread.undone
    )
    return request.is_withdrawn or not {*verdicts} <= {*registry.game(request.game).hits}


def waiting_for(requests: Iterable[Request], books: Books) -> tuple[Waiting, ...]:
    everything = {request.id: request for request in requests}

    def is_open(request: Request | None) -> bool:
        if not request or is_void(request, books):
            return False
        done = books.answered(request.id, request.entry)
        # Another phone's answer closes it, unless that is this phone's, undone since.
        return not (done.answer or done.is_declined or (request.is_done and not done.answers))

    def is_to_undo(request: Request) -> bool:
        done = books.answered(request.id, request.entry)
        return is_void(request, books) and bool(done.answer) and not done.is_kept

    taken = {
        (request.series, request.to): request
        for request in everything.values()
        if is_to_undo(request)
    }
    # Damage waits for the verdict on its attack.
    due = [
        request
        for request in everything.values()
        if is_open(request) and not is_open(everything.get(request.after))
    ]
    held = {
        request.series for request in everything.values() if is_open(request) and request not in due
    }
    waiting = [Waiting(request, taken.pop((request.series, request.to), None)) for request in due]
    reversals = (request for request in reversed(taken.values()) if request.series not in held)
    return (*(Waiting(taken=request) for request in reversals), *waiting)
