"""Reads a large JSON object a piece at a time, so that no step is long.

On a slow phone, `json.loads` stops the page for 1.6 s with a backup of 20,000 rolls.
"""

import json
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from proba.campaign.refusal import Refusal
from proba.core.errors import InvalidCheck
from proba.storage.document import DEEPEST, is_too_deep
from proba.storage.node import Node
from proba.storage.steps import Steps

# Of any one value but a list in the outermost object.
LONGEST_VALUE = 2_000_000
_FIRST_LOOK = 2048
_MOST_MEMBERS = 100
_ITEMS_A_STEP = 20
_LONGEST_TOKEN = 16  # a fault this near the end of a look may only be where the look ends

_SPACE = re.compile(r"[ \t\r\n]*+")
_BEFORE = re.compile(r"[\s\ufeff\u200b]*+(?:(?:`++|~{3,}+)[\w-]*+\s*+)?")
_AFTER = re.compile(r"[\s\u200b]*+(?:`++|~{3,}+)?[\s\u200b]*+")


def read_object(text: str, lists: Mapping[str, int], nested: str = "") -> Steps[dict[str, Any]]:
    """`lists` has the most items of the members that are long. Those are given as their texts.

    The list that is named `nested` holds objects like the outermost one.
    """
    reader = _Reader(text)
    reader.skip(_BEFORE)
    if reader.at == len(text):
        raise Refusal("empty_backup")
    if not reader.takes("{"):
        raise Refusal("not_json", **reader.place(reader.at))
    content = yield from _members(reader, lists, nested)
    reader.skip(_AFTER)
    if reader.at < len(text):
        raise Refusal("trailing_text", **reader.place(reader.at))
    return content


def _members(reader: "_Reader", lists: Mapping[str, int], nested: str) -> Steps[dict[str, Any]]:
    pairs: list[tuple[str, Any]] = []
    while reader.has_more("}", is_first=not pairs):
        if len(pairs) == _MOST_MEMBERS:
            raise Refusal("not_a_backup")
        key = reader.key()
        if not (key in lists and reader.takes("[")):
            pairs.append((key, reader.value()))
            continue
        items: list[Any] = []
        while reader.has_more("]", is_first=not items):
            if len(items) == lists[key]:
                raise Node({})[key].fault("too_many", limit=lists[key])
            if key == nested and reader.takes("{"):
                items.append((yield from _members(reader, lists, "")))
            else:
                start, _ = reader.at, reader.value()
                items.append(reader.text[start : reader.at])
            if len(items) % _ITEMS_A_STEP == 0:
                yield reader.at / len(reader.text)
        pairs.append((key, items))
    return _object(pairs)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    content = dict(pairs)
    if len(content) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise Node(content)[key].fault("repeated")
    return content


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def skip(self, pattern: re.Pattern[str] = _SPACE) -> None:
        if match := pattern.match(self.text, self.at):
            self.at = match.end()

    def takes(self, mark: str) -> bool:
        self.skip()
        is_there = self.text.startswith(mark, self.at)
        self.at += is_there
        return is_there

    def has_more(self, closer: str, *, is_first: bool) -> bool:
        if self.takes(closer):
            return False
        if not (is_first or self.takes(",")):
            raise self._broken(self.at)
        return True

    def key(self) -> str:
        self.skip()
        start, key = self.at, self.value()
        if not isinstance(key, str):
            raise self._broken(start)
        if not self.takes(":"):
            raise self._broken(self.at)
        return key

    def value(self) -> Any:
        """It looks at more and more text, as the value's end is not known until it is parsed."""
        self.skip()
        size = _FIRST_LOOK
        while True:
            look = self.text[self.at : self.at + size]
            is_all = self.at + size >= len(self.text)
            if is_too_deep(look):
                raise Refusal("too_deep", limit=DEEPEST)
            try:
                value, end = _DECODER.raw_decode(look)
                if is_all or end < size:
                    self.at += end
                    return value
            except json.JSONDecodeError as error:
                runs_on = error.pos > size - _LONGEST_TOKEN or error.msg.startswith("Unterminated")
                if is_all or not runs_on:
                    raise self._broken(self.at + error.pos) from None
            except InvalidCheck:
                raise
            except ValueError:
                raise Refusal("huge_number") from None
            if size == LONGEST_VALUE:
                raise Refusal("value_too_long", limit=LONGEST_VALUE, **self.place(self.at))
            size = min(size * 8, LONGEST_VALUE)

    def _broken(self, position: int) -> Refusal:
        has_end = self.text.rstrip().rstrip("`~").rstrip().endswith("}")
        is_cut = not has_end or position >= len(self.text)
        return Refusal("cut_short" if is_cut else "bad_json", **self.place(position))

    def place(self, position: int) -> dict[str, int]:
        line = self.text.count("\n", 0, position) + 1
        column = position - self.text.rfind("\n", 0, position)
        return {"line": line, "column": column}
