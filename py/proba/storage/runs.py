"""Packing the entries that arrive into runs, which the journal merges by time."""

from collections.abc import Sequence
from dataclasses import replace

from proba.campaign.journal.chunks import Chunk
from proba.storage.chunk_text import EntryLine, entries_of, pack


class Run:
    """A run that starts anew wherever merging by time would put an entry before its roll.

    Say a roll is made at 21:30 by a fast clock, and undone on another phone at 20:30. The Undo is
    stamped 21:30, and that phone's next roll 20:31. In one run, both would be merged in at 20:31,
    and the roll would stand again. So the run is cut between them.
    """

    def __init__(self, name: str | None, *, is_merged: bool) -> None:
        self._name, self._is_merged = name, is_merged
        self._ids: set[str] = set()
        self._rising: list[EntryLine] = []  # those that no earlier time has followed

    def chunks(self, lines: Sequence[EntryLine], whole: Chunk | None) -> list[Chunk]:
        """For the next lines. `whole` is a chunk of exactly those, if there is one."""
        made, start = [], 0
        for at, line in enumerate(lines if self._is_merged else ()):
            if self._would_hide(line):
                made += [pack(lines[start:at], self._name)] if at else []
                start, self._name = at, f"{self._name or ''}~"
                self._ids, self._rising = set(), []
            self._ids.add(line.id)
            self._rising.append(line)
        if whole and not start:
            return [replace(whole, run=self._name)]
        return [*made, pack(lines[start:], self._name)] if lines else []

    def _would_hide(self, line: EntryLine) -> bool:
        passed = []
        while self._rising and self._rising[-1].time > line.time:
            passed.append(self._rising.pop())
        earlier = filter(None, (entry.continues for entry in entries_of(passed)))
        return not self._ids.issuperset(earlier)
