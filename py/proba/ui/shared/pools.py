"""Steppers for a character's points and burned levels."""

from collections.abc import Iterator

import htpy as h

from proba.core.character import Character
from proba.core.fields import Slot, Whole
from proba.core.sheet import POINTS
from proba.markup import Translator, icon_button
from proba.markup.inputs import number_input
from proba.table import sheets
from proba.table.ledger import pools_of
from proba.ui.action import Action, Context
from proba.ui.shared.inputs import Inputs, entered_value
from proba.ui.shared.notices import warn
from proba.ui.shared.words import pool_name


@Action
def set_pool(ctx: Context, character: str, pool: str) -> None:
    amount, stamp = entered_value(ctx, Slot("amount", POINTS, 0)), ctx.stamp()
    ctx.store.record(lambda table: sheets.set_pool(table, stamp, character, pool, amount))
    warn(ctx, None)


def pool_rows(text: Translator, inputs: Inputs, character: Character) -> Iterator[h.Element]:
    for key, amount, most, attribute in pools_of(character).values():
        name, call = pool_name(text, character.game, key, attribute), set_pool(character.id, key)
        label = name if most is None else text("pools.of", pool=name, most=most)
        slot = Slot("amount", Whole(0, POINTS.high if most is None else max(most, amount)), 0)
        given = inputs.input(text, f"sheet-pool-{character.id}-{key}", label, slot, amount, call)
        yield h.div(".pool-row")[
            number_input(given, inline=True),
            most is not None
            and icon_button(
                call,
                "rotate-ccw",
                text("pools.restore", pool=name),
                id=f"restore-{key}",
                value=most,
                data_input=given.id,
                disabled=amount >= most,
            ),
        ]
