"""What happened in the session that is ending."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile, islice
from typing import NamedTuple

from proba.campaign.journal.changes import Change
from proba.campaign.journal.chunks import newest_first
from proba.campaign.journal.entries import (
    Adjustment,
    DiceRoll,
    Entry,
    FollowUp,
    Move,
    NewSession,
    Roll,
    Wound,
)
from proba.campaign.journal.ledger import added_up
from proba.campaign.journal.thread import Thread, threads_of
from proba.campaign.sessions.breaks import HALF_A_DAY
from proba.campaign.state import Campaign
from proba.campaign.statistics.summary import outcome_of
from proba.core.character import OWN

# More than a long evening has. Reading years of history would take seconds.
MOST_ENTRIES = 600


@dataclass
class CharacterRecap:
    """One character's part in it. A quick opponent's copies count together."""

    game: str
    name: str
    rolls: int = 0
    outcomes: Counter[tuple[str, bool]] = field(default_factory=Counter)  # and if they defended
    spent: Counter[str] = field(default_factory=Counter)  # by pool
    burned: int = 0
    damage: int = 0


class Recap(NamedTuple):
    shares: list[CharacterRecap]  # in the order of the characters
    times: list[int]  # of the rolls, newest first
    is_cut: bool  # it has only the newest part of a very long session


def recap(campaign: Campaign, before: str | None = None) -> Recap:
    """With `before`, only what is older than the entry with that id."""
    shares: dict[tuple[str, str | None], CharacterRecap] = {}

    def share_of(game: str, character: str | None, name: str) -> CharacterRecap:
        sheet = campaign.find(character)
        new = (
            CharacterRecap(sheet.game, sheet.name)
            if sheet
            else CharacterRecap(game, name if character else "")
        )
        return shares.setdefault((new.game, character), new)

    session, times = list(islice(_session(campaign, before), MOST_ENTRIES + 1)), []
    for thread in (thread for thread in session[:MOST_ENTRIES] if not thread.undone):
        entry = thread.entry
        if isinstance(entry, Roll | DiceRoll) and not entry.at(OWN).is_remote:
            share = share_of(entry.game, entry.at(OWN).character, entry.at(OWN).name)
            share.rolls += 1
            times.append(entry.time)
            if isinstance(entry, Roll) and (outcome := outcome_of(Thread(entry, thread.later))):
                share.outcomes[outcome[2:]] += 1
        for loss in _losses(thread):
            sheet = campaign.find(loss.character)
            if loss.attribute is not None:
                share_of(entry.game, loss.character, loss.name).burned -= loss.by
            elif loss.counter is None:
                share_of(entry.game, loss.character, loss.name).spent[loss.pool] -= loss.by
            elif sheet and loss.pool == sheet.damage_counter:
                share_of(entry.game, loss.character, loss.name).damage -= loss.by
    places: dict[str | None, int] = {
        character.id: at for at, character in enumerate(campaign.characters)
    }
    order = sorted(shares, key=lambda key: places.get(key[1], len(places)))
    return Recap([shares[key] for key in order], times, len(session) > MOST_ENTRIES)


def _session(campaign: Campaign, before: str | None) -> Iterator[Thread[Entry]]:
    """Back to the last new session, or to half a day without a roll."""
    threads = threads_of(newest_first(campaign.journal))
    if before:
        threads = islice(dropwhile(lambda thread: thread.entry.id != before, threads), 1, None)
    first_roll = 0
    for thread in threads:
        entry = thread.entry
        if isinstance(entry, NewSession) and not thread.undone:
            return
        if first_roll - entry.time >= HALF_A_DAY:
            return
        if isinstance(entry, Roll | DiceRoll):
            first_roll = entry.time
        yield thread


def _losses(thread: Thread[Entry]) -> list[Change]:
    """A run of steps by hand counts for what it came to."""
    entry = thread.entry
    if isinstance(entry, Adjustment):
        steps = (change for part in (entry, *thread.nudges) for change in part.changes)
        changes = added_up(steps)[:1]  # any others are the copies' shares of it
    else:
        changes = entry.changes if isinstance(entry, Roll | FollowUp | Wound | Move) else ()
    if entry.as_of is not None:  # a correction's count as they would have at the time
        changes = tuple(change._replace(by=change.step) for change in changes)
    return [change for change in changes if change.by < 0 and not change.theirs]
