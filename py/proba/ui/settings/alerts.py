"""What other screens say about the storage: its alerts, and the reminder to make a backup."""

from collections.abc import Iterator

from proba.campaign.journal.chunks import count_rows
from proba.markup import button, icon
from proba.markup import html as h
from proba.ui.context import Page
from proba.ui.settings import actions
from proba.ui.settings.actions import ROLLS_KEPT
from proba.ui.settings.state import SpaceState
from proba.ui.shared.notices import alert
from proba.ui.shared.parts import bin_link

_WEEK = 7 * 24 * 60 * 60 * 1000


def storage_alerts(page: Page) -> Iterator[h.Element]:
    text, space = page.text, page.get(SpaceState)
    # Old rolls can be deleted only once the player has said that they are safe in a file.
    may_delete = bool(space.backed_up) and count_rows(page.campaign.journal) > ROLLS_KEPT
    delete = button(actions.delete_old_rolls(), "tool")[icon("trash-2"), text("space.delete")]
    ways_out = [may_delete and delete, bool(page.campaign.bin) and bin_link(page, "tool")]
    if page.trouble:
        words, tools = text(f"storage.{page.trouble}"), page.trouble == "full" and ways_out
        yield alert(text, "unsaved", words, None, _export(page), tools)
    elif page.is_low_on_space and not space.is_dismissed:
        words, close = text("space.low"), actions.ignore_space()
        yield alert(text, "space", words, close, _export(page), ways_out, fine=True)
    if set(page.damaged) - set(page.phone.known_damage):
        tool = button(actions.export_damaged(), "tool")[icon("download"), text("damage.download")]
        yield alert(text, "damage", text("storage.damaged"), actions.acknowledge_damage(), tool)


def _export(page: Page) -> h.Node:
    return button(actions.export(), "tool")[icon("download"), page.text("backup.export")]


def backup_reminder(page: Page) -> h.Node:
    # A time far ahead is from a clock that was wrong, and must not put it off for years.
    times = (page.phone.backed_up, page.phone.reminded)
    if any(time is not None and abs(page.now - time) < _WEEK for time in times):
        return None
    text = page.text
    return h.div("#reminder.card.offer-bar")[
        h.p[last_backup(page), page.event.device.evicts and [" ", text("backup.seven_days")]],
        h.div[_export(page), button(actions.remind_later(), "tool quiet")[text("backup.later")]],
    ]


def last_backup(page: Page) -> str:
    text, time = page.text, page.phone.backed_up
    if time is None:
        return text("backup.never")
    is_ahead = time - page.now > _WEEK
    return text("backup.undated") if is_ahead else text("backup.last", day=text.formats.day(time))
