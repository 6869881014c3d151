"""The parts of the form and of a result that are about an opponent with no numbers here."""

from proba.campaign.journal.actions import Damage
from proba.campaign.journal.changes import Participant
from proba.campaign.journal.entries import AnswerState, Entry, FollowUp, Wound
from proba.campaign.journal.thread import Thread
from proba.campaign.requests.request import is_void, state_of
from proba.core.form_model import Values
from proba.markup import IconName, Translator, button, dotted, icon, icon_button
from proba.markup import html as h
from proba.markup.chips import hook_attributes, hook_marks, hooks
from proba.markup.form import Form
from proba.markup.panels import panel_button
from proba.ui.play.state import TARGETS
from proba.ui.play.views.model import RollView
from proba.ui.shared.action_words import request_words

_SYMBOLS: dict[str, IconName] = {"waiting": "hourglass", "answered": "check"}


def rival_parts(
    view: RollView, rival: Participant, open_panel: str | None, *, has_row: bool
) -> tuple[h.Node, h.Node]:
    """The row above the chips, and what stands among them in its place."""
    form = view.form
    if form.model.is_defence(form.values):
        row = attacker_row(form, rival)
        return (row, None) if has_row else (None, row)
    if form.model.against_remote and has_row:
        return _target_row(view, rival, open_panel), None
    return has_row and view.game.target_row(form, open_panel), _target_chip(view, rival)


def _target_chip(view: RollView, target: Participant) -> h.Element:
    words = dotted(view.text("fight.target"), target.name)
    label = view.text("chip.remove", label=words)
    call, is_fixed = view.form.actions.remove_opponent(), view.form.correcting
    chip = button(call, "chip in-force", id="in-force-target", aria_label=label, disabled=is_fixed)
    return chip[icon("crosshair"), h.span(dir="auto")[target.name], icon("x")]


def _target_row(view: RollView, rival: Participant, open_panel: str | None) -> h.Element:
    form, text = view.form, view.text
    words: list[h.Node] = [h.small[text("live.attacking")], " ", h.b(dir="auto")[rival.name]]
    return h.div("#opposition.summary-bar")[
        panel_button(form.actions, TARGETS, "", open_panel == TARGETS, id="open-against")[words]
        if view.targets
        else h.p[words],
        not form.correcting
        and icon_button(form.actions.remove_opponent(), "x", text("live.no_target")),
    ]


def attacker_row(form: Form, attacker: Participant, defence: str = "") -> h.Element:
    """The attack is the other phone's, so it cannot be changed here."""
    text, keys = form.text.shared, ("opponent_total", "opponent_special", "role", "defender_rolls")
    words = attack_words(form.text, attacker, form.values)
    shown = hooks(form, *(key for key in keys if key in form.values))
    return h.div("#opposition.summary-bar", **hook_attributes(shown))[
        h.p[
            h.small[defence or text("live.attacked_by")],
            " ",
            h.span[h.b(dir="auto")[attacker.name], words and f" · {words}"],
        ],
        hook_marks(shown),
    ]


def attack_words(text: Translator, attacker: Participant, values: Values) -> str:
    """Such as "total 15 · Spear"."""
    total, special = values.get("opponent_total"), values.get("opponent_special")
    return dotted(
        None if total is None else text.shared("live.total", total=total),
        text.shared(f"live.special.{special}") if special else None,
        attacker.label,
    )


def reply_line(text: Translator, thread: Thread[Entry], entry: Entry, mark: str) -> h.Node:
    """Nothing, once the verdict itself shows."""
    words = request_words(text, thread, entry, mark)
    if not words and isinstance(entry, FollowUp | Wound):
        damage = Damage(thread, entry)
        words = text("live.reply.answered", name=damage.taker.name, amount=damage.taken or 0)
    state = shown_state(thread, entry)
    return bool(words) and h.p(".reply", data_reply=state)[icon(_SYMBOLS.get(state, "x")), words]


def shown_state(thread: Thread[Entry], entry: Entry) -> AnswerState:
    """The stored "void" and "kept" are of a withdrawal, which may have been taken back."""
    state = state_of(thread, entry)
    if state in ("answered", "kept"):
        return "answered"
    if state == "declined":
        return state
    return "void" if is_void(thread, entry) else "waiting"
