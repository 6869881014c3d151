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
    support_faces, faces, defender_faces = throws
    side = rules.main_side(check)
    main = _tally(MAIN, side, faces)
    if check.support_skill:
        bonus = Line("support", rules.support_bonus(check, support_faces))
        main = main._replace(lines=(*main.lines, bonus))
    own = Score(main.total, side.special(faces))
    other = rules.opposition(check, defender_faces)
    rungs = rules.rungs_reached(main.total) if outcome == "open" else []
    return Result(
        outcome,
        tallies=(*_support(check, support_faces), main, *_defence(check, defender_faces)),
        target=other.total if other else None,
        reached=rungs[-1] if rungs else None,
        reasons=tuple(_outcome_reasons(check, own, other)),
        effects=tuple(_fumble_effects(check, own, other)),
    )


def _tally(name: str, side: Side, faces: Faces) -> Tally:
    return Tally(name, side.lines(faces), 6, faces, reasons=tuple(_dice_reasons(side, faces)))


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


def _support(check: TwoD6Check, faces: Faces) -> Iterator[Tally]:
    if check.rolls_support:
        side = rules.support_side(check)
        special = side.special(faces)
        reasons = (f"ruling.support_{special}",) if special else ()
        yield Tally("support", side.lines(faces), 6, faces, reasons=reasons)


def _defence(check: TwoD6Check, faces: Faces) -> Iterator[Tally]:
    if check.rolls_defence:
        yield _tally("defender", rules.defender_side(check), faces)
    elif check.defender_skill is not None:
        reasons = ("house.defender_adds_attribute",) if check.defender_adds_attribute else ()
        yield Tally("defender", rules.passive_defence(check), reasons=reasons)


def _outcome_reasons(check: TwoD6Check, own: Score, other: Score | None) -> Iterator[str]:
    if other is None:
        if not own.special:
            yield "ruling.open"
    elif check.opponent_total is not None and check.defending:
        yield from _contest_reasons(other, own)
    elif check.opponent_total is not None or check.rolls_defence:
        yield from _contest_reasons(own, other)
    elif own.special == "fumble" and own.total >= other.total:
        yield "ruling.fumble_fails"
    elif own.special == "exceptional" and own.total < other.total:
        yield "rule.exceptional_succeeds"
    elif not own.special and own.total == other.total:
        yield "rule.meets_defence" if check.opposed else "rule.meets_difficulty"

    if check.support_skill and not check.rolls_support:
        yield "rule.support_by_level"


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
        ("damage_dice", spell_level),
        ("radius", spell_level * tables.BURST_METRES_PER_LEVEL),
        ("resistance", (spell_level + 1) * tables.RESISTANCE_PER_LEVEL),
    )
    return Effect("fumble_magic", burst)
