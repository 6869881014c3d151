"""The envelope of every stored key: a JSON object that states its format version."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from proba.storage.backend import StorageError

VERSION = 1

T = TypeVar("T")


def write_document(content: Mapping[str, object]) -> str:
    return json.dumps({"version": VERSION, **content}, separators=(",", ":"))


def read_document(text: str, decode: Callable[[dict[str, Any]], T]) -> T:
    """Decode a stored text, or raise StorageError: it is from a newer version, or damaged."""
    try:
        content = expect(dict, json.loads(text))
        version = expect(int, content["version"])
        if version != VERSION:
            raise StorageError("newer" if version > VERSION else "damaged")
        return decode(content)
    except (ValueError, TypeError, LookupError, RecursionError) as error:
        raise StorageError("damaged") from error


def expect(kind: type[T], value: object) -> T:
    """Return the value if it is exactly of that JSON type."""
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}, found {type(value).__name__}")
    return value


def expect_each(kind: type[T], values: object) -> tuple[T, ...]:
    return tuple(expect(kind, value) for value in expect(list, values))
