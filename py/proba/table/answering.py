"""The commands that answer another phone's request, and what the journal says of one."""

from collections.abc import Iterator
from dataclasses import replace

from proba import registry
from proba.core.character import OWN, RIVAL, Character
from proba.table.answers import answers_in, refuse_second_answer, standing_answers
from proba.table.entries import Decline, Entry, Participant, Roll, Stamp, Wound
from proba.table.journal import Journal, newest_first
from proba.table.ledger import Recorded, record
from proba.table.lookup import find_thread, part_about
from proba.table.opponents import Opponent
from proba.table.refusal import Refusal
from proba.table.requests import Request, action_in
from proba.table.rolling import Attempt
from proba.table.state import Table
from proba.table.thread import Thread
from proba.table.undoing import undo_of


def declines_in(journal: Journal, request_id: str, asker: str) -> Iterator[Thread[Entry]]:
    """Of the request, or of taking back its answer. Newest first."""
    keys = action_in(request_id), asker or request_id
    for entry in newest_first(part_about(journal, *keys), *keys):
        if isinstance(entry, Decline) and (
            request_id in (entry.request, entry.keeps) or (asker and entry.asker == asker)
        ):
            yield find_thread(part_about(journal, *keys, entry.id), entry.id)


def answer_to(table: Table, request: Request) -> Thread[Entry]:
    for thread in standing_answers(table, request.id):
        if thread.entry.answers == request.id:
            return thread
    raise Refusal("answer_gone")


def stopped_by_protection(taker: Character | None, request: Request) -> int:
    return min(taker.protection or 0, request.damage) if taker and request.is_protected else 0


def take_damage(
    table: Table, stamp: Stamp, request: Request, amount: int | None, instead_of: Request | None
) -> Recorded:
    """With no `amount`, it is what gets past their Protection."""
    taker = table.character(request.to)
    stopped = stopped_by_protection(taker, request)
    if amount is None or amount == request.damage - stopped:
        amount = request.damage - stopped
    else:
        stopped = 0
    cast = {OWN: Participant.of(taker)} | (
        {RIVAL: request.attacker} if request.attacker.name else {}
    )
    changes = Opponent(taker).wounds(amount)
    wound = Wound(
        *stamp, taker.game, amount, stopped, cast=cast, changes=changes, answers=request.id
    )
    entries: list[Entry] = [replace(wound, follows=_earlier_answer(table, request))]
    if instead_of:
        old = answer_to(table, instead_of)
        corrected = replace(entries[0], as_of=old.entry.as_of or old.entry.time)
        entries = [undo_of(old, stamp.nth(1), "corrected"), corrected]
    recorded = record(table, *entries)
    refuse_second_answer(recorded.table, recorded.entries[-1])
    return recorded


def _earlier_answer(table: Table, damage: Request) -> str:
    """The id of the defence that let it through, or of the same damage as it was taken before."""
    threads = list(answers_in(table.journal, action_in(damage.id)))
    defences = (one for one in threads if one.entry.answers == damage.after and not one.undone)
    wounds = (one for one in threads if one.entry.answers.startswith(f"{damage.series}~"))
    return next((one.entry.id for one in (*defences, *wounds)), "")


def decline(table: Table, stamp: Stamp, asked: Request | None, taken: Request | None) -> Recorded:
    """Turn down what is `asked`, and keep the answer to the withdrawn request that was `taken`."""
    request = asked or taken
    assert request
    entry = Decline(*stamp, request.game, keeps=taken.id if taken else "")
    return record(table, replace(entry, asker=asked.entry, request=asked.id) if asked else entry)


def defence_again(table: Table, old: Request, new: Request) -> tuple[Roll, Attempt]:
    """The defence against an attack, and the same against its correction."""
    roll, model = answer_to(table, old).entry, registry.game(new.game).form
    if not isinstance(roll, Roll):
        raise Refusal("gone")
    own = {name: value for name, value in roll.check.to_dict().items() if name not in old.fields}
    check = model.build(model.complete(model.from_check({**own, **new.fields})))
    return roll, Attempt(check, {**roll.cast, RIVAL: new.attacker}, new.id)
