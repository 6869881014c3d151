"""Asks for the faces of real dice: on keys, typed where keys would be too many, or as a total."""

from proba.core.dice import Faces
from proba.markup import Translator, button, cached, dotted
from proba.markup import html as h
from proba.markup.dice import shape
from proba.markup.inputs import text_input
from proba.ui.play.actions import pad
from proba.ui.play.pending import PendingRoll
from proba.ui.shared.inputs import Inputs

MOST_KEYS = 20
_KEYS_IN_A_ROW = 7
_MOST_LISTED = 8


def ask_for_face(
    text: Translator,
    inputs: Inputs,
    pending: PendingRoll,
    faces: Faces,
    *,
    about: str = "",
    names_die: bool = True,
) -> h.Node:
    """The inside of a pad, for the first of the dice that has no face yet."""
    dice, sides = pending.dice, pending.dice[len(faces)]
    name = text("die.name", sides=sides) if names_die else None
    prompt = text("pad.prompt", number=len(faces) + 1, dice=len(dice))
    listed = "… " * (len(faces) > _MOST_LISTED) + ", ".join(map(str, faces[-_MOST_LISTED:]))
    total = inputs.input(text, pad.TOTAL_INPUT, text("pad.total"), pending.total_slot)
    return [
        h.div(".pad-head")[
            h.p[h.b[dotted(about, name, prompt)], " ", listed and text("pad.so_far", faces=listed)],
        ],
        pending.takes_total
        and h.div(".with-button")[
            text_input(total, enter="give-total", unseen=True, inputmode="numeric"),
            button(pad.give_total(), "chip solid", id="give-total")[text("pad.use_total")],
        ],
        _keys(text, sides) if sides <= MOST_KEYS else _typed_face(text, inputs, sides),
    ]


def _typed_face(text: Translator, inputs: Inputs, sides: int) -> h.Element:
    label = text("pad.typed_face", sides=sides)
    face = inputs.input(text, pad.FACE_INPUT, label, pad.face_slot(sides))
    return h.div(".keys.with-button")[
        text_input(face, enter="give-face", unseen=True, inputmode="numeric"),
        button(pad.give_face(), "chip solid", id="give-face")[text("pad.use_face")],
    ]


@cached
def _keys(text: Translator, sides: int) -> h.Node:
    keys = (
        button(pad.tap_face(face), "key", id=f"key-{face}", aria_label=text("pad.key", face=face))[
            h.span(".die")[shape(sides, face)] if sides == 6 else face
        ]
        for face in range(1, sides + 1)
    )
    return h.div(class_=["keys", {"many": sides > _KEYS_IN_A_ROW}])[keys]
