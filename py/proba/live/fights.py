"""A fight as the GM's phone tells it, and whose turn it is on a player's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from proba import registry
from proba.campaign.characters.opponent import standing_defence
from proba.campaign.fight import turns
from proba.campaign.fight.attacks import TurnEnd, turn_ends
from proba.campaign.fight.remote_turns import overruled
from proba.campaign.fight.state import round_key
from proba.campaign.journal.entries import Entry, Roll, Undo
from proba.campaign.journal.ledger import damage_pool
from proba.campaign.requests.remote import Health, Turn
from proba.campaign.state import Campaign
from proba.core.cache import cache_recent
from proba.core.character import Character
from proba.live.snapshot import FightStatus, Snapshot, Target

# A phone's attacks in so many of its latest turns are followed, and may still be undone.
_TURNS_FOLLOWED = 4


def status_of(campaign: Campaign, game: str, ends: Sequence[TurnEnd]) -> FightStatus:
    now = turns.lineup(campaign, game)
    fight, own = now.fight, (end for end in ends if end.game == game)
    return FightStatus(
        fight.id,
        fight.round,
        waiting=now.waiting,
        following=now.acting_in(fight.round + 1),
        torch=fight.torch,
        overruled=tuple(overruled(campaign, own)),
        skipping=now.skipping(fight.round),
        skipping_next=now.skipping(fight.round + 1),
    )


@cache_recent
def targets_of(campaign: Campaign) -> tuple[Target, ...]:
    return tuple(_targets(campaign))


def _targets(campaign: Campaign) -> Iterator[Target]:
    for game in campaign.fights:
        now, settings = turns.lineup(campaign, game), campaign.settings.get(game, {})
        for who in now.everyone:
            if not (who.is_remote or now.fight.of(who.id).is_hidden):
                state = "down" if who.id in now.down else _health(who)
                defence = standing_defence(who, settings)
                yield Target(who.id, game, who.name, bool(who.copies), defence, state)


def _health(who: Character) -> Health:
    pool = damage_pool(who)
    return "hurt" if pool and pool.most is not None and pool.room else "unhurt"


def ends_of(peers: Mapping[str, Snapshot], owners: Mapping[str, str]) -> list[TurnEnd]:
    """By round, and only of the characters that each phone plays."""
    found = (
        end
        for phone, snapshot in peers.items()
        for end in _ends_in(snapshot)
        if owners.get(end.who) == phone and end.game in registry.PACKAGES
    )
    return sorted(found, key=lambda end: (end.stands, len(end.round), end.round))


def _ends_in(snapshot: Snapshot) -> Iterator[TurnEnd]:
    """Decoding an entry is slow, so only those that bear on a turn are."""
    rolls = [sent.id for sent in snapshot.entries if "round" in sent.values][:_TURNS_FOLLOWED]
    own = (
        sent.entry
        for sent in snapshot.entries
        if sent.id in rolls
        or (sent.values.get("kind") == "undo" and sent.values.get("parent") in rolls)
    )
    return turn_ends(filter(None, own))


def own_ends(newest_first: Iterable[Entry]) -> Iterator[TurnEnd]:
    return turn_ends(
        entry
        for entry in newest_first
        if isinstance(entry, Undo) or (isinstance(entry, Roll) and (entry.round or entry.continues))
    )


def turn_of(status: FightStatus, ends: Iterable[TurnEnd]) -> Turn:
    """The turn moves on with the players' attacks, although the GM's phone has not yet heard."""
    done = {
        (end.who, end.round) for end in ends if end.stands and end.action not in status.overruled
    }
    number, waiting = status.round, status.waiting
    while True:
        key = round_key(status.id, number)
        waiting = tuple(who for who in waiting if (who, key) not in done)
        if waiting or not status.following:
            skipping = status.skipping if number == status.round else status.skipping_next
            return Turn(key, number, waiting, status.following, status.torch, skipping)
        number, waiting = number + 1, status.following
