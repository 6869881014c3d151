"""Shown in place of a result: a request, a correction, or the invitation to roll."""

from markupsafe import Markup

from proba.core.character import OWN
from proba.markup import Translator, cached, icon, icon_button
from proba.markup import html as h
from proba.markup.dice import shape
from proba.ui.play.actions.entries import cancel_correction
from proba.ui.play.actions.form import leave_link
from proba.ui.play.state import Correction
from proba.ui.play.views.model import RollView
from proba.ui.play.views.result import dice_button
from proba.ui.shared.words import dice_words


def banner(
    view: RollView, correction: Correction | None, *, has_result: bool, can_tap_dice: bool
) -> Markup | None:
    text, has_skills = view.text, bool(view.player and not view.form.by_steppers)
    if correction:
        return _correction(text, dice_words(text, correction.roll) or "–")
    if request := view.request:
        body = text("request.sheet" if has_skills else "request.numbers")
        if view.question == "withdrawn":
            body = text("live.withdrawn")
        elif named := request.skill or request.attribute:
            body = _asked_for(view, named)
        return _request(
            text, request.kind, body, text("close" if request.id else "request.decline")
        )
    return None if has_result else _invitation(text, view.game.emblem, has_skills, can_tap_dice)


def _asked_for(view: RollView, named: str) -> str:
    sheet, pick = view.form.sheets.get(OWN), view.form.picks.get(OWN)
    if sheet and pick and not pick.skill and not sheet.pick_named(named, named):
        return view.text("live.lacks_skill", skill=named, instead=sheet.label(pick))
    return view.text("live.asked_for", skill=named)


@cached
def _correction(text: Translator, dice: str) -> h.Node:
    return h.section("#correcting.result.brief", role="status")[
        h.h2[text("correct.title")],
        h.p(".hint")[text("correct.hint", dice=dice)],
        icon_button(cancel_correction(), "x", text("cancel")),
    ]


@cached
def _request(text: Translator, kind: str, body: str, closing: str) -> h.Node:
    return h.section("#request", role="status")[
        icon("swords" if kind == "attack" else "dices"),
        h.div[h.h2[text(f"request.{kind}")], h.p[body]],
        icon_button(leave_link(), "x", closing),
    ]


@cached
def _invitation(
    text: Translator, emblem: tuple[tuple[int, int], ...], has_skills: bool, can_tap_dice: bool
) -> h.Node:
    dice = h.div(".dice")[(h.span(".die")[shape(*die)] for die in emblem)]
    body = h.p[text("invitation.skill" if has_skills else "invitation.body")]
    verdict = h.div(".verdict")[h.h2[text("invitation.title")], body]
    return h.div(".result.brief.invitation")[
        h.div(".top")[
            h.div(".headline")[dice, verdict], can_tap_dice and dice_button(text, len(emblem))
        ]
    ]
