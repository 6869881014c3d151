"""The pad that takes the faces of real dice, one tap a die."""

import htpy as h

from proba.markup.buttons import button, icon_button
from proba.markup.dice import shape
from proba.markup.inputs import text_input
from proba.markup.memory import drawn_once
from proba.markup.text import Translator, dotted
from proba.ui.roll.dock import Dock
from proba.ui.roll.throws import Throw


def pad(parts: Dock) -> h.Element:
    text, throw, faces = parts.view.text, parts.throw, parts.faces
    frame = h.section("#pad", aria_label=text("pad.toggle"))
    cancel = parts.follow_up and icon_button("disarm", "x", text("cancel"))
    if parts.due:
        return frame[_choice(parts)]
    if not throw or not throw.dice:
        words = (throw.title or text("pad.no_dice")) if throw else text("pad.not_yet")
        return frame[h.div(".pad-head")[h.p[words], cancel]]
    prompt = text("pad.prompt", number=len(faces) + 1, dice=len(throw.dice))
    so_far = ", ".join(map(str, faces)) and text("pad.so_far", faces=", ".join(map(str, faces)))
    return frame[
        h.div(".pad-head")[
            h.p[
                h.b[dotted(throw.title, throw.whose[len(faces)] if throw.whose else None, prompt)],
                " ",
                so_far,
            ],
            bool(faces) and icon_button("take_back_face", "delete", text("pad.take_back")),
            cancel,
        ],
        throw.takes_total and _total(parts, throw),
        _keys(text, throw.dice[len(faces)]),
    ]


def _choice(parts: Dock) -> h.Node:
    text = parts.view.text
    follow_ups = (
        button(
            "take_offer",
            "chip solid",
            data_id=due.entry,
            data_state=due.state,
            data_offer=due.offer,
            data_answers=f"ask-{due.entry}-{due.offer}",
        )[due.title]
        for due in parts.due
    )
    return [
        h.div(".pad-head")[h.p[h.b[text("pad.for_what")]]],
        h.div(".chips")[
            follow_ups, button("put_off", data_state=parts.due[0].state)[text("pad.new_roll")]
        ],
    ]


def _total(parts: Dock, throw: Throw) -> h.Element:
    text = parts.view.text
    given = parts.inputs.input(text, "pad-total", text("pad.total"), throw.total_slot)
    return h.div(".with-button")[
        text_input(given, enter="give-total", unseen=True, inputmode="numeric"),
        button("give_total", "chip solid", id="give-total")[text("pad.use_total")],
    ]


@drawn_once
def _keys(text: Translator, sides: int) -> h.Node:
    keys = (
        button(
            "tap_face",
            "key",
            id=f"key-{face}",
            data_value=face,
            aria_label=text("pad.key", face=face),
        )[h.span(".die")[shape(sides, face)] if sides == 6 else face]
        for face in range(1, sides + 1)
    )
    return h.div(".keys")[keys]
