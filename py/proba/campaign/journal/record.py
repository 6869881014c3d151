"""A frozen dataclass that is quick to define.

`@dataclass(frozen=True)` compiles methods for each class. For the kinds of entry, that adds 6% to
a start. These methods are written once and serve them all.
"""

from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Record:
    _defaults: ClassVar[dict[str, Any]]
    _names: ClassVar[frozenset[str]]
    __match_args__: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` would work out a signature
        own: Any = dataclass(init=False, repr=False, eq=False)(cls)
        cls._names = frozenset(field.name for field in fields(own))
        defaults = {
            field.name: field.default_factory()
            if callable(field.default_factory)
            else field.default
            for field in fields(own)
        }
        cls._defaults = {name: value for name, value in defaults.items() if value is not MISSING}

    def __init__(self, *args: object, **named: object) -> None:
        given = dict(zip(self.__match_args__, args, strict=False), **named)
        values = self._defaults | given
        if values.keys() != self._names or len(given) != len(args) + len(named):
            raise TypeError(f"{type(self).__name__} takes each of {sorted(self._names)} once")
        vars(self).update(values)

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(name)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"
