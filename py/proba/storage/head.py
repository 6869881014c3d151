"""The head and the chunks as text, and the sealing that keeps the head small."""

from itertools import groupby
from typing import Any

from proba import registry
from proba.storage.document import expect, expect_each, read_document, write_document
from proba.storage.entries import decode_entry, encode_entry
from proba.table.state import Chunk, Entry, Journal, Table

SEAL_AT = 50
KEPT_IN_HEAD = 10


def write_head(table: Table) -> str:
    return write_document(
        {
            "settings": table.settings,
            "journal": _encode_journal(table.journal),
            "cleared": _encode_journal(table.cleared),
        }
    )


def read_head(text: str) -> Table:
    return read_document(text, _decode_head)


def write_chunk(entries: Journal) -> str:
    return write_document({"entries": _encode_journal(entries)})


def read_chunk(text: str) -> tuple[Entry, ...]:
    return read_document(
        text, lambda data: tuple(map(decode_entry, expect_each(dict, data["entries"])))
    )


def seal(journal: Journal) -> tuple[Journal, dict[str, Journal]]:
    """Return the journal with its older entries replaced by chunks, and those chunks by id."""
    if sum(isinstance(item, Entry) for item in journal) < SEAL_AT:
        return journal, {}
    sealed: list[Entry | Chunk] = []
    chunks = {}
    for kind, items in groupby(journal[:-KEPT_IN_HEAD], type):
        run = tuple(items)
        if kind is Chunk:
            sealed += run
        else:
            # Named for its content, so a retry after a failed write reuses the key.
            chunks[run[0].id] = run
            sealed.append(Chunk(run[0].id, len(run)))
    return (*sealed, *journal[-KEPT_IN_HEAD:]), chunks


def _encode_journal(journal: Journal) -> list[dict[str, object]]:
    return [
        {"chunk": item.id, "size": item.size} if isinstance(item, Chunk) else encode_entry(item)
        for item in journal
    ]


def _decode_journal(items: object) -> Journal:
    return tuple(
        Chunk(expect(str, item["chunk"]), expect(int, item["size"]))
        if "chunk" in item
        else decode_entry(item)
        for item in expect_each(dict, items)
    )


def _decode_head(data: dict[str, Any]) -> Table:
    settings = {}
    for game, values in expect(dict, data["settings"]).items():
        check_class = registry.game(game).check_class
        settings[game] = {
            name: check_class.slot(name).field.accept(name, value)
            for name, value in expect(dict, values).items()
        }
    return Table(settings, _decode_journal(data["journal"]), _decode_journal(data["cleared"]))
