"""The bottom of the screen: what is in force, the pad or the choices, and the buttons."""

from proba import registry
from proba.form import edits
from proba.form.resolved import ResolvedForm, is_number_unset
from proba.markup import aria_bool, button, icon, number, region
from proba.markup import html as h
from proba.ui.play.actions import dice
from proba.ui.play.actions.form import close_defence
from proba.ui.play.pending import PendingRoll
from proba.ui.play.views.gold_button import gold_button
from proba.ui.play.views.in_force import follow_up_in_force, in_force
from proba.ui.play.views.model import RollView
from proba.ui.play.views.odds_bar import odds_bar
from proba.ui.play.views.pad import PadView, draw_pad, take_back
from proba.ui.shared.parts import real_dice_button


def defence_number(resolved: ResolvedForm) -> int | None:
    """The number on the Defend button."""
    draft = resolved.draft
    if not resolved.model.defence or draft.group is not None or draft.setup.source == "correction":
        return None
    defence = resolved.with_draft(edits.open_defence(draft))
    is_known = defence.question not in ("skill", "attribute") and not is_number_unset(defence)
    return registry.view(resolved.game).defence_number(defence.values) if is_known else None


@region("dock")
def dock(
    view: RollView,
    defence: int | None,
    pad: PadView | None,
    choices: h.Node,
    due: tuple[PendingRoll, str] | None,
) -> h.Element:
    """The pad, or else the choices after a roll, take the place of the first row.

    `due` is a check that the last result calls for, with its terms in words.
    """
    text = view.text
    if due:
        skip = button(dice.clear_pad(), "captioned", id="skip")[icon("x"), h.span[text("skip")]]
        return dock_of(view, pad, [choices, follow_up_in_force(view, *due)], skip, due[0])
    shaping = [choices, in_force(view, has_row=not (pad or choices))]
    return dock_of(view, pad, shaping, bool(view.form.model.defence) and _defend(view, defence))


def dock_of(
    view: RollView,
    pad: PadView | None,
    shaping: h.Node,
    beside: h.Node,
    due: PendingRoll | None = None,
) -> h.Element:
    """`shaping` is all that shapes the roll, and `beside` the button next to the gold one."""
    text = view.text
    waiting = pad.pending if pad and pad.pending and pad.pending.title and not due else None
    if follow_up := due or waiting:
        checks, otherwise = [follow_up.check] if follow_up.check else [], follow_up.title
    else:
        checks = [attempt.check for attempt in view.attempts]
        is_asking = view.question and not view.form.errors
        otherwise = text(f"question.{view.question}" if is_asking else "odds.unknown")
    if pad and pad.faces:
        beside = take_back(text, pad.faces)
    elif waiting:
        beside = button(dice.clear_pad(), "captioned")[icon("x"), h.span[text("cancel")]]
    open_words = text("live.judged_there") if view.rival and not follow_up else ""
    return h.div("#dock", data_game=view.form.model.check_class.game)[
        pad and draw_pad(view, pad),
        h.div("#in-force") if waiting else shaping,
        odds_bar(view.form.text, view.game, checks, otherwise, open_words=open_words),
        h.div("#triggers")[
            real_dice_button(text, dice.toggle_pad(), is_on=bool(pad)),
            beside,
            gold_button(view, follow_up),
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
