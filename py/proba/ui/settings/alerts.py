"""What other screens say about the storage: its alerts, and the reminder to make a backup."""

from collections.abc import Iterator

import htpy as h

from proba.markup import button, icon
from proba.storage.backend import LOW_ON_SPACE
from proba.table.journal import count_rows
from proba.ui.context import Page
from proba.ui.settings import actions
from proba.ui.settings.actions import ROLLS_KEPT
from proba.ui.settings.state import SpaceState
from proba.ui.shared.notices import alert

_WEEK = 7 * 24 * 60 * 60 * 1000


def storage_alerts(page: Page) -> Iterator[h.Element]:
    text, space = page.text, page.get(SpaceState)
    # Old rolls can be deleted only once they are safe in a file.
    may_delete = space.has_exported and count_rows(page.table.journal) > ROLLS_KEPT * 1.2
    delete = (
        may_delete
        and button(actions.delete_old_rolls(), "tool")[
            icon("trash-2"), text("space.delete", count=ROLLS_KEPT)
        ]
    )
    if page.trouble:
        words = text(f"storage.{page.trouble}")
        yield alert(text, "unsaved", words, None, _export(page), page.trouble == "full" and delete)
    elif page.event.device.used > LOW_ON_SPACE and not space.is_dismissed:
        tools = _export(page), delete
        yield alert(text, "space", text("space.low"), actions.ignore_space(), *tools, fine=True)
    if set(page.damaged) - set(page.phone.known_damage):
        tool = button(actions.export_damaged(), "tool")[icon("download"), text("damage.download")]
        yield alert(text, "damage", text("storage.damaged"), actions.acknowledge_damage(), tool)


def _export(page: Page) -> h.Node:
    return button(actions.export(), "tool")[icon("download"), page.text("backup.export")]


def backup_reminder(page: Page) -> h.Node:
    if page.now - max(page.phone.backed_up or 0, page.phone.reminded or 0) < _WEEK:
        return None
    text = page.text
    return h.div("#reminder.card.offer-bar")[
        h.p[last_backup(page), page.event.device.evicts and [" ", text("backup.seven_days")]],
        h.div[_export(page), button(actions.remind_later(), "tool quiet")[text("backup.later")]],
    ]


def last_backup(page: Page) -> str:
    text, time = page.text, page.phone.backed_up
    return text("backup.never") if time is None else text("backup.last", day=text.formats.day(time))
