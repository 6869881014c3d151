"""The whole journal in figures, added up from the summaries of its chunks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from proba.campaign.journal.chunks import Chunk, Journal, oldest_first
from proba.campaign.journal.entries import Entry, Roll
from proba.campaign.journal.thread import Thread
from proba.campaign.statistics.summary import (
    Die,
    Outcome,
    Summary,
    count_faces,
    dice_source,
    outcome_of,
    summarise,
)


def statistics(journal: Journal) -> Summary:
    """Each die counts once: an undone roll's too, and none that is only judged again."""
    parts = list(_parts(journal))
    counts: defaultdict[Die, list[Sequence[int]]] = defaultdict(list)
    faces: dict[Die, list[int]] = {}
    outcomes: defaultdict[Outcome, int] = defaultdict(int)
    names: dict[str, str] = {}
    changed: dict[str, list[int]] = {}  # the parts that change a roll, by its id
    for at, (part, summary) in enumerate(parts):
        for die, seen in summary.faces.items():
            counts[die].append(seen)
        for outcome, times in summary.outcomes.items():
            outcomes[outcome] += times
        names |= summary.names
        for roll_id in summary.changed:
            changed.setdefault(roll_id, []).append(at)
        for entry_id in summary.uncounted:
            for entry in (entry for entry in oldest_first(part, entry_id) if entry.id == entry_id):
                source = _nearest(parts, at, dice_source(entry) or "")
                count_faces(faces, entry, source[0] if source else None)
    for roll_id, places in changed.items():
        found = _nearest(parts, places[0], roll_id)
        if found and isinstance(roll := found[0], Roll):
            later = found[1:]
            elsewhere = (entry for at in places for entry in _rooted(parts[at][0], roll_id))
            whole = sorted([*later, *elsewhere], key=lambda entry: entry.time)
            for entries, by in ((later, -1), (whole, +1)):
                if final := outcome_of(Thread(roll, tuple(entries))):
                    outcomes[final] += by
    for die, added in faces.items():
        counts[die].append(added)
    sums = {die: list(map(sum, zip(*seen, strict=True))) for die, seen in counts.items()}
    return Summary(sums, {key: times for key, times in outcomes.items() if times > 0}, names)


def _parts(journal: Journal) -> Iterator[tuple[Journal, Summary]]:
    for are_chunks, items in groupby(journal, lambda item: isinstance(item, Chunk)):
        if are_chunks:
            yield from (
                ((item,), item.contents.summary()) for item in items if isinstance(item, Chunk)
            )
        else:
            loose = tuple(items)
            yield loose, summarise(oldest_first(loose))


def _nearest(parts: Sequence[tuple[Journal, Summary]], at: int, entry_id: str) -> list[Entry]:
    """That entry, and those in its part that came of it. It is most likely just before `at`."""
    for place in (*range(at - 1, -1, -1), *range(at + 1, len(parts))):
        found = oldest_first(parts[place][0], entry_id)
        for entry in (other for other in found if other.id == entry_id):
            return [
                entry,
                *(other for other in found if other.root == entry_id and other is not entry),
            ]
    return []


def _rooted(part: Journal, root: str) -> Iterator[Entry]:
    return (entry for entry in oldest_first(part, root) if entry.root == root)
