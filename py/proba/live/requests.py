"""This phone's requests. They follow from its journal, so an undo or a correction withdraws one."""

from collections.abc import Iterator
from zlib import crc32

from proba import registry
from proba.core.character import OWN, TARGET
from proba.core.offers import GIVE, shared_kind
from proba.live.wire import write_record
from proba.table import Entry, Roll, Thread
from proba.table.entries import REQUEST_ONLY, FollowUp, NewSession, Participant, Wound
from proba.table.journal import Journal
from proba.table.lookup import find_entry
from proba.table.remote import Request


def asking_threads(threads: list[Thread[Entry]], mark: str) -> Iterator[Thread[Entry]]:
    """Newest first. A new session lets the earlier calls and attacks lapse, but no damage."""
    has_lapsed = False
    for thread in threads:
        entry = thread.entry
        has_lapsed |= isinstance(entry, NewSession) and not thread.undone
        is_here = entry.audience.removesuffix(REQUEST_ONLY) == mark
        if is_here and entry.has_remote and not (has_lapsed and isinstance(entry, Roll)):
            yield thread


def request_of(journal: Journal, entry: Entry) -> Request | None:
    if isinstance(entry, Wound) and entry.at(OWN).is_remote:
        sent = Request("", entry.id, "damage", entry.game, _id(entry.at(OWN)), damage=entry.amount)
        return _named(sent, entry.id)
    if isinstance(entry, FollowUp) and entry.at(TARGET).is_remote:
        roll = find_entry(journal, entry.parent)
        return _damage(journal, roll, entry) if isinstance(roll, Roll) else None
    return _roll(journal, entry) if isinstance(entry, Roll) else None


def _roll(journal: Journal, roll: Roll) -> Request | None:
    attacker, target = (roll.at(seat).names_only for seat in roll.sides)
    if roll.asks and roll.is_call:
        request = Request("", roll.id, "call", roll.game, _id(roll.at(OWN)), fields=_asked(roll))
        label, attribute = roll.at(OWN).label, roll.asks.attribute
        request = request._replace(skill="" if label == attribute else label, attribute=attribute)
        return _named(request, roll.id)
    fields = (
        _asked(roll) if roll.asks else registry.view(roll.game).hand_over(roll.check, roll.result)
    )
    if not (fields and target.is_remote):
        return None
    request = Request("", roll.id, "attack", roll.game, _id(target), attacker, fields=fields)
    return _named(request, _first_id(journal, roll))


def _asked(roll: Roll) -> dict[str, object]:
    game, check = registry.game(roll.game), roll.check
    kept = {
        "game",
        *game.sheet.private,
        game.form.secret if roll.asks and roll.asks.has_secret else "",
    }
    given = check.to_dict() | {name: getattr(check, name) for name in check.settings}
    return {name: value for name, value in given.items() if name not in kept}


def _damage(journal: Journal, roll: Roll, step: FollowUp) -> Request:
    taker, is_hit = _id(step.at(TARGET)), shared_kind(step.name) == GIVE
    attack = _roll(journal, roll) if is_hit and roll.result.outcome != "fumble" else None
    request = Request(
        "",
        step.id,
        "damage",
        step.game,
        taker,
        roll.at(step.seat).names_only if roll.audience == step.audience else Participant(),
        damage=step.result.total or 0,
        is_protected=is_hit and not step.result.reasons,
    )
    series = f"{_first_id(journal, roll)}.{step.name}"
    return _named(request, series)._replace(after=attack.id if attack else "")


def _named(request: Request, series: str) -> Request:
    """A correction that changes nothing for the receiver keeps the id, so it asks nothing anew."""
    asked = write_record(request._replace(entry="", attacker=Participant()))
    return request._replace(id=f"{series}~{crc32(asked.encode()):08x}")


def _first_id(journal: Journal, roll: Roll) -> str:
    seen = {roll.id}
    while roll.corrects and roll.corrects not in seen:
        older = find_entry(journal, roll.corrects)
        if not isinstance(older, Roll):
            return roll.corrects
        roll = older
        seen.add(roll.id)
    return roll.id


def _id(who: Participant) -> str:
    return who.individual or ""
