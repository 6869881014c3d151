"""The keys of a rescue copy. A seat at a live table is not among them, since it holds secrets."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, zip_longest

from proba.campaign.journal.chunks import Chunk
from proba.storage.backend import CHUNK_PREFIX, FORM_KEY, HEAD_KEY, SHEET_PREFIX, SHELF_KEY, Backend
from proba.storage.chunks import chunks_of
from proba.storage.shelf import Label, Shelf
from proba.storage.store import Store

StoreOf = Callable[[Label], Store]


def heads(shelf: Shelf) -> list[str]:
    """The keys that change whenever anything worth a new copy does."""
    return [SHELF_KEY, *(shelf.key(label, HEAD_KEY) for label in (shelf.in_play, *shelf.others))]


def keys_in_order(backend: Backend, shelf: Shelf, store_of: StoreOf) -> list[str]:
    """The most precious first: sheets and settings, and then the history from its newest end."""

    def rest(label: Label) -> Iterator[str]:
        store = store_of(label)
        sheets = shelf.backend_of(backend, label).names(SHEET_PREFIX)
        played = [item for item in store.saved.journal if isinstance(item, Chunk)]
        chunks = dict.fromkeys(chunk.id for chunk in (*played[::-1], *chunks_of(store.saved)))
        own = FORM_KEY, *(SHEET_PREFIX + name for name in sheets)
        yield from map(partial(shelf.key, label), (*own, *(CHUNK_PREFIX + key for key in chunks)))

    turns = zip_longest(*map(rest, (shelf.in_play, *shelf.others)))
    return [*heads(shelf), *filter(None, chain.from_iterable(turns))]
