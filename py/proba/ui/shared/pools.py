"""Steppers for a character's points and burned levels."""

from collections.abc import Iterator

import htpy as h

from proba.core.character import Character
from proba.core.fields import Slot, Whole
from proba.core.numbers import has_sign
from proba.core.sheet import POINTS
from proba.markup import Translator, icon_button
from proba.markup.inputs import number_input
from proba.table import pools
from proba.table.ledger import pools_of
from proba.ui.action import Action, Context
from proba.ui.shared.inputs import Inputs, entered_value
from proba.ui.shared.notices import warn
from proba.ui.shared.words import pool_name

_CHANGE = Whole(-POINTS.high, POINTS.high)


@Action
def set_pool(ctx: Context, character: str, pool: str) -> None:
    """A number with a sign is added, and one without is the new amount."""
    is_change, stamp = has_sign(ctx.event.value), ctx.stamp()
    number = entered_value(ctx, Slot("amount", _CHANGE if is_change else POINTS, None))
    if number is not None:
        command = pools.step_pool if is_change else pools.set_pool
        ctx.store.record(lambda table: command(table, stamp, character, pool, number))
        warn(ctx, None)


def pool_rows(
    text: Translator, inputs: Inputs, character: Character, only: list[str] | None = None
) -> Iterator[h.Element]:
    for pool in (one for one in pools_of(character).values() if only is None or one.key in only):
        key, amount, most, *_ = pool
        name, call = pool_name(text, character.game, pool), set_pool(character.id, key)
        label = name if most is None else text("pools.of", pool=name, most=most)
        slot = Slot(
            "amount", Whole(pool.least, POINTS.high if most is None else max(most, amount)), 0
        )
        given = inputs.input(text, f"sheet-pool-{character.id}-{key}", label, slot, amount, call)
        yield h.div(".pool-row")[
            number_input(given, inline=True, by_steps=True),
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
