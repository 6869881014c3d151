"""The list of a phone's campaigns. Each has a head, chunks, a form and a seat of its own."""

from contextlib import suppress
from typing import Annotated, NamedTuple

from proba.core.character import NAME
from proba.storage.backend import CAMPAIGN_PREFIX, HEAD_KEY, SHELF_KEY, Backend, StorageError
from proba.storage.document import read_stored, write_document
from proba.storage.node import Node
from proba.storage.records import decode, encode


class Label(NamedTuple):
    """What a campaign is known by. A phone's only one needs neither id nor name."""

    id: str = ""
    name: Annotated[str, NAME.field] = ""


class Shelf(NamedTuple):
    labels: tuple[Label, ...] = (Label(),)
    first: str = ""  # the id of the one whose keys are the plain ones
    current: str = ""  # the id of the one in play

    @property
    def in_play(self) -> Label:
        return self.find(self.current) or self.labels[0]

    @property
    def others(self) -> list[Label]:
        return [label for label in self.labels if label != self.in_play]

    def find(self, campaign: str) -> Label | None:
        return next((label for label in self.labels if label.id == campaign), None)

    def key(self, label: Label, plain: str) -> str:
        """Where that campaign has what the first has under the plain key."""
        if label.id == self.first:
            return plain
        return f"{CAMPAIGN_PREFIX}{label.id}:{plain.partition(':')[2]}"

    def backend_of(self, backend: Backend, label: Label) -> Backend:
        return backend if label.id == self.first else _OwnKeys(backend, self, label)


class _OwnKeys:
    def __init__(self, backend: Backend, shelf: Shelf, label: Label) -> None:
        self.backend, self.shelf, self.label = backend, shelf, label

    def get(self, key: str) -> str | None:
        return self.backend.get(self.shelf.key(self.label, key))

    def set(self, key: str, text: str) -> None:
        self.backend.set(self.shelf.key(self.label, key), text)

    def remove(self, key: str) -> None:
        self.backend.remove(self.shelf.key(self.label, key))

    def names(self, prefix: str) -> list[str]:
        return self.backend.names(self.shelf.key(self.label, prefix))


def read_shelf(backend: Backend) -> Shelf:
    """Blocked or newer storage is left for the Store to report."""
    with suppress(StorageError):
        if text := backend.get(SHELF_KEY):
            shelf, is_whole = read_stored(text, _decode)
            return shelf if is_whole and shelf.labels else _recovered(backend, shelf)
    return Shelf()


def _decode(node: Node) -> Shelf:
    return decode(Shelf, node, "version")


def _recovered(backend: Backend, damaged: Shelf) -> Shelf:
    """Each head is a campaign, although its name may be lost."""
    keys = (name.partition(":") for name in backend.names(CAMPAIGN_PREFIX))
    ids = sorted(campaign for campaign, _, key in keys if key == "head")
    first = damaged.first or "first"
    ids = [first, *ids] if backend.get(HEAD_KEY) or not ids else ids
    labels = (damaged.find(key) or Label(key, f"#{at}") for at, key in enumerate(ids, 1))
    return Shelf(tuple(labels), first, damaged.current)


def write_shelf(backend: Backend, shelf: Shelf) -> None:
    backend.set(SHELF_KEY, write_document(encode(shelf)))
