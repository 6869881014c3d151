"""The head: the stored key that holds everything but the older entries."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Annotated, Any, NamedTuple

from proba.campaign.journal.chunks import Chunk, Contents, Journal
from proba.campaign.journal.entries import Entry
from proba.campaign.state import Binned, Campaign, LastImport, Settings
from proba.core.character import Character
from proba.core.fields import Whole
from proba.storage.characters import (
    decode_characters,
    decode_encounters,
    decode_fights,
    decode_former_fights,
    decode_saved,
    decode_scenes,
    decode_settings,
    encode_character,
)
from proba.storage.chunk_text import EntryLine
from proba.storage.document import is_current, read_stored, write_document, write_value
from proba.storage.entries import decode_entry, encode_entry
from proba.storage.node import ANY_COUNT, Node, is_id
from proba.storage.phone import Phone, Preferences
from proba.storage.records import Reader, decode, encode

_Item = Entry | Chunk | Character | Binned


class Head(NamedTuple):
    phone: Phone = Phone()
    # How many commands have been written, and the marks of the last ones. From these a tab
    # can tell that another has written over its work.
    serial: Annotated[int, Whole(0, 2**50)] = 0
    marks: tuple[str, ...] = ()
    origin: str = ""  # made with the first head, so it differs after the site's data is wiped


_KEYS = {"version", *Campaign._fields, *Phone._fields, *Head._fields}


class HeadWriter:
    """Caches the text of each entry and sheet, since a command changes few of them."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, str]] = {}

    def line_of(self, entry: Entry) -> EntryLine:
        """One that was in the last head is not encoded again."""
        if id(entry) not in self._known:
            self._known[id(entry)] = entry, _text(entry)
        return EntryLine(self._known[id(entry)][1], entry, tuple)

    def __call__(self, head: Head) -> str:
        known, self._known = self._known, {}

        def each(items: Iterable[_Item]) -> list[str]:
            pairs = [known.get(id(item)) or (item, _text(item)) for item in items]
            self._known.update(zip(map(id, items), pairs, strict=True))
            return [text for _, text in pairs]

        # One flat object holds the fields of the campaign, the phone and the head.
        campaign = head.phone.to_file()
        content = {
            **encode(campaign._replace(characters=(), journal=(), bin=())),
            **encode(head.phone._replace(campaign=Campaign(), preferences=Preferences())),
            **encode(head._replace(phone=Phone())),
        }
        lists = {name: each(getattr(campaign, name)) for name in ("characters", "bin", "journal")}
        return write_document(content, **lists)


def _text(item: _Item) -> str:
    return write_value(_encode(item))


def _encode(item: _Item) -> Any:
    if isinstance(item, Character):
        return encode_character(item)
    if isinstance(item, Chunk):
        return [item.id, item.size, item.count, item.length, *([item.run] if item.run else [])]
    if isinstance(item, Binned):
        return encode(item._replace(journal=())) | {"journal": list(map(_encode, item.journal))}
    return encode_entry(item)


def read_head(text: str, contents: Callable[[str], Contents]) -> tuple[Head, bool]:
    """As much as is readable, and whether that is all."""

    def item(node: Node) -> Entry | Chunk:
        if type(node.value) is not list:
            return decode_entry(node)
        # Years of play have hundreds of these, so they are checked without a Node for each part.
        match node.value:
            case [name, int(size), int(count), int(length), *run] if len(run) <= 1:
                if min(size, count, length) >= 0 and all(map(is_id, (name, *run))):
                    return Chunk(name, contents(name), size, count, length, *run)
        raise node.fault("shape")

    def journal(node: Node) -> Journal:
        items = node.each(item, ANY_COUNT)
        if all(item.length for item in items if isinstance(item, Chunk)):
            return items
        from proba.storage.old_journal import linked

        return linked(items, is_older=not is_current(text))

    readers: dict[str, Reader] = {
        "settings": decode_settings,
        "characters": decode_characters,
        "saved": decode_saved,
        "journal": journal,
        "fights": decode_fights,
        "scenes": decode_scenes,
        "encounters": decode_encounters,
    }

    def read(node: Node) -> Head:
        node.value.setdefault("journal", False)  # never left out, so its absence is damage
        campaign = decode(
            Campaign,
            node,
            *_KEYS,
            **readers,
            bin=lambda items: items.distinct(items.each(partial(_binned, readers), ANY_COUNT)),
            last_import=_last_import,
            remote=Node.stray,
        )
        phone = decode(Phone, node, *_KEYS, campaign=Node.stray, preferences=Node.stray).from_file(
            campaign
        )
        return decode(Head, node, *_KEYS, phone=Node.stray)._replace(phone=phone)

    return read_stored(text, read)


def _binned(readers: Mapping[str, Reader], node: Node) -> Binned:
    item = decode(Binned, node, **readers)
    sheet = item.characters[0] if item.characters else None
    held = {
        "character": sheet,
        "replaced": sheet,
        "attributes": sheet and sheet.attributes,
        "skills": sheet and sheet.skills,
        "table": item.settings,
        "encounter": item.encounters,
        "counters": sheet and sheet.counters,
        "check": sheet.saved if sheet else item.saved,
    }
    if not held.get(item.kind, True):
        raise node.fault("missing")
    return item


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
        LastImport, node.whole_or_nothing(), settings=settings, fights=decode_former_fights
    )
