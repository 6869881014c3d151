"""The follow-ups that any game can offer: rolling a hit's damage, and someone taking damage."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from proba.core.character import Character
from proba.core.dice import Faces
from proba.core.fields import Choice, Slot, Whole, slots
from proba.core.formula import read_formula
from proba.core.offers import GIVE, HIT_DAMAGE, SPREAD, TAKE, Aftermath, AnsweredOffer, Offer, Step
from proba.core.result import MAIN, OPEN, Line, Result, Tally, nonzero, total_of

Doubling = Literal["", "twice", "multiplied"]

# Left empty, it is the amount on offer.
AMOUNT = Slot("amount", Whole(0, 999), None)
TO = "to"
BY_HAND = "by_hand"

_REASONS = {"twice": "ruling.doubled", "multiplied": "house.double_by_multiplying"}


def hit_offers(
    after: Aftermath[Any],
    attacker: str,
    target: str,
    doubling: Doubling = "",
    *,
    is_protected: bool = True,
    is_settled: bool = True,
) -> Iterator[Offer]:
    """The attacker's damage, and then giving it. With no target, that asks to whom.

    Both happen by themselves if there is one target, and the hit `is_settled`.
    """
    struck = after.characters.get(target)
    takers = _takers(struck) if struck else after.within_reach(attacker)
    is_automatic = is_settled and after.result.outcome != OPEN and bool(struck and not takers[1:])
    # Its damage comes by itself with the verdict, and is on offer only in case none comes.
    is_waiting = after.result.outcome == OPEN and bool(struck and struck.is_remote)
    for offer in _rolled_and_given(after, attacker, takers, doubling, is_protected, bool(struck)):
        yield (
            offer._replace(due=False, likely=False)
            if is_waiting
            else offer._replace(is_automatic=is_automatic)
        )


def stray_hit_offers(after: Aftermath[Any], fumbler: str) -> Iterator[Offer]:
    """A blow that lands on the fumbler's own side. Whether it does damage is the GM's to say."""
    own = after.characters.get(fumbler)
    allies = [
        character
        for character in after.within_reach(fumbler)
        if own and bool(character.copies) == bool(own.copies)
    ]
    is_expected = bool(own and own.id in after.combatants and not after.own_table)
    takers = sorted(
        [*allies, *_takers(own)], key=lambda character: character.id not in after.combatants
    )
    for offer in _rolled_and_given(after, fumbler, takers, "", True, False):
        yield offer._replace(likely=is_expected or offer.kind != HIT_DAMAGE, due=False)


def own_damage_offers(after: Aftermath[Any], role: str, damage: int) -> Iterator[Offer]:
    """A fumble's own damage, which Protection does not lower."""
    name, takers = f"{role}.{TAKE}", _takers(after.characters.get(role))
    if takers and name not in after.steps:
        yield _taking(after, name, TAKE, takers, damage, is_named=True)


def spread_offers(after: Aftermath[Any], role: str, damage: int) -> Iterator[Offer]:
    """Damage to those nearby, one of them at a time."""
    prefix = f"{role}.{SPREAD}"
    done = [taker for name, taker in after.takers.items() if name.startswith(prefix)]
    if takers := [character for character in after.within_reach(role) if character.id not in done]:
        yield _taking(after, f"{prefix}-{len(done)}", SPREAD, takers, damage)


def _takers(character: Character | None) -> list[Character]:
    return [copy for copy in character.individuals if copy.takes_damage] if character else []


def _rolled_and_given(
    after: Aftermath[Any],
    role: str,
    takers: Sequence[Character],
    doubling: Doubling,
    is_protected: bool,
    is_named: bool,
) -> Iterator[Offer]:
    rolled, name = after.steps.get(f"{role}.{HIT_DAMAGE}"), f"{role}.{GIVE}"
    if not rolled:
        yield _rolling(f"{role}.{HIT_DAMAGE}", after.formulas[role], doubling, after.result.outcome)
    elif takers and name not in after.steps:
        yield _taking(
            after,
            name,
            GIVE,
            takers,
            rolled.total or 0,
            is_protected=is_protected,
            is_named=is_named,
        )


def _rolling(name: str, written: str, doubling: Doubling, outcome: str) -> Offer:
    formula = read_formula(written)
    if doubling == "twice":
        formula = formula._replace(terms=formula.terms * 2)

    def judge(thrown: Faces | int) -> Step:
        result = formula.result(thrown)
        dice, *fixed = result.lines
        lines = (dice, *nonzero(doubled=dice.value if doubling == "multiplied" else 0), *fixed)
        lines += nonzero(floor=max(-total_of(lines), 0))
        tallies = (*result.tallies[:-1], Tally(MAIN, lines))
        reasons = (_REASONS[doubling],) if doubling else ()
        result = replace(result, outcome=outcome, tallies=tallies, reasons=reasons)
        return Step(name, result)

    answered = AnsweredOffer(judge, formula.dice, judge if formula.takes_total else None, written)
    return Offer(name, HIT_DAMAGE, lambda _: answered, {"doubled": bool(doubling)}, due=True)


def _taking(
    after: Aftermath[Any],
    name: str,
    kind: str,
    takers: Sequence[Character],
    damage: int,
    *,
    is_protected: bool = False,
    is_named: bool = False,
) -> Offer:
    """With `is_named`, the roll itself says who takes it."""
    by_id = {character.id: character for character in takers}

    def answered(answers: Mapping[str, Any]) -> AnsweredOffer:
        taker, amount = by_id[answers.get(TO) or takers[0].id], answers.get(AMOUNT.name)
        stopped = min(taker.protection or 0, damage) if is_protected else 0
        lines = (Line("damage", damage), *nonzero(protection=-stopped))
        lines += nonzero(by_hand=0 if amount is None else amount - total_of(lines))
        ignored = ("rule.protection_ignored",) if kind == GIVE and not is_protected else ()
        result = Result(after.result.outcome, (Tally(MAIN, lines),), reasons=ignored)
        return AnsweredOffer(lambda faces: Step(name, result, taker=taker))

    def recall(result: Result, taker: str | None) -> dict[str, Any] | None:
        """An amount that was set by hand stays. If the target has changed, the new one takes it."""
        amount = result.total if BY_HAND in dict(result.lines) else None
        if is_named and len(takers) == 1:
            return {TO: takers[0].id, AMOUNT.name: amount}
        found = (other.id for other in takers if taker in other.ids)
        return next(({TO: taker, AMOUNT.name: amount} for taker in found), None)

    asks = slots(Slot(TO, _Takers(by_id), takers[0].id), AMOUNT)
    return Offer(name, kind, answered, asks=asks, recall=recall)


class _Takers(Choice):
    """Ids, which are text even when they are all digits. One that has gone reads as the first."""

    def interpret(self, typed: Any, default: Any) -> object:
        return typed if typed in self.options else default
