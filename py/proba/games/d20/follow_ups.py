"""What may follow a d20 test: a burn, a complication's price, a Triumph's reward, and damage."""

from collections.abc import Iterator
from dataclasses import replace

from proba.core.character import OWN, RIVAL
from proba.core.dice import Faces
from proba.core.offers import Aftermath, AnsweredOffer, Offer, Step, simple_offer
from proba.core.result import OPEN, Effect, Result
from proba.core.sheet import Cost, Pool
from proba.games.d20 import rules, tables
from proba.games.d20.check import D20Check
from proba.games.d20.explain import explain
from proba.games.d20.sheet import D20Sheet


def offers(after: Aftermath[D20Check]) -> Iterator[Offer]:
    check, result = after.check, after.result
    if check.test == "defence":
        if result.outcome in ("struck", OPEN) and RIVAL in after.formulas:
            from proba.core.damage import hit_offers

            yield from hit_offers(after, RIVAL, OWN)
        return
    level = min(max(check.effective_level + _level_change(after), 0), 99)
    if OWN in after.formulas:
        yield from _damage_offers(after)
    if result.outcome == "complication":
        yield from _complication_offers(after, level)
    elif result.outcome == "triumph" and not _reward(after):
        yield from _triumph_offers(after)
    elif result.outcome == "fumble" and check.in_combat and after.own_table:
        from proba.core.table_offer import table_offers

        yield from table_offers(after, OWN)
    tested = _pools(after).get(after.attribute or "")
    may_burn = after.has_points and not (check.burned or after.steps.keys() - after.unasked)
    if may_burn and level >= 1 and (not tested or tested.amount >= 1):
        yield _burn_offer(replace(check, level=level, burned=True), after)


def _reward(after: Aftermath[D20Check]) -> str | None:
    return next((name for name in tables.TRIUMPH_OPTIONS if name in after.steps), None)


def _damage_offers(after: Aftermath[D20Check]) -> Iterator[Offer]:
    """A struggle's damage comes of its resisted test, and any other waits for its choice."""
    from proba.core.damage import Doubling, hit_offers

    check, outcome, reward = after.check, after.result.outcome, _reward(after)
    waits = "struggle" in after.steps or (outcome == "triumph" and check.in_combat and not reward)
    waits |= outcome == "complication" and "decline" not in after.steps
    # The catch may yet be a struggle, until a tick is lost or the damage is rolled.
    is_settled = outcome != "complication" or any(
        name.startswith(("lose_", OWN)) for name in after.steps
    )
    if outcome in (*tables.CLEAN_HITS, "complication") and not waits:
        doubling: Doubling = "multiplied" if check.double_by_multiplying else "twice"
        doubling = doubling if reward == "double_damage" else ""
        yield from hit_offers(
            after,
            OWN,
            RIVAL,
            doubling,
            is_protected=reward != "ignore_protection",
            is_settled=is_settled,
        )


def _pools(after: Aftermath[D20Check]) -> dict[str, Pool]:
    return D20Sheet().pools(after.characters[OWN]) if OWN in after.characters else {}


def _level_change(after: Aftermath[D20Check]) -> int:
    """How far the tested attribute has been burned or restored since this result."""
    tested = _pools(after).get(after.attribute or "")
    return tested.amount - after.level if tested and after.level is not None else 0


def _complication_offers(after: Aftermath[D20Check], level: int) -> Iterator[Offer]:
    check, result, steps = after.check, after.result, after.steps.keys()
    if after.has_points and not steps - {"burn"}:
        paid = replace(result, outcome="hit", reasons=("rule.paid",), effects=())
        price = (Cost(OWN, "grit", -tables.GRIT),)
        grit = _pools(after).get("grit")
        numbers = {"grit": tables.GRIT} | ({"held": grit.amount} if grit else {})
        yield simple_offer(Step("pay", paid, check, stands=True, costs=price), numbers=numbers)
    if "decline" not in steps:
        catches = Effect("catches", options=tables.CATCHES)
        step = Step("decline", Result(result.outcome, effects=(catches,)))
        yield simple_offer(step, precedes_damage=OWN in after.formulas)
    elif steps.isdisjoint(("struggle", "lose_torch", "lose_round")):
        yield from _catch_offers(after, level)


def _catch_offers(after: Aftermath[D20Check], level: int) -> Iterator[Offer]:
    result, minutes = Result("complication"), tables.TICK_MINUTES
    if not after.takers:
        step = Step("struggle", replace(result, effects=(Effect("struggle"),)))
        resisted = replace(after.check, level=level, resisted=True, burned=False)
        yield simple_offer(step, sets_up=resisted)
    if after.has_torch:
        step = Step("lose_torch", result, lost_minutes=minutes)
        yield simple_offer(step, numbers={"minutes": minutes})
    if OWN in after.characters and after.characters[OWN].id in after.combatants:
        yield simple_offer(Step("lose_round", result, loses_round=True))


def _triumph_offers(after: Aftermath[D20Check]) -> Iterator[Offer]:
    grit = _pools(after).get("grit")
    numbers = {"grit": min(grit.room, tables.GRIT) if grit else tables.GRIT}
    waits = after.check.in_combat and OWN in after.formulas
    for option in tables.TRIUMPH_OPTIONS if after.check.in_combat else ("regain_grit",):
        gain = (Cost(OWN, "grit", tables.GRIT),) if option == "regain_grit" else ()
        if after.has_points or not gain:
            step = Step(option, Result("triumph"), costs=gain)
            yield simple_offer(step, numbers=numbers, precedes_damage=waits)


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
