"""Packing the entries that arrive into runs, which the journal merges by time."""

from collections.abc import Sequence
from dataclasses import replace

from proba.campaign.journal.chunks import Chunk
from proba.storage.chunk_text import EntryLine, entries_of, pack


class Run:
    """One run, cut where its time goes back past an entry whose action began outside it.

    The Undo of a roll by a clock that is ahead has that clock's time. Behind earlier times it would
    be merged in before its roll, which would then stand again.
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
