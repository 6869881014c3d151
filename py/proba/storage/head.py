"""The head: the stored key that holds everything but the older entries."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, NamedTuple

from proba.core.character import Character
from proba.core.fields import Whole
from proba.storage.characters import (
    decode_characters,
    decode_saved,
    decode_settings,
    encode_character,
)
from proba.storage.document import read_stored, write_document, write_value
from proba.storage.entries import decode_entry, encode_entry
from proba.storage.node import Node
from proba.storage.phone import Phone, Preferences
from proba.storage.records import decode, encode
from proba.table import Entry
from proba.table.journal import Chunk, Journal
from proba.table.state import LastImport, Settings, Table

Load = Callable[[str], tuple[Entry, ...]]

# More than any browser has room for.
ANY_COUNT = 1_000_000


class Head(NamedTuple):
    phone: Phone = Phone()
    # How many commands have been written, and the marks of the last ones. From these a tab
    # can tell that another has written over its work.
    serial: Annotated[int, Whole(0, 2**50)] = 0
    marks: tuple[str, ...] = ()


_KEYS = {"version", *Table._fields, *Phone._fields, *Head._fields}


class HeadWriter:
    """Caches each encoded entry and sheet, since a command changes few of them."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, Any]] = {}

    def entry_text(self, entry: Entry) -> str:
        """An entry as JSON. One that was in the last head is not encoded again."""
        known = self._known.get(id(entry))
        return str(known[1] if known else _encode(entry))

    def __call__(self, head: Head) -> str:
        known, self._known = self._known, {}

        def each(items: tuple[Any, ...]) -> list[Any]:
            for item in items:
                self._known[id(item)] = known.get(id(item)) or (item, _encode(item))
            return [self._known[id(item)][1] for item in items]

        # One flat object holds the fields of the table, the phone and the head.
        table = head.phone.to_file()
        content = {
            **encode(Table(table.settings, saved=table.saved)),
            "characters": each(table.characters),
            "deleted": each(table.deleted),
            **encode(Table(last_import=table.last_import)),
            **encode(head.phone._replace(table=Table(), preferences=Preferences())),
            **encode(head._replace(phone=Phone())),
        }
        return write_document(content, cleared=each(table.cleared), journal=each(table.journal))


def _encode(item: Entry | Chunk | Character) -> object:
    """A journal's items are most of the head, so they are cached as finished text."""
    if isinstance(item, Character):
        return encode_character(item)
    return write_value(
        {"chunk": item.id, "size": item.size} if isinstance(item, Chunk) else encode_entry(item)
    )


def read_head(text: str, load: Load) -> tuple[Head, bool]:
    """As much as is readable, and whether that is all."""

    def journal(node: Node) -> Journal:
        return node.each(
            lambda item: (
                Chunk(item["chunk"].id(), item["size"].number(), load)
                if "chunk" in item.expect(dict)
                else decode_entry(item)
            ),
            ANY_COUNT,
        )

    def read(node: Node) -> Head:
        for part in ("journal", "cleared"):
            node.value.setdefault(part, False)  # never left out, so its absence is damage
        table = decode(
            Table,
            node,
            *_KEYS,
            settings=decode_settings,
            characters=decode_characters,
            saved=decode_saved,
            journal=journal,
            cleared=journal,
            deleted=partial(decode_characters, most=ANY_COUNT),
            last_import=_last_import,
        )
        phone = decode(Phone, node, *_KEYS, table=_stray, preferences=_stray).from_file(table)
        return decode(Head, node, *_KEYS, phone=_stray)._replace(phone=phone)

    return read_stored(text, read)


def _stray(node: Node) -> None:
    raise node.fault("stray")


def _last_import(node: Node) -> LastImport:
    def settings(item: Node) -> Settings:
        """A setting that was unset before the import is null, and must stay so."""
        return {
            game: {
                name: None if item.value[game][name] is None else value
                for name, value in values.items()
            }
            for game, values in decode_settings(item).items()
        }

    return decode(
        LastImport, node.whole_or_nothing(), replaced=decode_characters, settings=settings
    )
