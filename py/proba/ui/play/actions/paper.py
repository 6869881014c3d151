"""With no character, the steppers stand for a paper sheet, so a burn lowers the level there."""

from collections.abc import Iterator
from contextlib import contextmanager

from proba.campaign.journal.lookup import latest_rolls
from proba.core.character import OWN
from proba.core.form_model import Values
from proba.form import edits
from proba.ui.context import Context
from proba.ui.play.actions import read_form, set_draft


@contextmanager
def steppers_following(ctx: Context) -> Iterator[None]:
    """Around a follow-up or an undo. A number that the player has changed since is left alone."""
    before = _left_by_latest_roll(ctx)
    yield
    for key, value in _left_by_latest_roll(ctx).items():
        resolved = read_form(ctx)
        if value != before.get(key) == resolved.values[key]:
            set_draft(ctx, edits.set_field(resolved, key, resolved.model.write(key, value)))


def _left_by_latest_roll(ctx: Context) -> Values:
    resolved = read_form(ctx)
    if resolved.character or resolved.setup.source or resolved.draft.group is not None:
        return {}
    for thread in latest_rolls(ctx.campaign.journal, lambda roll: roll.game == resolved.game):
        check = None if thread.undone else thread.final().check
        if not thread.entry.at(OWN).character:
            return resolved.model.left_by(check or thread.entry.check)
    return {}
