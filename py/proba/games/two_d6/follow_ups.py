"""What follows a 2d6 check: a hit's damage, and a fumble's activity, damage and burst."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from proba.core.character import OWN, RIVAL, Character, Pick
from proba.core.dice import Faces
from proba.core.fields import slots
from proba.core.offers import TAKE, Aftermath, AnsweredOffer, Offer, Step, simple_offer
from proba.core.result import MAIN, Effect, Line, Result, Tally
from proba.core.sheet import Cost
from proba.games.two_d6 import rules, tables
from proba.games.two_d6.check import TwoD6Check
from proba.games.two_d6.explain import explain, fumble_effect
from proba.games.two_d6.sheet import roles


def offers(after: Aftermath[TwoD6Check]) -> Iterator[Offer]:
    check = after.check
    main, defender = roles(check)
    attacker, target = (RIVAL, OWN) if check.defending else (OWN, RIVAL)
    if attacker in after.formulas and after.result.outcome in (*tables.SUCCESSES, "open"):
        from proba.core.damage import hit_offers

        yield from hit_offers(after, attacker, target)
    for effect in after.result.effects:
        if effect.name == "defender_fumble":
            yield from _fumblers_offers(after, defender, None)
        elif effect.name.startswith("fumble"):
            yield from _fumblers_offers(after, main, check.activity)


def _fumblers_offers(
    after: Aftermath[TwoD6Check], role: str, declared: str | None
) -> Iterator[Offer]:
    picked = [name for name in tables.ACTIVITIES if f"{role}.{name}" in after.steps]
    activity = declared or next(iter(picked), None)
    damage = after.steps.get(f"{role}.damage")
    if activity is None:
        for name in tables.ACTIVITIES:
            effect = Effect("fumble_spell" if name == "magic" else f"fumble_{name}")
            step = Step(f"{role}.{name}", Result("fumble", effects=(effect,)))
            yield simple_offer(step, kind=name, role=role)
    elif activity == "athletics" and not damage:
        yield Offer(f"{role}.damage", "damage", lambda _: _damage(role, None), role=role, due=True)
    elif activity == "magic" and not damage:
        # A spell level counts only if it was declared along with the activity.
        known = {"spell_level": after.check.spell_level} if declared else {}
        yield Offer(
            f"{role}.damage",
            "burst_known" if declared else "burst",
            lambda answers: _damage(role, {**answers, **known}["spell_level"]),
            known,
            asks={} if declared else slots(TwoD6Check.slot("spell_level")),
            shown_as={"spell_level": "damage_dice"},
            role=role,
            due=True,
        )
    elif activity == "combat":
        yield from _combat_offers(after, role)
    elif damage:
        yield from _taking_offers(after, role, dict(damage.effects[0].numbers), activity)


def _combat_offers(after: Aftermath[TwoD6Check], role: str) -> Iterator[Offer]:
    if after.own_table:
        from proba.core.table_offer import table_offers

        yield from (offer._replace(role=role) for offer in table_offers(after, role))
    if role in after.formulas:
        from proba.core.damage import stray_hit_offers

        yield from (offer._replace(role=role) for offer in stray_hit_offers(after, role))


def _taking_offers(
    after: Aftermath[TwoD6Check], role: str, rolled: Mapping[str, int], activity: str
) -> Iterator[Offer]:
    """Taking a burst in full gives up the check against it."""
    from proba.core.damage import own_damage_offers, spread_offers

    resisted = after.steps.get(f"{role}.resist")
    if activity == "magic" and not resisted and f"{role}.{TAKE}" not in after.steps:
        yield _resistance_offer(after, role, rolled)
    own = dict(resisted.effects[0].numbers)["taken"] if resisted else rolled["damage"]
    yield from (offer._replace(role=role) for offer in own_damage_offers(after, role, own))
    if activity == "magic":
        yield from (
            offer._replace(role=role) for offer in spread_offers(after, role, rolled["damage"])
        )


def _damage(role: str, spell_level: int | None) -> AnsweredOffer:
    burst = fumble_effect("magic", spell_level).numbers if spell_level else ()

    def judge(total: int, faces: Faces = ()) -> Step:
        effect = Effect("burst" if burst else "injury", (Line("damage", total), *burst))
        tally = Tally(MAIN, (Line("dice", total),), 6, faces)
        return Step(f"{role}.damage", Result("fumble", (tally,), effects=(effect,)))

    def dice_in(result: Result) -> int:
        return dict(result.effects[0].numbers).get("damage_dice", 1)

    dice = (6,) * (spell_level or 1)
    return AnsweredOffer(lambda faces: judge(sum(faces), faces), dice, judge, dice_in=dice_in)


def _resistance_offer(after: Aftermath[TwoD6Check], role: str, burst: Mapping[str, int]) -> Offer:
    known = _resistance_on_sheet(after.characters.get(role))
    asked = (name for name in ("attribute", "skill", "luck") if name not in known)

    def answered(answers: Mapping[str, Any]) -> AnsweredOffer:
        numbers = {**answers, **known}
        check = TwoD6Check(
            **numbers,
            **_lasting_modifiers(after.check, role),
            **{name: getattr(after.check, name) for name in TwoD6Check.settings},
            untrained=not numbers["skill"],
            difficulty=burst["resistance"],
        )
        return AnsweredOffer(
            partial(_resist, role, check, burst["damage"]), rules.PAIR, check=check
        )

    asks = slots(*map(TwoD6Check.slot, asked))
    kind = "resist_known" if known.keys() == {"attribute", "skill"} else "resist"
    return Offer(f"{role}.resist", kind, answered, burst, asks, role=role, due=True, is_check=True)


def _lasting_modifiers(check: TwoD6Check, role: str) -> dict[str, Any]:
    """The light and the caster's own conditions count in this check too, but not the task's."""
    is_main = role == roles(check)[0]
    conditions = check.conditions if is_main else check.defender_conditions
    return {
        "conditions": tuple(name for name in conditions if name in tables.CHARACTER_CONDITIONS),
        "light": check.light if is_main else check.defender_light,
    }


def _resistance_on_sheet(character: Character | None) -> dict[str, int]:
    for skill in character.skills if character else ():
        if character and skill.name.casefold() in tables.MAGIC_RESISTANCE:
            attribute = character.attribute(Pick(skill=skill.id))
            base = {"attribute": attribute.values["level"]} if attribute else {}
            return {**base, "skill": skill.values["level"]}
    return {}


def _resist(role: str, check: TwoD6Check, damage: int, faces: Faces) -> Step:
    plan = rules.plan(check)
    result = explain(check, plan.judge(faces), plan.split(faces))
    halved = result.outcome in tables.SUCCESSES
    numbers = (Line("taken", damage // 2 if halved else damage), Line("damage", damage))
    reasons = result.reasons + (("ruling.resistance_fumble",) if result.outcome == "fumble" else ())
    effect = Effect("resisted" if halved else "unresisted", numbers)
    costs = (Cost(role, "luck", -check.luck),) if check.luck else ()
    result = replace(result, reasons=reasons, effects=(effect,))
    return Step(f"{role}.resist", result, check, costs=costs)
