"""Packs the chunks that older formats left, a few at a time, while the player is idle."""

from collections.abc import Iterator
from itertools import accumulate, groupby

from proba.storage.packing import BULK_SIZE, lines_of, pack_all, packed_of
from proba.storage.store import Store
from proba.table import Refusal, Table
from proba.table.journal import Chunk, Journal


def pack_some(store: Store) -> bool:
    """One short step. False once there is nothing more that it can do."""
    store.sync()
    old = next(_unpacked(store.table), None)
    if not old or store.trouble in ("blocked", "newer"):
        return False
    try:
        if not store.is_upgraded:
            # This format's head comes first and alone. It stops a tab of the old build writing.
            store.update_whole(lambda phone: phone, even_if_same=True)
            return True
        lines = [line for chunk in old for line in lines_of(chunk)]
        if any(packed_of(chunk).is_damaged for chunk in old):
            return True  # that one stays as it is, and the next step goes round it
        if any(packed_of(chunk).text is None for chunk in old):
            return False
        new = tuple(pack_all(lines, old[0].run))
        store.update_whole(lambda phone: phone._replace(table=_swapped(phone.table, old, new)))
    except Refusal:
        return store.shrink()
    return True


def _unpacked(table: Table) -> Iterator[tuple[Chunk, ...]]:
    """Neighbours that would make one packed chunk."""

    def kind(item: object) -> object:
        is_old = isinstance(item, Chunk) and not (item.length or packed_of(item).is_damaged)
        return is_old and isinstance(item, Chunk) and (item.run,)

    for journal in (table.journal, *(item.journal for item in table.bin)):
        for is_old, items in groupby(journal, kind):
            if is_old:
                chunks = [one for one in items if isinstance(one, Chunk)]
                counts = accumulate(one.count for one in chunks)
                yield tuple(chunks[: max(sum(count <= BULK_SIZE for count in counts), 1)])


def _swapped(table: Table, old: tuple[Chunk, ...], new: tuple[Chunk, ...]) -> Table:
    def within(journal: Journal) -> Journal:
        at = journal.index(old[0]) if old[0] in journal else 0
        is_there = journal[at : at + len(old)] == old
        return journal[:at] + new + journal[at + len(old) :] if is_there else journal

    items = (item._replace(journal=within(item.journal)) for item in table.bin)
    return table._replace(journal=within(table.journal), bin=tuple(items))
