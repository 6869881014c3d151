"""The History screen: evenings and what happened in them, newest first."""

from itertools import islice

from proba.campaign.journal import lookup
from proba.campaign.journal.chunks import count_rows, has_rows
from proba.campaign.sessions.story import Row, evenings, newest
from proba.markup import aria_bool, button, icon
from proba.markup import html as h
from proba.markup.dice import shape
from proba.markup.inputs import text_input
from proba.ui.bin.bars import undo_bar
from proba.ui.context import Page
from proba.ui.history import actions
from proba.ui.history.search import Found, found_rows
from proba.ui.history.state import HistoryState
from proba.ui.history.story_view import story
from proba.ui.play.views.row_context import row_context
from proba.ui.settings.alerts import backup_reminder
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.parts import Screen, bin_link, column, empty_state, settings_link, worded

_ROWS_WORTH_A_BACKUP = 25
_BLANK_DICE = ((6, 2), (20, 20), (6, 5))


def screen(page: Page) -> Screen:
    text, has_any = page.text, has_rows(page.campaign.journal)
    chosen, sought = chosen_character(page), page.get(HistoryState).sought
    rows, has_more = _shown_rows(page)
    today = text.formats.day(page.now)
    blanks = h.div(".dice.ghosts")[(h.span(".die")[shape(*die)] for die in _BLANK_DICE)]
    body = column(
        undo_bar(page, "rolls"),
        count_rows(page.campaign.journal) >= _ROWS_WORTH_A_BACKUP and backup_reminder(page),
        has_any and [_search_box(page), not sought and filter_chips(page)],
        story(row_context(page), evenings(rows), today, is_whole=not (chosen or sought))
        or (_nothing_found(page) if sought else empty_state(text, blanks, "history.empty")),
        has_more and button(actions.more(), id="more")[text("history.more")],
        bool(page.campaign.bin) and h.div(".chips.section")[bin_link(page)],
    )
    tools = [
        has_any
        and h.a(".icon-button.worded", href="#/statistics")[
            worded("chart-column", text("screen.statistics"))
        ],
        not sought
        and any(not chosen or row.action.is_own(chosen) for row in rows)
        and button(actions.clear(chosen), "icon-button worded")[
            worded("trash-2", text("history.clear"))
        ],
        settings_link(text),
    ]
    return Screen(text("screen.history"), body, tools)


def _shown_rows(page: Page) -> tuple[list[Row], bool]:
    """And whether there are more."""
    state, journal, found = page.get(HistoryState), page.campaign.journal, page.get(Found)
    if state.sought:
        return (found_rows(page), found.has_more) if found.sought == state.sought else ([], False)
    if not (chosen := chosen_character(page)):
        return newest(journal, state.rows)
    own = list(islice(lookup.rows(journal, chosen), state.rows + 1))
    return [Row(action.first.time, action) for action in own[: state.rows]], bool(own[state.rows :])


def _search_box(page: Page) -> h.Element:
    text, sought = page.text, page.get(HistoryState).sought
    label = text("history.search")
    given = page.get(Inputs).input(text, "search", label, actions.SOUGHT, sought, actions.seek())
    return h.div("#searching", role="search")[icon("search"), text_input(given, unseen=True)]


def _nothing_found(page: Page) -> h.Node:
    is_done = page.get(Found).sought == page.get(HistoryState).sought
    return is_done and h.p(".card", role="status")[page.text("history.not_found")]


def chosen_character(page: Page) -> str:
    character = page.get(HistoryState).character
    return character if page.campaign.find(character) else ""


def filter_chips(page: Page) -> h.Node:
    text, characters, chosen = page.text, page.campaign.characters, chosen_character(page)
    options = [
        ("", text("history.everyone")),
        *((character.id, character.name) for character in characters),
    ]
    chips = (
        button(
            actions.show(value),
            "chip pick",
            id=f"show-{value}",
            aria_pressed=aria_bool(value == chosen),
        )[h.span(dir="auto")[name]]
        for value, name in options
    )
    frame = h.div("#filter.chips", role="group", aria_label=text("history.filter"))
    return bool(characters) and frame[chips]
