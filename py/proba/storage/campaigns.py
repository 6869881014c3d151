"""Adding, naming and removing campaigns. Each function may raise StorageError."""

from collections.abc import Sequence

from proba.campaign.characters.sheets import numbered
from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign
from proba.storage.backend import (
    CHUNK_PREFIX,
    DAMAGED_PREFIX,
    FORM_KEY,
    HEAD_KEY,
    LIVE_KEY,
    ORIGIN_KEY,
    PEER_PREFIX,
    SHEET_PREFIX,
    Backend,
)
from proba.storage.backup import MOST_CAMPAIGNS, Part
from proba.storage.kept_sheets import KeptSheets
from proba.storage.shelf import Label, Shelf, read_shelf, write_shelf


def relabel(backend: Backend, old: Label, new: Label) -> Shelf:
    """Only a phone's first campaign ever changes its id, when it is given one."""
    shelf = read_shelf(backend)
    if not shelf.find(old.id):
        raise Refusal("gone")
    new = _distinct(new, [label for label in shelf.labels if label.id != old.id])
    first, current = (new.id if key == old.id else key for key in (shelf.first, shelf.current))
    labels = tuple(new if label.id == old.id else label for label in shelf.labels)
    write_shelf(backend, shelf := Shelf(labels, first, current))
    return shelf


def add(backend: Backend, label: Label, for_first: Label) -> Shelf:
    """`for_first` goes to the campaign that is here, if that has had no need of one."""
    shelf = read_shelf(backend)
    if shelf.find(label.id):
        return shelf
    if len(shelf.labels) >= MOST_CAMPAIGNS:
        raise Refusal("too_many", limit=MOST_CAMPAIGNS)
    shelf = shelf if shelf.in_play.id else relabel(backend, shelf.in_play, for_first)
    shelf = shelf._replace(labels=(*shelf.labels, _distinct(label, shelf.labels)))
    write_shelf(backend, shelf)
    return shelf


def _distinct(label: Label, others: Sequence[Label]) -> Label:
    taken = {other.name.casefold() for other in others}
    return label._replace(name=next(n for n in numbered(label.name) if n.casefold() not in taken))


def remove(backend: Backend, label: Label) -> None:
    """For good. The keys go first, which makes room to write the list."""
    shelf = read_shelf(backend)
    left = tuple(other for other in shelf.labels if other.id != label.id)
    if not left or not shelf.find(label.id):
        raise Refusal("gone")
    own = shelf.backend_of(backend, label)
    prefixes = (CHUNK_PREFIX, DAMAGED_PREFIX, PEER_PREFIX, SHEET_PREFIX)
    named = [prefix + name for prefix in prefixes for name in own.names(prefix)]
    for key in (*named, HEAD_KEY, FORM_KEY, LIVE_KEY, ORIGIN_KEY):
        own.remove(key)
    write_shelf(backend, shelf._replace(labels=left))


def part_of(backend: Backend, shelf: Shelf, label: Label, campaign: Campaign) -> Part:
    """For a file."""
    return Part(label, campaign, KeptSheets(shelf.backend_of(backend, label)).sheets)


def part_for(label: Label, campaign: Campaign, parts: Sequence[Part]) -> Part | None:
    """The part of a file that is this campaign. One with no label goes where it is opened."""
    own = {sheet.id for sheet in campaign.characters}
    for part in parts:
        is_akin = campaign.is_blank or any(sheet.id in own for sheet in part.campaign.characters)
        if part.label.id in ("", label.id) or (is_akin and not label.id):
            return part
    return None
