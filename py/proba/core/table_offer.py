"""The follow-up that rolls a combat fumble on the GM's own table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from proba.core.dice import Faces
from proba.core.errors import InvalidCheck
from proba.core.formula import read_formula
from proba.core.offers import OWN_TABLE, Aftermath, AnsweredOffer, Offer, Step
from proba.core.roll_table import read_table


def table_offers(after: Aftermath[Any], seat: str) -> Iterator[Offer]:
    name = f"{seat}.{OWN_TABLE}"
    try:
        table = read_table(after.own_table)
    except InvalidCheck:  # only a backup that was edited has one, and its screen says why
        return
    formula = read_formula(table.formula)

    def judge(thrown: Faces | int) -> Step:
        result = replace(formula.result(thrown), outcome=after.result.outcome)
        return Step(name, result, words=table.row(result.total or 0))

    total = judge if formula.takes_total else None
    answered = AnsweredOffer(judge, formula.dice, total, table.formula)
    if name not in after.steps:
        yield Offer(name, OWN_TABLE, lambda _: answered, due=True)
