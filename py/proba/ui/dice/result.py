"""The card that shows the tray's latest roll."""

from proba.campaign.journal.entries import DiceRoll, Entry
from proba.campaign.journal.thread import Thread
from proba.core.character import OWN
from proba.markup import Translator, dotted, number, region
from proba.markup import html as h
from proba.markup.dice import shape
from proba.markup.formula import formula_dice, formula_sum
from proba.ui.play.actions.entries import undo
from proba.ui.play.tray import localised
from proba.ui.shared.parts import redo_button, undo_button


@region("tray-result")
def result_card(text: Translator, thread: Thread[Entry] | None, just_rolled: str | None) -> h.Node:
    entry = thread.entry if thread else None
    if not (thread and isinstance(entry, DiceRoll)):
        return h.div("#tray-result")[_invitation(text)]
    result, count = entry.result, len(entry.result.dice)
    about = dotted(
        text("entry.undone") if thread.undone else None,
        localised(text, entry.formula),
        entry.at(OWN).name,
        text("entry.own_dice") if entry.own_dice else None,
    )
    card = h.section(
        "#result",
        class_=["result", {"undone": bool(thread.undone), "some": count > 3, "many": count > 12}],
        data_outcome=result.outcome,
        data_total=result.total,
        data_tone="neutral",
        aria_label=text("result.latest"),
    )
    return h.div("#tray-result")[
        card[
            h.div(".with-tools")[h.p(".about")[about], _tools(text, thread)],
            # A new id makes new elements, so that the same result twice still tumbles twice.
            h.div(id=f"roll-{entry.id}", class_=["landed", {"fresh": entry.id == just_rolled}])[
                h.div(".verdict")[h.h2[number(result.total or 0)], " ", h.p[formula_sum(result)]],
                formula_dice(text, result, hooked=True),
                entry.words and h.p(".table-row", dir="auto")[entry.words],
            ],
        ]
    ]


def _tools(text: Translator, thread: Thread[Entry]) -> h.Element:
    redo = thread.redoable if thread.undone else None
    return h.div(".tools")[
        not thread.undone
        and undo_button(text, undo(thread.entry.id, thread.version), text("undo.roll"), "undo"),
        redo is not None and redo_button(text, undo(redo.id), "redo"),
    ]


def _invitation(text: Translator) -> h.Element:
    return h.section(".result.invitation")[
        h.div(".dice.ghosts")[(h.span(".die")[shape(sides, sides)] for sides in (4, 8, 12))],
        h.p(".hint")[text("tray.invitation")],
    ]
