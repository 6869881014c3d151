"""Searching the history for what its rows say."""

import unicodedata
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from proba.campaign.journal.chunks import Journal, count_rows, newest_first
from proba.campaign.journal.lookup import find_action
from proba.campaign.sessions.story import Row, rows_of
from proba.markup import Translator
from proba.ui.context import Context, Page
from proba.ui.history.state import HistoryState
from proba.ui.play.recap import UNREADABLE, fight_details, fight_title
from proba.ui.shared import action_words, jobs, words


class Found(NamedTuple):
    sought: str = ""
    rows: tuple[Row, ...] = ()
    has_more: bool = False
    time: int = 0  # of the search


def searching(ctx: Context) -> jobs.Work:
    """A row is found if it has all the words, whatever their letter case and accents."""
    state, journal, text, time = ctx.get(HistoryState), ctx.campaign.journal, ctx.text, ctx.now
    wanted, total, found = _plain(state.sought).split(), count_rows(journal), list[Row]()
    for number, row in enumerate(rows_of(journal)):
        said = _plain(" ".join(_words(text, row)))
        found += [row] if all(word in said for word in wanted) else []
        if len(found) > state.rows:
            break
        yield min(number / (total or 1), 1)
    ctx.put(Found(state.sought, tuple(found[: state.rows]), len(found) > state.rows, time))
    return None


def _words(text: Translator, row: Row) -> Iterator[str]:
    yield from (row.owner, row.action.main.note)
    if fight := row.summary:
        yield from (fight_title(text, fight), fight_details(text, fight))
    try:
        said = action_words.summary(text, row.action, row.owner)
        yield words.verdict_words(text, row.action.main.final())
        yield from (said, action_words.details(text, row.action, said, ""))
    except UNREADABLE:
        return


def _plain(said: str) -> str:
    letters = unicodedata.normalize("NFD", said.casefold())
    return letters if letters.isascii() else "".join(filter(_is_no_accent, letters))


def _is_no_accent(letter: str) -> bool:
    return not unicodedata.combining(letter)


def found_rows(page: Page) -> list[Row]:
    """As they stand now, since one may have been undone or given a note."""
    found, journal = page.get(Found), page.campaign.journal
    later = takewhile(lambda entry: entry.time >= found.time, newest_first(journal))
    touched = {entry.continues for entry in later}
    return [
        _anew(journal, row) if any(entry.id in touched for entry in row.action.entries) else row
        for row in found.rows
    ]


def _anew(journal: Journal, row: Row) -> Row:
    action = find_action(journal, row.action.first.id)
    return row._replace(action=action) if action.threads else row
