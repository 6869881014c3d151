"""What results and rows of the history are drawn from."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from proba.campaign.journal.changes import Participant
from proba.campaign.journal.entries import Entry, Roll
from proba.campaign.state import Campaign
from proba.core.character import OWN, RIVAL
from proba.markup import Translator
from proba.markup import html as h
from proba.ui.context import Page
from proba.ui.shared.folds import Unfolded
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.notices import Notices

_SIDES = (OWN, RIVAL)


class RowContext(NamedTuple):
    """What a result or a row of the history is drawn from, besides its own entries."""

    text: Translator
    campaign: Campaign
    inputs: Inputs
    unfolded: frozenset[str]
    just_rolled: str | None
    report: Callable[[Exception], None]


def row_context(page: Page) -> RowContext:
    unfolded, just_rolled = page.get(Unfolded).ids, page.get(Notices).just_rolled
    return RowContext(
        page.text, page.campaign, page.get(Inputs), unfolded, just_rolled, page.report
    )


def draw_safely(rows: RowContext, draw: Callable[..., h.Node], *arguments: object) -> h.Node:
    """A damaged entry may name words that do not exist. Only its own row then shows a message."""
    try:
        return h.render(draw(rows, *arguments))
    except (LookupError, ValueError) as error:
        rows.report(error)
        return h.p(".problem", role="alert")[rows.text("storage.unreadable_entry")]


def role_names(entry: Entry) -> dict[str, str]:
    """Nobody is "you" in a group, or with both sides on this phone, so they go by their names."""
    is_named = isinstance(entry, Roll) and (entry.group or {OWN, RIVAL} <= entry.cast.keys())
    names = {role: who.name for role, who in entry.cast.items() if is_named and role in _SIDES}
    return names | helper_names(entry.cast)


def helper_names(cast: Mapping[str, Participant]) -> dict[str, str]:
    """A role that is no side holds a skill that helps, and goes by that skill's name."""
    return {role: who.label for role, who in cast.items() if role not in _SIDES and not who.by_hand}
