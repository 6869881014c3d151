"""Whom an attack can be aimed at, one tap each."""

from proba.core.character import OWN, RIVAL
from proba.markup import aria_bool, button, dotted, number
from proba.markup import html as h
from proba.markup.chips import hook_attributes, hook_marks
from proba.ui.play.actions.form import aim
from proba.ui.play.views.model import RollView
from proba.ui.play.views.remote import standing_hooks


def targets_row(view: RollView) -> h.Element:
    form, text = view.form, view.text
    sheet = form.sheets.get(OWN if form.model.is_defence(form.values) else RIVAL)
    chosen = sheet.id if sheet else view.rival and view.rival.individual
    standing = form.values.get("opponent_total") if view.rival else None
    shown = standing_hooks(form) if view.rival and not view.has_pad else ()
    buttons = (
        button(
            form.actions.remove_opponent()
            if who.id == chosen and not form.correcting
            else aim(who.id),
            "segment",
            id=f"target-{who.id}",
            data_target=who.name,
            aria_pressed=aria_bool(who.id == chosen),
            disabled=state == "down" and not form.correcting,
        )[
            h.span(dir="auto")[who.name],
            " ",
            h.small[
                dotted(
                    state and text(f"health.{state}"),
                    number(standing) if who.id == chosen and standing is not None else None,
                )
            ],
        ]
        for who, state in view.targets
    )
    frame = h.div(
        "#targets.segments", role="group", aria_label=text("live.targets"), **hook_attributes(shown)
    )
    return frame[buttons, hook_marks(shown)]
