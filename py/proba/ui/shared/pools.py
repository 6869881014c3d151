"""Steppers for a character's points, counters and burned levels."""

from collections.abc import Collection, Iterator

from proba import registry
from proba.campaign.characters import pools
from proba.campaign.journal.ledger import pool_of, pools_of
from proba.core.character import TEMPORARY, Character
from proba.core.fields import Slot, Whole
from proba.core.numbers import has_sign
from proba.core.sheet import COUNT, POINTS, Pool
from proba.markup import Call, Translator, button, cached, icon, number, signed
from proba.markup import html as h
from proba.markup.inputs import Input, number_input
from proba.ui.action import Action, Context
from proba.ui.shared.inputs import Inputs, entered_value
from proba.ui.shared.notices import warn
from proba.ui.shared.parts import worded_button
from proba.ui.shared.words import pool_name

_CHANGE = Whole(-COUNT.high, COUNT.high)
# A counter's longer steps, since a phone's number pad has no key for a sign.
_LEAPS = (-5, -2, +2, +5)


@Action
def set_pool(ctx: Context, character: str, pool: str) -> None:
    """A number with a sign is added, and one without is the new amount."""
    owner, event = ctx.campaign.find(character), ctx.event
    held = pool_of(owner, pool) if owner else None
    if held and not event.typing:
        shown = number(held.amount)
        # Enter and a hidden page send the text as it stands, and "−3" is then no change of −3.
        if event.value == shown and event.input not in ctx.get(Inputs).typed:
            return
        # After Enter the caret stands behind the amount, so the next change reads "12−2".
        if event.value.startswith(shown) and has_sign(rest := event.value.removeprefix(shown)):
            ctx.event = event._replace(value=rest)
    is_change, stamp = has_sign(ctx.event.value), ctx.stamp()
    whole = POINTS if held and held.is_points else COUNT
    amount = entered_value(ctx, Slot("amount", _CHANGE if is_change else whole, None))
    if amount is not None:
        command = pools.step_pool if is_change else pools.set_pool
        ctx.store.record(lambda campaign: command(campaign, stamp, character, pool, amount))
        warn(ctx, None)


def pools_in_use(character: Character) -> list[Pool]:
    """Counters first, and no gear. An opponent without points has no luck, Grit or burns."""
    has_points = registry.game(character.game).sheet.has_points(character)
    used = (
        pool
        for pool in pools_of(character).values()
        if not pool.is_gear
        if has_points or pool.counter or (pool.attribute and pool.amount != pool.most)
    )
    return sorted(used, key=lambda pool: (pool.key != character.damage_counter, not pool.counter))


def pool_rows(
    text: Translator, inputs: Inputs, character: Character, only: Collection[str] | None = None
) -> Iterator[h.Element]:
    """The character may be a copy. `only` has the keys of the pools to show."""
    for pool in pools_in_use(character):
        if only is None or pool.key in only:
            yield from rows_of_pool(text, inputs, character, pool)
    if character.takes_damage and character.copies <= 1 and not character.points.get(TEMPORARY):
        call, input_id = set_pool(character.id, TEMPORARY), f"temporary-{character.id}"
        add = button(call, "tool quiet", id=input_id, value="+1")
        yield add[icon("plus"), text("aid.button.temporary")]


def rows_of_pool(
    text: Translator,
    inputs: Inputs,
    character: Character,
    pool: Pool,
    *,
    name: str = "",
    tool: h.Node = None,
) -> Iterator[h.Element]:
    """Copies have a counter each, and share the row of any other pool until theirs differs."""
    name = name or pool_name(text, character.game, pool)
    copies = character.individuals if character.copies > 1 else ()
    if not (copies and pool.counter):
        yield _row(text, inputs, character, pool, name, tool)
    for copy in copies:
        own = pool_of(copy, pool.key) or pool
        if pool.counter or own != pool:
            label = text("chip.of", name=copy.name, label=name)
            yield _row(text, inputs, copy, own, label, copy.number == 1 and tool)


def pool_input(
    text: Translator, inputs: Inputs, character: Character, pool: Pool, name: str
) -> Input:
    key, amount, most, *_ = pool
    call, input_id = set_pool(character.id, key), f"sheet-pool-{character.id}-{key}"
    label = name if most is None else text("pools.of", pool=name, most=most)
    slot = Slot("amount", Whole(min(pool.least, amount), amount + pool.room), 0)
    return inputs.input(text, input_id, label, slot, number(amount), call)


def _row(
    text: Translator, inputs: Inputs, character: Character, pool: Pool, name: str, tool: h.Node
) -> h.Element:
    (key, amount, most, *_), given = pool, pool_input(text, inputs, character, pool, name)
    call, input_id = given.call, given.id
    restore = most is not None and worded_button(
        call,
        "rotate-ccw",
        text("pools.restore.short"),
        text("pools.restore", pool=name),
        id=f"restore-{character.id}-{key}",
        value=most,
        data_input=input_id,
        disabled=amount >= most,
    )
    stepper = number_input(given, inline=True, by_steps=True)
    if not pool.counter:
        return h.div(".pool-row")[stepper, restore]
    leaps = _leaps(text, call, input_id, name, min(pool.least - amount, 0), pool.room)
    return h.div(".counter-row")[stepper, h.div(".leaps")[tool, restore, leaps]]


@cached
def _leaps(text: Translator, call: Call, input_id: str, name: str, low: int, high: int) -> h.Node:
    """Each goes as far as there is room."""
    return h.div[
        (
            button(
                call,
                "leap",
                value=f"{min(max(by, low), high):+}",
                data_input=input_id,
                aria_label=text("sheet.value_of", trait=name, value=signed(by)),
                aria_disabled=not (high if by > 0 else low) and "true",
            )[signed(by)]
            for by in _LEAPS
        )
    ]
