"""Writing an import: all of it, or for lack of room the part that the player accepts."""

from collections.abc import Sequence

from proba.campaign import bin
from proba.campaign.imports import merge
from proba.campaign.imports.differences import compare, twins
from proba.campaign.journal.chunks import Chunk, Journal
from proba.campaign.journal.entries import Stamp
from proba.campaign.refusal import Refusal
from proba.storage.chunk_text import packed_of
from proba.storage.history_jobs import divergence, new_history
from proba.storage.old_chunks import pack_some
from proba.storage.phone import Phone
from proba.storage.space import MOST_ENTRIES, MOST_LENGTH
from proba.storage.steps import Steps, part
from proba.storage.store import Store

_BESIDE_A_CHUNK = 100  # its key, and its reference in the head
# What a part of an import leaves free, at most, so that play can go on.
_SPARE_ROOM, _SPARE_ENTRIES = 50_000, 500


def take_in(
    store: Store, stamp: Stamp, arriving: merge.Import, only: Journal | None
) -> Steps[Journal | None]:
    """Returns None when it is done. With no room for it all, returns the rolls that would fit.

    `only` is such an answer, once the player has accepted it.
    """
    store.sync()
    while arriving.incoming.journal and store.usage.has_unpacked and pack_some(store):
        yield 0  # that may be where the room is
    campaign, incoming = store.phone.to_file(), arriving.incoming
    answers = compare(campaign, incoming).usual_answers | dict(arriving.answers)
    twin_ids = twins(campaign, incoming, answers)
    history = yield from part(new_history(campaign.journal, incoming.journal, twin_ids), 0, 0.5)
    apart = yield from part(divergence(campaign, incoming, history, twin_ids), 0.5, 1)
    if only is not None:
        history = history._replace(chunks=tuple(chunk for chunk in history.chunks if chunk in only))

    def imported(phone: Phone, chunks: tuple[Chunk, ...] = history.chunks) -> Phone:
        whole = arriving._replace(history=history._replace(chunks=chunks), apart=apart)
        return phone.from_file(merge.import_campaign(phone.to_file(), stamp, whole))

    try:
        store.update_whole(imported)
    except Refusal as refusal:
        if refusal.code != "no_room":
            raise
        room = store.free_room() - store.growth_with(imported(store.phone, ()))
        if room < 0 or not history.chunks or only == ():
            raise
        return _newest_that_fit(store, history.chunks[1:], room)
    return None


def _newest_that_fit(store: Store, chunks: Sequence[Chunk], room: int) -> Journal:
    room -= min(room // 4, _SPARE_ROOM)
    usage = store.usage.with_loose(store.campaign.journal)
    entries, length = MOST_ENTRIES - _SPARE_ENTRIES - usage.entries, MOST_LENGTH - usage.length
    for at, chunk in reversed(list(enumerate(chunks, 1))):
        room -= len(packed_of(chunk).text or "") + _BESIDE_A_CHUNK
        entries, length = entries - chunk.count, length - chunk.length
        if min(room, entries, length) < 0:
            return tuple(chunks[at:])
    return tuple(chunks)


def move_to_bin(store: Store, stamp: Stamp, import_id: str) -> None:
    store.update(lambda phone: phone.from_file(bin.bin_import(phone.to_file(), stamp, import_id)))
