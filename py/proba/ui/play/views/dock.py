"""The bottom of the screen: the pad for real dice, what is in force, the odds and the buttons."""

from proba import registry
from proba.core.character import OWN
from proba.form import edits
from proba.form.resolved import ResolvedForm
from proba.markup import aria_bool, button, icon, number, region
from proba.markup import html as h
from proba.ui.play.actions import dice
from proba.ui.play.actions.form import close_defence
from proba.ui.play.views.in_force import in_force
from proba.ui.play.views.model import RollView
from proba.ui.play.views.odds_bar import odds_bar
from proba.ui.play.views.pad import PadView, draw_pad
from proba.ui.shared.parts import real_dice_button, tray_link
from proba.ui.shared.words import name_unless_alone


def defence_number(resolved: ResolvedForm) -> int | None:
    """The number on the Defend button."""
    draft = resolved.draft
    if not resolved.model.defence or draft.group is not None or draft.setup.source == "correction":
        return None
    defence = resolved.with_draft(edits.open_defence(draft))
    is_known = defence.question not in ("skill", "attribute")
    return registry.view(resolved.game).defence_number(defence.values) if is_known else None


@region("dock")
def dock(view: RollView, defence: int | None, pad: PadView | None) -> h.Element:
    beside = bool(view.form.model.defence) and _defend(view, defence)
    return dock_of(view, pad, in_force(view), beside)


def dock_of(view: RollView, pad: PadView | None, shaping: h.Node, beside: h.Node) -> h.Element:
    """`shaping` is all that shapes the roll, and `beside` the button next to Roll."""
    text, follow_up = view.text, pad.pending if pad and pad.pending and pad.pending.title else None
    if follow_up:
        checks, otherwise = [follow_up.check] if follow_up.check else [], follow_up.title
    else:
        checks = [attempt.check for attempt in view.attempts]
        is_waiting = view.question and not view.form.errors
        otherwise = text("odds.waiting" if is_waiting else "odds.unknown")
    is_long = bool(follow_up or _verdict_without_dice(view) or view.question)
    return h.div("#dock", data_game=view.form.model.check_class.game)[
        pad and draw_pad(view, pad),
        h.div("#in-force") if follow_up else shaping,
        odds_bar(
            view.form.text,
            view.game,
            checks,
            otherwise,
            has_chart=not (follow_up or view.form.in_fight),
            open_words=text("live.judged_there") if view.rival and not follow_up else "",
        ),
        h.div("#triggers")[
            tray_link(text),
            real_dice_button(text, dice.toggle_pad(), is_on=bool(pad)),
            beside,
            h.button(
                "#roll",
                class_={"long": is_long, "asking": bool(view.question and not follow_up)},
                type="submit",
                form="check",
                data_action=dice.roll.name,
            )[follow_up.title if follow_up else _roll_label(view)],
        ],
    ]


def _defend(view: RollView, shown: int | None) -> h.Element:
    return button(
        close_defence() if view.form.defending else dice.defend(),
        "captioned",
        id="defend",
        aria_pressed=aria_bool(view.form.defending),
        disabled=view.form.correcting,
    )[
        icon("shield"),
        h.span[view.text("defend.button")],
        shown is not None and [" ", h.b[number(shown)]],
    ]


def _verdict_without_dice(view: RollView) -> h.Node:
    """The result of a defence that needs no dice."""
    if len(view.attempts) != 1 or view.attempts[0].dice or view.form.correcting:
        return None
    if view.attempts[0].is_asked:
        return view.text("live.ask")
    check, text = view.attempts[0].check, view.form.text
    result = registry.game(check.game).resolve(check, ())
    score, caption = view.game.big_number(text, check, result)
    # The button has no room for a name.
    is_you = not name_unless_alone(view.attempts[0].cast)
    said = is_you and view.game.sentence(text, check, result, "")
    word = said or view.game.verdict(text, result.outcome, check.defending).word
    return score is not None and [word, " ", h.small[f"{number(score)} {caption}"]]


def _roll_label(view: RollView) -> h.Node:
    text = view.text
    if view.question:
        return text(f"question.{view.question}")
    if view.form.correcting:
        return text("correct.button")
    secret: h.Node = view.secrecy and [" ", h.small[text(f"live.secrecy.{view.secrecy}")]]
    if len(view.attempts) > 1:
        return [text("group.button", count=len(view.attempts)), secret]
    sheet = registry.game(view.form.model.check_class.game).sheet
    spent: list[h.Node] = [
        [" ", h.small[view.form.text(f"spend.{cost.pool}", count=-cost.by)]]
        for attempt in view.attempts
        for cost in sheet.declared(attempt.check)
        if cost.role == OWN and cost.pool in sheet.points
    ]
    if verdict := _verdict_without_dice(view):
        return [verdict, spent, secret]
    # The grid may have scrolled out of sight.
    picked = [
        attempt.cast[OWN].label for attempt in view.attempts if OWN in attempt.cast and not secret
    ]
    named: h.Node = [[" ", h.small(".picked", dir="auto")[label]] for label in picked if label]
    return [text("roll"), named, spent, secret]
