"""The head as text: everything but the older entries."""

from collections.abc import Callable
from typing import Any, NamedTuple

from proba.core.character import Character
from proba.core.fields import Whole
from proba.storage import characters
from proba.storage.document import read_stored, write_document, write_value
from proba.storage.entries import decode_entry, encode_entry
from proba.storage.node import Node, sparse
from proba.table.journal import Chunk, Entry, Journal
from proba.table.state import LastImport, Table

Load = Callable[[str], tuple[Entry, ...]]

# More than any browser has room for.
ANY_COUNT = 1_000_000
_SERIAL = Whole(0, 2**50)


class Head(NamedTuple):
    table: Table = Table()
    # How many commands have been written, and the marks of the last ones. From these a tab
    # can tell that another has written over its work.
    serial: int = 0
    marks: tuple[str, ...] = ()


class HeadWriter:
    """Remembers how it encoded each entry and sheet, as a roll changes few of them."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, Any]] = {}

    def entry_text(self, entry: Entry) -> str:
        """For a chunk, whose entries were in the last head."""
        known = self._known.get(id(entry))
        return str(known[1] if known else _encode(entry))

    def __call__(self, head: Head) -> str:
        known, self._known = self._known, {}

        def each(items: tuple[Any, ...]) -> list[Any]:
            for item in items:
                self._known[id(item)] = known.get(id(item)) or (item, _encode(item))
            return [self._known[id(item)][1] for item in items]

        table, last = head.table, head.table.last_import
        content = {
            "settings": table.settings,
            "characters": each(table.characters),
            "saved": characters.encode_saved(table.saved),
            "deleted": each(table.deleted),
            "last_import": last and sparse({**last._asdict(), "replaced": each(last.replaced)}),
            "reminded": table.reminded,
            "backed_up": table.backed_up,
            "known_damage": table.known_damage,
            "serial": head.serial,
            "marks": head.marks,
        }
        return write_document(
            sparse(content), cleared=each(table.cleared), journal=each(table.journal)
        )


def _encode(item: Entry | Chunk | Character) -> object:
    """A journal's items go all the way to text, as they are most of the head."""
    if isinstance(item, Character):
        return characters.encode_character(item)
    return write_value(
        {"chunk": item.id, "size": item.size} if isinstance(item, Chunk) else encode_entry(item)
    )


def read_head(text: str, load: Load) -> tuple[Head, bool]:
    """As much as is readable, and whether that is all."""

    def journal(node: Node) -> Journal:
        if node.value is None:
            node.value = False  # never left out, so its absence is damage
        return node.each(
            lambda item: (
                Chunk(item["chunk"].id(), item["size"].number(), load)
                if "chunk" in item.expect(dict)
                else decode_entry(item)
            ),
            ANY_COUNT,
        )

    def decode(node: Node) -> Head:
        node.only((*Table._fields, "version", "serial", "marks"))
        table = Table(
            characters.decode_settings(node["settings"]),
            characters.decode_characters(node["characters"]),
            characters.decode_saved(node["saved"]),
            journal(node["journal"]),
            journal(node["cleared"]),
            characters.decode_characters(node["deleted"], ANY_COUNT),
            node["last_import"].optional(_last_import),
            node["reminded"].optional(Node.time),
            node["backed_up"].optional(Node.time),
            node["known_damage"].each(Node.id),
        )
        serial = node["serial"].optional(lambda count: count.of(_SERIAL), 0)
        return Head(table, serial, node["marks"].each(Node.id))

    return read_stored(text, decode)


def _last_import(node: Node) -> LastImport:
    node = node.whole_or_nothing()
    node.only(LastImport._fields)
    # A setting that was not set before is null, which the reader of settings takes as its default.
    settings = {
        game: {
            name: None if node["settings"][game][name].value is None else value
            for name, value in values.items()
        }
        for game, values in characters.decode_settings(node["settings"]).items()
    }
    return LastImport(
        node["id"].id(),
        node["taken"].each(Node.id),
        characters.decode_characters(node["replaced"]),
        node["touched"].each(Node.id),
        node["saved"].each(Node.id),
        settings,
    )
