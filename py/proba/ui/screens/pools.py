"""Steppers for a character's points and burned levels."""

from collections.abc import Iterator

import htpy as h

from proba.core.character import Character
from proba.core.fields import Slot, Whole
from proba.core.sheet import POINTS
from proba.markup.buttons import icon_button
from proba.markup.inputs import number_input
from proba.markup.text import Translator
from proba.table.ledger import pools_of
from proba.ui.typed_inputs import HeldInputs
from proba.ui.words import pool_name


def pool_rows(text: Translator, inputs: HeldInputs, character: Character) -> Iterator[h.Element]:
    for key, amount, most, attribute in pools_of(character).values():
        name = pool_name(text, character.game, key, attribute)
        label = name if most is None else text("pools.of", pool=name, most=most)
        slot = Slot("amount", Whole(0, POINTS.high if most is None else max(most, amount)), 0)
        target = {"character": character.id, "pool": key}
        given = inputs.input(
            text,
            f"sheet-pool-{character.id}-{key}",
            label,
            slot,
            amount,
            "characters.set_pool",
            **target,
        )
        yield h.div(".pool-row")[
            number_input(given, inline=True),
            most is not None
            and icon_button(
                "characters.set_pool",
                "rotate-ccw",
                text("pools.restore", pool=name),
                id=f"restore-{key}",
                data_value=most,
                disabled=amount >= most,
                **given.data,
            ),
        ]
