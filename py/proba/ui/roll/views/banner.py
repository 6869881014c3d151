"""What stands in the result's place: a request, a correction, or the invitation to roll."""

from typing import NamedTuple

import htpy as h

from proba.markup.buttons import button, icon_button
from proba.markup.dice import shape
from proba.markup.icons import icon
from proba.markup.text import Translator
from proba.table.draft import REQUESTS
from proba.ui.roll.actions.entries import cancel_correction
from proba.ui.roll.actions.form import leave_link
from proba.ui.roll.state import RollState
from proba.ui.roll.views.model import RollView
from proba.ui.shared.words import dice_words


class Banner(NamedTuple):
    kind: str  # a request's, "correction" or "invitation"
    body: str
    emblem: tuple[tuple[int, int], ...] = ()


def banner_of(view: RollView, state: RollState, *, has_result: bool) -> Banner | None:
    text, has_skills = view.text, bool(view.player and not view.form.by_steppers)
    if correction := state.correction:
        dice = dice_words(text, correction.roll) or "–"
        return Banner("correction", text("correct.hint", dice=dice))
    if view.source in REQUESTS:
        return Banner(view.source, text("request.sheet" if has_skills else "request.numbers"))
    body = text("invitation.skill" if has_skills else "invitation.body")
    return None if has_result else Banner("invitation", body, view.game.emblem)


def banner(text: Translator, shown: Banner) -> h.Element:
    if shown.kind == "correction":
        return h.section("#correcting.result.stack", role="status")[
            h.h2[text("correct.title")],
            h.p(".hint")[shown.body],
            button(cancel_correction())[icon("x"), text("cancel")],
        ]
    if shown.kind in REQUESTS:
        return h.section("#request", role="status")[
            icon("swords" if shown.kind == "hand_over" else "dices"),
            h.div[h.h2[text(f"request.{shown.kind}")], h.p[shown.body]],
            icon_button(leave_link(), "x", text("request.decline")),
        ]
    return h.div(".result.invitation")[
        h.div(".headline")[
            h.div(".dice")[(h.span(".die")[shape(sides, face)] for sides, face in shown.emblem)],
            h.div(".verdict")[h.h2[text("invitation.title")], h.p[shown.body]],
        ]
    ]
