"""Why a d20 test came out as it did, and what follows from it."""

from collections.abc import Iterator

from proba.core.dice import Faces
from proba.core.result import MAIN, Effect, Line, Result, Tally, total_of
from proba.games.d20 import rules, tables
from proba.games.d20.check import D20Check

_GRIT = (Line("grit", tables.GRIT),)


def explain(check: D20Check, outcome: str, throws: list[Faces]) -> Result:
    (faces,) = throws
    if check.test == "defence":
        tally = Tally(MAIN, (Line("die", faces[0]),), 20, faces)
        return Result(outcome, (tally,), target=check.defence, reasons=("rule.defence",))
    die = rules.kept_die(check, faces)
    dropped = tuple(position for position in range(len(faces)) if position != faces.index(die))
    lines = rules.lines(check, die)
    return Result(
        outcome,
        tallies=(Tally(MAIN, lines, 20, faces, dropped, tuple(_roll_reasons(check))),),
        target=tables.HIT_FROM[check.rank],
        reasons=tuple(_outcome_reasons(outcome, die, total_of(lines))),
        effects=tuple(_effects(check, outcome)),
    )


def _roll_reasons(check: D20Check) -> Iterator[str]:
    if check.advantage:
        yield "ruling.cancelled" if check.hindered else "ruling.keep_higher"
    elif check.hindered:
        yield "ruling.keep_lower"
    if check.burned:
        yield "rule.burned"
    if check.factors == tables.ASSUMED_FACTORS and rules.factor(check, check.effective_level):
        yield "ruling.assumed_factor"


def _outcome_reasons(outcome: str, die: int, total: int) -> Iterator[str]:
    if outcome == "triumph":
        yield "ruling.triumph_only" if total >= tables.SUPERB_FROM else "rule.natural_twenty"
    elif outcome == "fumble":
        yield "rule.natural_one" if die == 1 else "rule.fumble_range"
    elif die == 1:
        yield "ruling.masters_one"
    elif outcome == "hit" and total >= 20:
        yield "ruling.high_hit"


def _effects(check: D20Check, outcome: str) -> Iterator[Effect]:
    match outcome:
        case "triumph" if check.in_combat:
            yield Effect("triumph_in_combat", _GRIT, tables.TRIUMPH_OPTIONS)
        case "fumble" if check.in_combat:
            yield Effect("fumble_in_combat")
        case "fumble":
            yield Effect("fumble")
        case "triumph" | "superb" | "complication":
            yield Effect(outcome, _GRIT)
