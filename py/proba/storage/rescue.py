"""A copy of the stored keys, which the tab keeps against an erasure, or carries to another app."""

import json
from functools import partial
from typing import NamedTuple

from proba.campaign.journal.chunks import count_rows
from proba.campaign.refusal import Refusal
from proba.storage.backend import (
    CHUNK_PREFIX,
    HEAD_KEY,
    Backend,
    Memory,
    StorageError,
)
from proba.storage.backup import Part, refuse_size
from proba.storage.campaigns import part_of
from proba.storage.chunks import chunks_of, without_chunks
from proba.storage.document import is_too_deep, write_value
from proba.storage.rescue_keys import StoreOf, keys_in_order
from proba.storage.shelf import Label, Shelf, read_shelf
from proba.storage.store import Store


class Copy(NamedTuple):
    texts: dict[str, str]  # by key, with each head after its chunks
    parts: list[Part]
    lacks_rows: int
    lacks_campaigns: list[str]  # by name


def write_copy(backend: Backend, shelf: Shelf, store_of: StoreOf) -> str:
    """Of everything."""
    texts = {key: backend.get(key) for key in keys_in_order(backend, shelf, store_of)}
    return write_value({key: text for key, text in texts.items() if text})


def is_copy(text: str) -> bool:
    return text.lstrip().startswith('{"proba:')


def read_copy(text: str) -> Copy:
    """Only what a Store can read of it is kept."""
    refuse_size(len(text))
    try:
        given = json.loads(text) if is_copy(text) and not is_too_deep(text) else {}
    except ValueError:
        raise Refusal("copy_cut") from None
    memory = Memory({key: text for key, text in given.items() if text and isinstance(text, str)})
    shelf, stores, lacking = read_shelf(memory), dict[Label, Store](), 0
    for label in (shelf.in_play, *shelf.others):
        own = shelf.backend_of(memory, label)
        store = stores[label] = Store(own)
        if store.trouble:
            raise Refusal("newer_backup")
        gone = [
            chunk for chunk in chunks_of(store.campaign) if not own.get(CHUNK_PREFIX + chunk.id)
        ]
        lacking += count_rows(gone)
        store.apply(partial(without_chunks, ids={chunk.id for chunk in gone}))
    found = [label for label, store in stores.items() if store.origin is not None]
    if not found:
        raise Refusal("nothing_copied")
    keys = reversed(keys_in_order(memory, shelf, stores.__getitem__))
    return Copy(
        {key: memory.data[key] for key in keys if key in memory.data},
        [part_of(memory, shelf, label, stores[label].phone.to_file()) for label in found],
        lacking,
        [label.name for label in stores if given.get(shelf.key(label, HEAD_KEY)) == ""],
    )


def put_back(backend: Backend, copy: Copy) -> None:
    """Into storage that holds nothing to lose. Raises StorageError, and then leaves none of it."""
    before = {key: backend.get(key) for key in copy.texts}
    try:
        for key, text in copy.texts.items():
            backend.set(key, text)
    except StorageError:
        for key, former in before.items():
            backend.set(key, former) if former else backend.remove(key)
        raise
