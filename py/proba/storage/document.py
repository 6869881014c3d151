"""The envelope of every stored key and backup: a JSON object that states its format version."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate
from typing import Any, TypeVar

from proba.core.errors import InvalidCheck
from proba.storage.backend import StorageError
from proba.storage.migrations import VERSION, migrate
from proba.storage.node import Node
from proba.storage.salvage import STRING, salvage

T = TypeVar("T")

DEEPEST = 16
# So few brackets cannot overflow the stack however they nest, and most texts have no more.
_SURELY_SAFE = 100
_DEPTH_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}

write_value = json.JSONEncoder(separators=(",", ":")).encode


def write_document(content: Mapping[str, object], **lists: Iterable[str]) -> str:
    """The `lists` come last, and their items are JSON already, from `write_value`."""
    written = "".join(f',"{name}":[{",".join(items)}]' for name, items in lists.items())
    return write_value({"version": VERSION, **content}).removesuffix("}") + written + "}"


def is_current(text: str | None) -> bool:
    """Whether this format wrote it."""
    return (text or "").startswith(write_document({})[:-1] + ",")


def is_too_deep(text: str) -> bool:
    """Check before parsing: in a browser, the parser's stack overflow cannot be caught."""
    if text.count("[") + text.count("{") <= _SURELY_SAFE:
        return False
    brackets = re.sub(STRING + r'|[^"\[\]{}]++', "", text, flags=re.DOTALL)
    return any(map(DEEPEST.__lt__, accumulate(map(_DEPTH_STEP.__getitem__, brackets))))


def read_stored(text: str, decode: Callable[[Node], T]) -> tuple[T, bool]:
    """All that can be read of a stored text, and whether that is all of it.

    Raises StorageError if the text is from a newer version.
    """
    content, is_whole = _parse(text)
    version = content.get("version")
    if type(version) is not int or version < 1:
        version, is_whole = VERSION, False
    if version > VERSION:
        raise StorageError("newer")
    faults: list[InvalidCheck] = []
    return decode(Node(migrate(content, version), faults)), is_whole and not faults


def _parse(text: str) -> tuple[dict[str, Any], bool]:
    if is_too_deep(text):
        return {}, False
    try:
        content = json.loads(text)
    except ValueError as error:
        return salvage(text, getattr(error, "pos", 0)), False
    return (content, True) if isinstance(content, dict) else ({}, False)
