"""The follow-up that rolls a combat fumble on the GM's own table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from proba.core.dice import Faces
from proba.core.formula import read_formula
from proba.core.offers import OWN_TABLE, Aftermath, AnsweredOffer, Offer, Step


def table_offers(after: Aftermath[Any], role: str) -> Iterator[Offer]:
    name = f"{role}.{OWN_TABLE}"
    if not (roll_table := after.own_table and after.own_table()):
        return
    formula = read_formula(roll_table.formula)

    def judge(thrown: Faces | int) -> Step:
        result = replace(formula.result(thrown), outcome=after.result.outcome)
        return Step(name, result, words=roll_table.row(result.total or 0))

    total = judge if formula.takes_total else None
    answered = AnsweredOffer(judge, formula.dice, total, roll_table.formula)
    if name not in after.steps:
        yield Offer(name, OWN_TABLE, lambda _: answered, due=True)
