"""Format 3 did not link a wound to its defence, and may have put the two in different keys."""

from dataclasses import replace
from itertools import pairwise

from proba.campaign.journal.chunks import Chunk, Journal
from proba.campaign.journal.entries import Entry, Wound
from proba.storage.chunk_text import packed_of
from proba.storage.chunks import loose_end
from proba.storage.format_3 import earlier_answer
from proba.storage.old_lines import answers_among


def linked(journal: Journal, *, is_older: bool) -> Journal:
    """Each old chunk can look into the one before it, and so can an older head's own entries."""
    chunks, loose = [item for item in journal if isinstance(item, Chunk)], loose_end(journal)
    for earlier, chunk in pairwise(chunks):
        if not chunk.length:
            packed_of(chunk).earlier = packed_of(earlier)
    if not (is_older and any(map(_is_unlinked, loose))):
        return journal
    answers = answers_among(packed_of(chunks[-1]).stored_lines())
    joined = (
        replace(entry, follows=earlier_answer(entry.answers, answers))
        if _is_unlinked(entry)
        else entry
        for entry in loose
    )
    return (*journal[: -len(loose)], *joined)


def _is_unlinked(entry: Entry) -> bool:
    return isinstance(entry, Wound) and bool(entry.answers) and not entry.follows
