"""What may follow a d20 test: a burn, paying off a complication, and a Triumph's reward."""

from collections.abc import Iterator
from dataclasses import replace

from proba.core.character import OWN
from proba.core.dice import Faces
from proba.core.offers import Aftermath, AnsweredOffer, Offer, Step, simple_offer
from proba.core.result import Effect, Result
from proba.core.sheet import Cost, Pool
from proba.games.d20 import rules, tables
from proba.games.d20.check import D20Check
from proba.games.d20.explain import explain
from proba.games.d20.sheet import D20Sheet

_GRIT = {"grit": tables.GRIT}


def offers(after: Aftermath[D20Check]) -> Iterator[Offer]:
    check, result = after.check, after.result
    if check.test == "defence":
        return
    level = min(max(check.effective_level + _level_change(after), 0), 99)
    chosen = after.steps.keys() - {"burn"}
    if chosen == {"decline"}:
        step = Step("struggle", Result(result.outcome, effects=(Effect("struggle"),)))
        yield simple_offer(step, sets_up=replace(check, level=level, resisted=True, burned=False))
    if chosen:
        return
    if result.outcome == "complication":
        yield from _complication_offers(check, result)
    elif result.outcome == "triumph":
        yield from _triumph_offers(check, _pools(after).get("grit"))
    tested = _pools(after).get(after.attribute or "")
    if not check.burned and level >= 1 and (not tested or tested.amount >= 1):
        yield _burn_offer(replace(check, level=level, burned=True), after)


def _pools(after: Aftermath[D20Check]) -> dict[str, Pool]:
    return D20Sheet().pools(after.characters[OWN]) if OWN in after.characters else {}


def _level_change(after: Aftermath[D20Check]) -> int:
    """How far the tested attribute has been burned or restored since this result."""
    tested = _pools(after).get(after.attribute or "")
    return tested.amount - after.level if tested and after.level is not None else 0


def _complication_offers(check: D20Check, result: Result) -> Iterator[Offer]:
    paid = replace(result, outcome="hit", reasons=("rule.paid",), effects=())
    price = (Cost(OWN, "grit", -tables.GRIT),)
    yield simple_offer(Step("pay", paid, check, stands=True, costs=price), numbers=_GRIT)
    catches = Effect("catches", options=tables.CATCHES)
    yield simple_offer(Step("decline", Result(result.outcome, effects=(catches,))))


def _triumph_offers(check: D20Check, grit: Pool | None) -> Iterator[Offer]:
    numbers = {"grit": min(grit.room, tables.GRIT) if grit else tables.GRIT}
    for option in tables.TRIUMPH_OPTIONS if check.in_combat else ("regain_grit",):
        gain = (Cost(OWN, "grit", tables.GRIT),) if option == "regain_grit" else ()
        yield simple_offer(Step(option, Result("triumph"), costs=gain), numbers=numbers)


def _burn_offer(reroll: D20Check, after: Aftermath[D20Check]) -> Offer:
    sheet, plan = D20Sheet(), rules.plan(reroll)

    def judge(faces: Faces) -> Step:
        result = explain(reroll, plan.judge(faces), plan.split(faces))
        costs = (*sheet.declared(reroll), *sheet.gained(reroll, result))
        return Step("burn", result, reroll, stands=True, costs=costs)

    before, now = (rules.factor(reroll, level) for level in (reroll.level, reroll.effective_level))
    # The sheet pays, so the offer has its numbers even where the level was typed by hand.
    tested = _pools(after).get(after.attribute or "")
    level = tested.amount if tested else reroll.level
    numbers = {"level": level, "lowered": level - 1, "drop": before - now, "returned": after.gained}
    action, likely = AnsweredOffer(judge, plan.dice), after.result.outcome not in tables.CLEAN_HITS
    return Offer("burn", "burn", lambda _: action, numbers, reroll=reroll, likely=likely)
