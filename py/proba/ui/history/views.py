"""The History screen: who rolled what, newest first."""

from itertools import islice

from proba.campaign.journal import lookup
from proba.campaign.journal.chunks import count_rows, has_rows
from proba.markup import aria_bool, button
from proba.markup import html as h
from proba.markup.dice import shape
from proba.ui.bin.bars import undo_bar
from proba.ui.context import Page
from proba.ui.history import actions
from proba.ui.history.state import HistoryState
from proba.ui.play.views.row_context import row_context
from proba.ui.play.views.rows import entry_list
from proba.ui.settings.alerts import backup_reminder
from proba.ui.shared.parts import Screen, bin_link, column, empty_state, settings_link, worded

_ROWS_WORTH_A_BACKUP = 25
_BLANK_DICE = ((6, 2), (20, 20), (6, 5))


def screen(page: Page) -> Screen:
    text, has_any = page.text, has_rows(page.campaign.journal)
    shown, chosen = page.get(HistoryState).rows, chosen_character(page)
    rows = list(islice(lookup.rows(page.campaign.journal, chosen), shown + 1))
    today = text.formats.day(page.now)
    blanks = h.div(".dice.ghosts")[(h.span(".die")[shape(*die)] for die in _BLANK_DICE)]
    body = column(
        undo_bar(page, "rolls"),
        count_rows(page.campaign.journal) >= _ROWS_WORTH_A_BACKUP and backup_reminder(page),
        has_any and filter_chips(page),
        entry_list(row_context(page), rows[:shown], today)
        or empty_state(text, blanks, "history.empty"),
        len(rows) > shown and button(actions.more(), id="more")[text("history.more")],
        bool(page.campaign.bin) and h.div(".chips.section")[bin_link(page)],
    )
    tools = [
        has_any
        and h.a(".icon-button.worded", href="#/statistics")[
            worded("chart-column", text("screen.statistics"))
        ],
        any(not chosen or row.is_own(chosen) for row in rows)
        and button(actions.clear(chosen), "icon-button worded")[
            worded("trash-2", text("history.clear"))
        ],
        settings_link(text),
    ]
    return Screen(text("screen.history"), body, tools)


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
