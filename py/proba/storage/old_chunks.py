"""Packs the chunks that older formats left, a few at a time, while the player is idle."""

from collections.abc import Iterator
from itertools import accumulate, groupby

from proba.campaign.journal.chunks import Chunk, Journal
from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign
from proba.storage.chunk_text import BULK_SIZE, lines_of, pack_all, packed_of
from proba.storage.store import Store


def pack_some(store: Store) -> bool:
    """One short step. False once there is nothing more that it can do."""
    store.sync()
    old = next(_unpacked(store.campaign), None)
    if not old or store.trouble in ("blocked", "newer"):
        return False
    try:
        lines = [line for chunk in old for line in lines_of(chunk)]
        if any(packed_of(chunk).is_damaged for chunk in old):
            return True  # that one stays as it is, and the next step goes round it
        if any(packed_of(chunk).text is None for chunk in old):
            return False
        new = tuple(pack_all(lines, old[0].run))
        store.update_whole(
            lambda phone: phone._replace(campaign=_swapped(phone.campaign, old, new))
        )
    except Refusal:
        return store.shrink()
    return True


def _unpacked(campaign: Campaign) -> Iterator[tuple[Chunk, ...]]:
    """Neighbours that would make one packed chunk."""

    def kind(item: object) -> object:
        is_old = isinstance(item, Chunk) and not (item.length or packed_of(item).is_damaged)
        return is_old and isinstance(item, Chunk) and (item.run,)

    for journal in (campaign.journal, *(item.journal for item in campaign.bin)):
        for is_old, items in groupby(journal, kind):
            if is_old:
                chunks = [item for item in items if isinstance(item, Chunk)]
                counts = accumulate(chunk.count for chunk in chunks)
                yield tuple(chunks[: max(sum(count <= BULK_SIZE for count in counts), 1)])


def _swapped(campaign: Campaign, old: tuple[Chunk, ...], new: tuple[Chunk, ...]) -> Campaign:
    def within(journal: Journal) -> Journal:
        at = journal.index(old[0]) if old[0] in journal else 0
        is_there = journal[at : at + len(old)] == old
        return journal[:at] + new + journal[at + len(old) :] if is_there else journal

    items = (item._replace(journal=within(item.journal)) for item in campaign.bin)
    return campaign._replace(journal=within(campaign.journal), bin=tuple(items))
