"""Skills, attributes and saved checks as a grid of buttons."""

import json
from collections.abc import Iterable

import htpy as h

from proba.core.character import Pick, Trait
from proba.markup.buttons import button, truth
from proba.markup.form import Form
from proba.markup.memory import drawn_once


@drawn_once
def cell(action: str, name: str, note: str, is_on: bool, **attributes: h.Attribute) -> h.Node:
    return button(action, "cell", aria_pressed=truth(is_on), **attributes)[
        h.span(dir="auto")[name], " ", note and h.small[note]
    ]


def seat_grid(
    form: Form, seat: str, skills: Iterable[Trait], owner: str | None = None
) -> h.Element:
    """Skills for a seat other than the player's own. A tap fills the seat and closes the panel."""
    chosen = form.picks.get(seat, Pick())
    return h.div(".grid", id=f"seat-{seat}")[
        (
            cell(
                "fill",
                skill.name,
                str(skill.values["level"]),
                (chosen.skill, chosen.character) == (skill.id, owner),
                data_values=json.dumps({seat: str(Pick(None, skill.id, owner))}),
                data_close="1",
            )
            for skill in skills
        )
    ]
