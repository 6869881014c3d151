"""Shown in place of a result: a request, a correction, or the invitation to roll."""

import htpy as h
from markupsafe import Markup

from proba.markup import Translator, button, cached, icon, icon_button
from proba.markup.dice import shape
from proba.table.draft import REQUESTS, Source
from proba.ui.roll.actions.entries import cancel_correction
from proba.ui.roll.actions.form import leave_link
from proba.ui.roll.state import Correction
from proba.ui.roll.views.model import RollView
from proba.ui.shared.words import dice_words


def banner(view: RollView, correction: Correction | None, *, has_result: bool) -> Markup | None:
    text, has_skills = view.text, bool(view.player and not view.form.by_steppers)
    if correction:
        return _correction(text, dice_words(text, correction.roll) or "–")
    if view.source in REQUESTS:
        return _request(text, view.source, has_skills)
    return None if has_result else _invitation(text, view.game.emblem, has_skills)


@cached
def _correction(text: Translator, dice: str) -> h.Node:
    return h.section("#correcting.result.stack", role="status")[
        h.h2[text("correct.title")],
        h.p(".hint")[text("correct.hint", dice=dice)],
        button(cancel_correction())[icon("x"), text("cancel")],
    ]


@cached
def _request(text: Translator, source: Source, has_skills: bool) -> h.Node:
    body = text("request.sheet" if has_skills else "request.numbers")
    return h.section("#request", role="status")[
        icon("swords" if source == "hand_over" else "dices"),
        h.div[h.h2[text(f"request.{source}")], h.p[body]],
        icon_button(leave_link(), "x", text("request.decline")),
    ]


@cached
def _invitation(text: Translator, emblem: tuple[tuple[int, int], ...], has_skills: bool) -> h.Node:
    dice = h.div(".dice")[(h.span(".die")[shape(*die)] for die in emblem)]
    body = h.p[text("invitation.skill" if has_skills else "invitation.body")]
    verdict = h.div(".verdict")[h.h2[text("invitation.title")], body]
    return h.div(".result.invitation")[h.div(".headline")[dice, verdict]]
