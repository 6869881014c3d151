"""The commands that ask another phone for a roll, and that send or take damage across phones."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from proba import registry
from proba.core.character import OWN, RIVAL, Character
from proba.core.check import Check
from proba.core.errors import InvalidCheck
from proba.core.result import OPEN, Result
from proba.table.entries import Asking, Change, Entry, Participant, Roll, Stamp, Undo, Wound
from proba.table.journal import newest_first
from proba.table.ledger import Recorded, record
from proba.table.lookup import find_thread
from proba.table.refusal import Refusal
from proba.table.remote import Reply, Request
from proba.table.rolling import Attempt
from proba.table.state import Table
from proba.table.thread import Thread
from proba.table.undoing import undo_of


def call(
    table: Table, stamp: Stamp, check: Check, asked: Sequence[Participant], asks: Asking
) -> Recorded:
    """One roll for each, as a group, so that one Undo withdraws the call."""
    rolls = (
        Roll(
            *(stamp.nth(number) if number else stamp),
            check.game,
            check,
            Result(OPEN),
            group=stamp.id if asked[1:] else None,
            asks=asks,
            cast={OWN: who},
        )
        for number, who in enumerate(asked)
    )
    return record(table, *rolls)


def judged(roll: Roll, reply: Reply) -> Roll:
    """An attack with the defender's verdict, or a roll that was asked for as it was made."""
    _, check, result = reply
    if not (check and result):
        return roll
    if not roll.asks:
        verdict = replace(roll.result, outcome=result.outcome, target=result.total)
        return replace(roll, result=replace(verdict, reached=None, reasons=()))
    if roll.asks.has_secret:
        game = registry.game(roll.game)
        with suppress(InvalidCheck):  # they have rolled against an opponent instead
            check = replace(check, **{game.form.secret: getattr(roll.check, game.form.secret)})
            result = game.resolve(check, result.dice)
    return replace(roll, check=check, result=result)


def send_damage(table: Table, stamp: Stamp, taker: Character, amount: int) -> Recorded:
    return record(table, Wound(*stamp, taker.game, amount, cast={OWN: Participant.of(taker)}))


def stopped_by_protection(taker: Character | None, request: Request) -> int:
    return min(taker.protection or 0, request.damage) if taker and request.is_protected else 0


def take_damage(
    table: Table, stamp: Stamp, request: Request, amount: int | None, instead_of: Request | None
) -> Recorded:
    """With no `amount`, it is what gets past their Protection."""
    table, undos = take_back(table, stamp.nth(1), instead_of) if instead_of else (table, ())
    taker = table.character(request.to)
    stopped = stopped_by_protection(taker, request)
    if amount is None or amount == request.damage - stopped:
        amount = request.damage - stopped
    else:
        stopped = 0
    cast = {OWN: Participant.of(taker)}
    cast |= {RIVAL: request.attacker} if request.attacker.name else {}
    change = Change.of(taker, taker.damage_counter or "", -amount)
    changes = (change,) if taker.takes_damage and amount else ()
    wound = Wound(
        *stamp, taker.game, amount, stopped, cast=cast, changes=changes, answers=request.id
    )
    table, entries = record(table, wound)
    return Recorded(table, (*undos, *entries))


def take_back(table: Table, stamp: Stamp, request: Request) -> Recorded:
    """Undo the answer to it, and whatever has come of that."""
    return record(table, undo_of(table, _answer_to(table, request), stamp, ""))


def defence_again(table: Table, old: Request, new: Request) -> tuple[Roll, Attempt]:
    """The defence against an attack, and the same against its correction."""
    roll, model = _answer_to(table, old).entry, registry.game(new.game).form
    if not isinstance(roll, Roll):
        raise Refusal("gone")
    own = {name: value for name, value in roll.check.to_dict().items() if name not in old.fields}
    check = model.build(model.complete(model.from_check({**own, **new.fields})))
    return roll, Attempt(check, {**roll.cast, RIVAL: new.attacker}, new.id)


def _answer_to(table: Table, request: Request) -> Thread[Entry]:
    answers = (one for one in newest_first(table.journal, request.id) if one.answers == request.id)
    for thread in (find_thread(table.journal, one.id) for one in answers):
        if not (thread.undone or isinstance(thread.entry, Undo)):
            return thread
    raise Refusal("answer_gone")
