"""Which of this phone's entries the others see, and how much of each."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from proba import registry
from proba.core.check import Check
from proba.core.result import Line, Result
from proba.live.snapshot import TOTAL
from proba.table import Entry, Roll, Thread
from proba.table.entries import DiceRoll, FollowUp, Undo, Wound
from proba.table.journal import Chunk, Journal, newest_first
from proba.table.thread import threads_of

# With the loose entries, that is the latest 200 or more. Reading further would slow each start.
_CHUNKS_READ = 4


def recent_threads(journal: Journal) -> list[Thread[Entry]]:
    """Newest first. Imports are left out, and so is most of what no live table has seen."""
    recent: list[Entry | Chunk] = []
    chunks = 0
    for item in reversed(journal):
        if isinstance(item, Chunk) and (item.run or (chunks := chunks + 1) > _CHUNKS_READ):
            if item.run:
                continue
            break
        recent.append(item)
    return list(threads_of(newest_first(tuple(reversed(recent)), "audience", Undo.kind)))


def public_entries(threads: list[Thread[Entry]], mark: str) -> Iterator[Entry]:
    """A roll that is asked for travels as a request instead, and so does its undoing."""
    asked = {one.entry.id for one in threads if isinstance(one.entry, Roll) and one.entry.asks}
    for entry, _ in threads:
        is_asked = entry.id in asked or (isinstance(entry, Undo) and asked & {*entry.about})
        is_shown = isinstance(entry, Roll | FollowUp | DiceRoll | Wound | Undo)
        if entry.audience == mark and is_shown and not is_asked:
            yield entry


def as_shown(entry: Entry, *, is_hosts: bool) -> Entry:
    """The GM's keep their dice, totals and verdicts, but no term of a sum and no change."""
    on_sheets = tuple(change for change in entry.changes if change.character)
    parts: dict[str, Any] = {
        "audience": "",
        "fight": None,
        "cast": {seat: who.names_only for seat, who in entry.cast.items()},
        "changes": () if is_hosts else on_sheets,
    }
    if isinstance(entry, Roll | Undo) and entry.refunds:
        parts["refunds"] = () if is_hosts else tuple(one for one in entry.refunds if one.character)
    if is_hosts and isinstance(entry, Roll | FollowUp):
        parts |= {"check": entry.check and _bare_check(entry.check), "result": _bare(entry.result)}
    if is_hosts and isinstance(entry, Wound):
        parts["protection"] = 0
    return replace(entry, **parts)


def _bare_check(check: Check) -> Check:
    private = (one for one in registry.game(check.game).sheet.private if getattr(check, one))
    return replace(check, **{name: check.slot(name).default or 0 for name in private})


def _bare(result: Result) -> Result:
    tallies = (one._replace(lines=(Line(TOTAL, one.total),), reasons=()) for one in result.tallies)
    return replace(result, tallies=tuple(tallies), reasons=())
