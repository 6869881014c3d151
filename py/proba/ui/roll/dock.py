"""Under the thumb: the pad for real dice, what is in force, the odds and the buttons."""

from typing import NamedTuple

import htpy as h

from proba import registry
from proba.core.character import OWN
from proba.core.dice import Faces
from proba.markup.buttons import button, icon_button, truth
from proba.markup.icons import icon
from proba.markup.text import number
from proba.ui.roll.in_force import in_force
from proba.ui.roll.odds_bar import odds_bar
from proba.ui.roll.throws import Throw
from proba.ui.roll.view import RollView
from proba.ui.typed_inputs import HeldInputs


class Due(NamedTuple):
    """A follow-up that the next faces may be meant for."""

    title: str
    entry: str
    state: str
    offer: str


class Dock(NamedTuple):
    view: RollView
    defence_number: int | None
    has_pad: bool = False
    throw: Throw | None = None
    faces: Faces = ()
    due: tuple[Due, ...] = ()
    inputs: HeldInputs = HeldInputs()

    @property
    def follow_up(self) -> Throw | None:
        return self.throw if self.throw and self.throw.title else None


def dock(parts: Dock) -> h.Element:
    view, text, follow_up = parts.view, parts.view.text, parts.follow_up
    if follow_up:
        checks, otherwise = [follow_up.check] if follow_up.check else [], follow_up.title
    else:
        checks, otherwise = [attempt.check for attempt in view.attempts], _no_odds_words(view)
    is_long = bool(follow_up or _standing_verdict(view) or view.question)
    return h.div("#dock", data_game=view.form.model.check_class.game)[
        parts.has_pad and _pad(parts),
        h.div("#in-force") if follow_up else in_force(view),
        odds_bar(view.form.text, view.game, checks, otherwise, has_chart=not follow_up),
        h.div("#triggers")[
            icon_button(
                "toggle_pad",
                "hand",
                text("pad.toggle"),
                id="real-dice",
                aria_pressed=truth(parts.has_pad),
            ),
            bool(view.form.model.defence) and _defend(parts),
            h.button(
                "#roll",
                class_={"long": is_long, "asking": bool(view.question and not follow_up)},
                type="submit",
                form="check",
                data_action="roll",
            )[follow_up.title if follow_up else _roll_label(view)],
        ],
    ]


def _no_odds_words(view: RollView) -> str:
    return view.text("odds.unknown" if view.form.errors or not view.question else "odds.waiting")


def _pad(parts: Dock) -> h.Node:
    from proba.ui.roll.pad import pad

    return pad(parts)


def _defend(parts: Dock) -> h.Element:
    view, text = parts.view, parts.view.text
    shown = parts.defence_number
    return button(
        "close_defence" if view.defending else "defend",
        "",
        id="defend",
        aria_pressed=truth(view.defending),
        disabled=view.form.correcting,
    )[
        icon("shield"),
        h.span[text("defend.button"), shown is not None and [" ", h.b[number(shown)]]],
    ]


def _standing_verdict(view: RollView) -> h.Node:
    """The result of a defence that needs no dice."""
    if len(view.attempts) != 1 or view.attempts[0].dice or view.form.correcting:
        return None
    check, text = view.attempts[0].check, view.form.text
    result = registry.game(check.game).resolve(check, ())
    score, caption = view.game.standing(text, check, result)
    word = view.game.verdict(text, check, result.outcome).word
    return score is not None and [word, " ", h.small[f"{number(score)} {caption}"]]


def _roll_label(view: RollView) -> h.Node:
    text = view.text
    if view.question:
        return text(f"question.{view.question}")
    if view.form.correcting:
        return text("correct.button")
    if len(view.attempts) > 1:
        return text("group.button", count=len(view.attempts))
    sheet = registry.game(view.form.model.check_class.game).sheet
    spent = [
        view.form.text(f"spend.{cost.pool}", count=-cost.by)
        for attempt in view.attempts
        for cost in sheet.declared(attempt.check)
        if cost.seat == OWN and cost.pool in sheet.points
    ]
    return [_standing_verdict(view) or text("roll"), *([" ", h.small[words]] for words in spent)]
