"""Why a 2d6 check came out as it did, and what follows from it."""

from collections.abc import Iterator

from proba.core.dice import Faces
from proba.core.result import MAIN, Effect, Line, Result, Tally
from proba.games.two_d6 import rules, tables
from proba.games.two_d6.check import TwoD6Check
from proba.games.two_d6.side import Score, Side


def explain(check: TwoD6Check, outcome: str, throws: list[Faces]) -> Result:
    if check.refused:
        return Result(outcome, reasons=("rule.refused",))
    support_faces, faces, their_support_faces, their_faces = throws
    side, support = rules.main_side(check), rules.main_support(check)
    tallies = (
        [_standing(MAIN, check)]
        if check.stands
        else list(_rolls(("support", MAIN), side, support, support_faces, faces))
    )
    own = Score(tallies[-1].total, side.special(faces) if faces else None)
    if check.rolls_defence:
        theirs = rules.defender_side(check), rules.defender_support(check)
        tallies += _rolls(
            ("defender_support", "defender"), *theirs, their_support_faces, their_faces
        )
    elif check.defender_skill is not None:
        tallies.append(_standing("defender", check))
    other = rules.opposition(check, their_support_faces, their_faces)
    rungs = rules.rungs_reached(own.total) if outcome == "open" else []
    return Result(
        outcome,
        tallies=tuple(tallies),
        target=other.total if other else None,
        reached=rungs[-1] if rungs else None,
        reasons=tuple(_outcome_reasons(check, own, other)),
        effects=tuple(_fumble_effects(check, own, other)),
    )


def _rolls(
    names: tuple[str, str], side: Side, support: rules.Support, support_faces: Faces, faces: Faces
) -> Iterator[Tally]:
    """One side's complementary roll, if it makes one, and then its main roll."""
    if support_faces:
        special = support.side.special(support_faces)
        reasons = (f"ruling.support_{special}",) if special else ()
        yield Tally(names[0], support.side.lines(support_faces), 6, support_faces, reasons=reasons)
    bonus = (Line("support", support.reader()(support_faces)),) if support.skill else ()
    lines = side.lines(faces) + bonus
    yield Tally(names[1], lines, 6, faces, reasons=tuple(_dice_reasons(side, faces)))


def _standing(name: str, check: TwoD6Check) -> Tally:
    reasons = ("house.defender_adds_attribute",) if check.defender_adds_attribute else ()
    return Tally(name, rules.standing_lines(check), reasons=reasons)


def _dice_reasons(side: Side, faces: Faces) -> Iterator[str]:
    if side.untrained and side.declared_luck:
        yield "ruling.luck_lifts_untrained"
    if side.luck and side.luck_on_each_die:
        yield "house.luck_on_each_die"

    if side.fumbles(faces) and side.penalised:
        yield (
            "house.untrained_fumble" if side.untrained_fumble_by_sum else "ruling.untrained_fumble"
        )
    elif faces == (1, 1):
        yield "rule.luck_saves" if side.luck else "rule.two_ones"
    elif faces == (6, 6):
        yield "rule.untrained_sixes" if side.penalised else "rule.two_sixes"
    elif side.excels(faces):
        yield "house.lucky_sixes" if side.luck_on_each_die else "ruling.lucky_twelve"


def _outcome_reasons(check: TwoD6Check, own: Score, other: Score | None) -> Iterator[str]:
    if other is None:
        if not own.special:
            yield "ruling.open"
    else:
        main_defends = check.defending and check.opponent_total is not None
        sides = (other, own) if main_defends else (own, other)
        yield from _contest_reasons(*sides) if check.is_contest else _number_reasons(check, *sides)
    if check.stands:
        yield "rule.stands"

    supports = rules.main_support(check), rules.defender_support(check)
    if any(support.skill and not support.dice for support in supports):
        yield "rule.support_by_level"


def _number_reasons(check: TwoD6Check, attacker: Score, target: Score) -> Iterator[str]:
    if attacker.special == "fumble" and attacker.total >= target.total:
        yield "ruling.fumble_fails"
    elif attacker.special == "exceptional" and attacker.total < target.total:
        yield "rule.exceptional_succeeds"
    elif not attacker.special and attacker.total == target.total:
        yield "rule.meets_defence" if check.opposed else "rule.meets_difficulty"


def _contest_reasons(attacker: Score, defender: Score) -> Iterator[str]:
    if attacker.special == "fumble":
        yield "ruling.attacker_fumble_loses"
    elif attacker.special == "exceptional":
        stopped = defender.special == "exceptional"
        yield "rule.exceptional_stopped" if stopped else "rule.exceptional_unstopped"
    elif defender.special:
        yield f"ruling.defender_{defender.special}"
    elif attacker.total == defender.total:
        yield "rule.tie"


def _fumble_effects(check: TwoD6Check, own: Score, other: Score | None) -> Iterator[Effect]:
    if own.special == "fumble":
        yield fumble_effect(check.activity, check.spell_level)
    if other and other.special == "fumble":
        # The check says nothing of the other side's activity: stealth is met by noticing.
        name = "defender_fumble" if check.rolls_defence else "opponent_fumble"
        yield Effect(name, options=tables.ACTIVITIES)


def fumble_effect(activity: str | None, spell_level: int) -> Effect:
    if activity is None:
        return Effect("fumble", options=tables.ACTIVITIES)
    if activity != "magic":
        return Effect(f"fumble_{activity}")
    burst = (
        Line("damage_dice", spell_level),
        Line("radius", spell_level * tables.BURST_METRES_PER_LEVEL),
        Line("resistance", (spell_level + 1) * tables.RESISTANCE_PER_LEVEL),
    )
    return Effect("fumble_magic", burst)
