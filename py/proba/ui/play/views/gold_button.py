"""The one gold button. It says what it will do, and with what chance."""

from fractions import Fraction

from proba import registry
from proba.campaign.journal.ledger import pools_of
from proba.core.character import OWN, RIVAL
from proba.markup import dotted, number
from proba.markup import html as h
from proba.ui.play.actions import dice
from proba.ui.play.pending import PendingRoll
from proba.ui.play.views.model import RollView
from proba.ui.play.views.odds_bar import chance_words, odds_of, without_points
from proba.ui.shared.words import name_unless_alone

_LONGEST_LARGE_LABEL = 13  # letters


def gold_button(view: RollView, follow_up: PendingRoll | None) -> h.Element:
    if follow_up:
        checks = [follow_up.check] if follow_up.check else []
        words, chance, remark = follow_up.title, chance_words(view.text, view.game, checks), ""
    else:
        words, chance, remark = _label(view)
    return h.button(
        "#roll",
        class_={
            "long": len(words) > _LONGEST_LARGE_LABEL or bool(remark),
            "asking": bool(view.question and not follow_up),
        },
        type="submit",
        form="check",
        data_action=dice.roll.name,
        data_primary=True,
    )[
        h.span(".deed", dir="auto")[words],
        chance and [" ", h.span(".chance")[chance]],
        remark and [" ", h.small[remark]],
    ]


def _label(view: RollView) -> tuple[str, str, str]:
    """What it does, its chance, and what else the player should know."""
    text, attempts = view.text, view.attempts
    if view.question:
        return text(f"question.{view.question}"), "", ""
    if view.form.correcting:
        return text("correct.button"), "", ""
    secret = text(f"live.secrecy.{view.secrecy}") if view.secrecy else None
    chance = chance_words(text, view.game, [attempt.check for attempt in attempts])
    if len(attempts) != 1:
        group = "fight.together" if view.form.in_fight else "group.button"
        words = text(group, count=len(attempts)) if attempts else text("roll")
        chance = _chance_to_hit(view) if view.form.in_fight else chance
        return words, chance, secret or ""
    ((check, cast, _),), spent = attempts, _spending(view)
    if view.form.in_fight and RIVAL in cast and not view.request:
        attacker, target = (RIVAL, OWN) if check.is_defence else (OWN, RIVAL)
        words = text("action.attacks", attacker=cast[attacker].name, target=cast[target].name)
        shown = text("fight.appears") if cast[attacker].individual in view.hidden else None
        return words, _chance_to_hit(view), dotted(spent, shown, secret)
    if not attempts[0].dice:
        verdict, numbers = _verdict_without_dice(view)
        return verdict, "", dotted(numbers, spent, secret)
    label = cast[OWN].label if OWN in cast else ""
    if check.is_defence:
        words = text("defend.named", skill=label) if label else text("defend.button")
    elif view.rival:
        words = text("fight.attack", name=view.rival.name)
    else:
        words = text("roll.named", skill=label) if label else text("roll")
    return words, chance, dotted(spent, secret)


def _chance_to_hit(view: RollView) -> str:
    """In the d20 game it is the target who rolls."""
    checks = [attempt.check for attempt in view.attempts]
    if not (checks and checks[0].is_defence):
        return chance_words(view.text, view.game, checks)
    defended = sum(
        view.game.chance_to_win(check, odds_of(check)) or Fraction(0) for check in checks
    )
    return view.text.percent(1 - Fraction(defended) / len(checks))


def _spending(view: RollView) -> str:
    text, check = view.form.text, view.attempts[0].check
    sheet = registry.game(check.game).sheet
    costs = (cost for cost in sheet.declared(check) if cost.role == OWN)
    spent = [
        text(f"spend.{cost.pool}", count=-cost.by) for cost in costs if cost.pool in sheet.points
    ]
    is_known = bool(spent and chance_words(text, view.game, [check]))
    return dotted(_cost(view), *spent, without_points(text, view.game, check) if is_known else None)


def _cost(view: RollView) -> str:
    who, sheet = view.attempts[0].cast.get(OWN), view.form.sheets.get(OWN)
    if not (who and who.cost and sheet):
        return ""
    pool = pools_of(sheet)[who.paid_from]
    key = "saved.costs" if who.cost <= pool.amount else "saved.too_little"
    return view.text(key, cost=who.cost, counter=pool.counter or "", left=pool.amount)


def _verdict_without_dice(view: RollView) -> tuple[str, str]:
    (check, cast, _), text = view.attempts[0], view.form.text
    result = registry.game(check.game).resolve(check, ())
    score, caption = view.game.big_number(text, check, result)
    # The button has no room for a name.
    said = not name_unless_alone(cast) and view.game.sentence(text, check, result, "")
    word = said or view.game.verdict(text, result.outcome, check.defending).word
    return word, caption if score is None else f"{number(score)} {caption}"
