"""Reading untrusted JSON. A fault names its place, such as `characters[2].name`."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from proba.core.errors import InvalidCheck
from proba.core.fields import Field, Slot, Slots, Typed, Whole

T = TypeVar("T")
Content = dict[str, Any]

_ID = re.compile(r"[\w.~-]{1,64}(\.\d\d?)?", re.ASCII)  # a copy's has its number too
_LONGEST_QUOTED_KEY = 40
NUMBER = Whole(-1_000_000, 1_000_000)
# More than any browser has room for.
ANY_COUNT = 1_000_000


def is_id(value: object) -> bool:
    return isinstance(value, str) and bool(_ID.fullmatch(value))


class Node:
    """A value at its place. With a list for `faults`, a bad part is noted there and skipped."""

    __slots__ = ("faults", "key", "parent", "value")

    def __init__(
        self,
        value: Any,
        faults: list[InvalidCheck] | None = None,
        parent: "Node | None" = None,
        key: str | int = "",
    ) -> None:
        self.value = value
        self.faults = faults
        self.parent = parent
        self.key = key

    @property
    def place(self) -> str:
        above = self.parent.place if self.parent else ""
        if isinstance(self.key, int):
            return f"{above}[{self.key}]"
        return f"{above}.{self.key[:_LONGEST_QUOTED_KEY]}".lstrip(".")

    def fault(self, problem: str, **details: int | str) -> InvalidCheck:
        return InvalidCheck(self.place, problem, f"is at fault: {problem}", details)

    def whole_or_nothing(self) -> "Node":
        """This node, but a bad part of it raises. Half a roll would be a wrong roll."""
        return Node(self.value, None, self.parent, self.key)

    def expect(self, kind: type[T]) -> T:
        if type(self.value) is not kind:
            raise self.fault("missing" if self.value is None else "shape")
        return self.value

    def __getitem__(self, key: str) -> "Node":
        return Node(self.expect(dict).get(key), self.faults, self, key)

    def stray(self) -> None:
        """The reader of a part that is never stored."""
        raise self.fault("stray")

    def only(self, keys: Iterable[str]) -> None:
        """Report any other key: a misspelt one would otherwise pass for an absent part."""
        for key in self.expect(dict).keys() - keys:
            self._note(self[key].fault("stray"))

    def of(self, field: Field) -> Any:
        if self.value is None:
            raise self.fault("missing")
        try:
            return field.accept("", self.value)
        except InvalidCheck as error:
            raise self.fault(error.problem, **error.details) from None

    def id(self) -> str:
        value = self.expect(str)
        if not _ID.fullmatch(value):
            raise self.fault("shape")
        return value

    def number(self) -> int:
        return int(self.of(NUMBER))

    def flag(self) -> bool:
        return self.expect(bool)

    def optional(self, read: Callable[["Node"], T], default: T | None = None) -> Any:
        if self.value is not None:
            try:
                return read(self)
            except InvalidCheck as fault:
                self._note(fault)
        return default

    def each(self, read: Callable[["Node"], T], most: int = 1000) -> tuple[T, ...]:
        """The items of a list, of which an absent one has none."""
        items = self.value if type(self.value) is list else self.optional(_list, [])
        if len(items) > most:
            self._note(self.fault("too_many", limit=most))
        found = []
        for index, item in enumerate(items):
            try:
                found.append(read(Node(item, self.faults, self, index)))
            except InvalidCheck as fault:
                self._note(fault)
        return tuple(found)

    def by_key(self, read: Callable[["Node"], T]) -> dict[str, T]:
        """The members of an object, of which an absent one has none."""
        found = {}
        for key in self.optional(lambda node: node.expect(dict), {}):
            try:
                if not _ID.fullmatch(key):
                    raise self[key].fault("shape")
                found[key] = read(self[key])
            except InvalidCheck as fault:
                self._note(fault)
        return found

    def given(self, slots: Slots) -> dict[str, Any]:
        """The values that an object holds for these slots."""
        return self.by_key(
            lambda node: (
                node.slot(slots).default if node.value is None else node.of(node.slot(slots).field)
            )
        )

    def typed(self, slots: Slots) -> dict[str, Typed]:
        """As `given`, for text as it was typed. Text that is not valid becomes the default."""

        def read(node: "Node") -> Typed:
            slot, node = node.slot(slots), node.whole_or_nothing()
            is_list = slot.field.is_list
            text = [*node.each(lambda item: item.expect(str))] if is_list else node.expect(str)
            try:
                value = slot.read(text)
            except InvalidCheck:
                value = slot.default
            return "" if value is None else slot.field.write(value)

        return self.by_key(read)

    def slot(self, slots: Slots) -> Slot:
        """The slot that this value's key names."""
        if self.key not in slots:
            raise self.fault("stray")
        return slots[str(self.key)]

    def distinct(self, items: tuple[Any, ...]) -> tuple[Any, ...]:
        """The items of this list, which must differ in their `id`."""
        by_id = {item.id: item for item in items}
        if len(by_id) < len(items):
            self._note(self.fault("repeated_id"))
        return tuple(by_id.values())

    def _note(self, fault: InvalidCheck) -> None:
        if self.faults is None:
            raise fault
        self.faults.append(fault)


def _list(node: Node) -> list[Any]:
    return node.expect(list)


def objects(content: Content, *lists: str) -> Iterator[Content]:
    """The objects in those lists. Whatever has another shape is left for the reader to report."""
    for name in lists:
        items = content.get(name)
        yield from (
            item for item in (items if isinstance(items, list) else ()) if type(item) is dict
        )
