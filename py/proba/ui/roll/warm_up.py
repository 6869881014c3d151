"""Code is slow the first time that it runs, so a roll's code is run while the player is idle."""

from proba.table import rolling
from proba.table.lookup import latest_rolls
from proba.ui.action import Action, Context
from proba.ui.roll.actions import read_form
from proba.ui.roll.form import edits
from proba.ui.roll.views import result
from proba.ui.roll.views.aftermath import row_context
from proba.ui.shared.words import entry_line


@Action
def warm_up(ctx: Context) -> None:
    """Roll, encode and draw a few times, and keep nothing."""
    ctx.store.propose_origin()  # this is the one event that follows each start
    ctx.store.warm_up(ctx.table)
    reading = read_form(ctx)
    reading.with_draft(edits.after_roll(reading))
    for attempt in reading.attempts[:1]:
        for face in (1, 3, 5):
            faces = tuple(min(face + at % 2, sides) for at, sides in enumerate(attempt.dice))
            table, made = rolling.roll(
                ctx.table, ctx.stamp(), [attempt], faces, allow_overspend=True
            )
            ctx.store.warm_up(table)
            result.latest(row_context(ctx.page()), latest_rolls(table.journal), is_roomy=False)
            entry_line(ctx.text, made[0])
