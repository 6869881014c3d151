"""The base of every game's typed check class."""

import dataclasses
from collections.abc import Mapping
from functools import cache
from typing import ClassVar, Self, TypeVar, get_args

from proba.core.errors import InvalidCheck
from proba.core.fields import Slot, Slots


@dataclasses.dataclass(frozen=True)
class Check:
    """Everything that decides a roll, except the dice. A check that exists is valid.

    A subclass declares each field as `name: Annotated[type, Field] = default`.
    """

    game: ClassVar[str]
    # The fields that a group agrees on once, rather than for each roll.
    settings: ClassVar[tuple[str, ...]] = ()
    # Flags that follow from other fields when omitted. They then stay None, so that they still
    # follow after `dataclasses.replace`. Their slots' default is the stored form's: off.
    implied_flags: ClassVar[tuple[str, ...]] = ()

    def __post_init__(self) -> None:
        values = vars(self)
        for name, field, default in self.slots().values():
            value = values[name]
            if value is not default and not (value is None and name in self.implied_flags):
                values[name] = default if value is None else field.accept(name, value)
        self.refuse_contradictions()

    # Written here, since compiling them for each game's many fields would slow the start.
    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.settled() == self.settled()

    def __hash__(self) -> int:
        return hash(tuple(self.settled().values()))

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({values})"

    @property
    def defending(self) -> bool:
        """Whether the outcome is the other side's, so that it reads the other way round."""
        return False

    @property
    def is_defence(self) -> bool:
        """Whether the player is the one who is attacked."""
        return self.defending

    def settled(self) -> Mapping[str, object]:
        """Every field, with the implied flags worked out."""
        return vars(self)

    @property
    def is_combat(self) -> bool:
        """Whether it is a blow, or the defence against one."""
        return False

    def refuse_contradictions(self) -> None:
        """Raise InvalidCheck if fields that are each valid cannot stand together."""

    @classmethod
    @cache
    def slots(cls) -> Slots:
        return {
            field.name: Slot(
                field.name,
                get_args(field.type)[1],
                False if field.name in cls.implied_flags else field.default,
            )
            for field in dataclasses.fields(cls)
        }

    @classmethod
    def setting_slots(cls) -> Slots:
        return {name: cls.slots()[name] for name in cls.settings}

    @classmethod
    def slot(cls, name: str) -> Slot:
        if name not in cls.slots():
            message = f"is not a field of a {cls.game} check"
            raise InvalidCheck(str(name), "unknown", message, {"game": cls.game})
        return cls.slots()[name]

    @classmethod
    def from_values(cls, values: Mapping[str, object]) -> Self:
        """Build a check from its fields, `game` left out."""
        return cls(**{cls.slot(name).name: value for name, value in values.items()})

    @classmethod
    def from_stored(cls, values: Mapping[str, object]) -> Self:
        """A stored check implies nothing, so it keeps the rule that it was rolled under."""
        off = {name: False for name in cls.implied_flags if values.get(name) is None}
        return cls.from_values({**values, **off})

    def to_stored(self) -> dict[str, object]:
        """What `from_stored` takes back."""
        values = self.settled()
        return {
            name: values[name]
            for name, _, default in self.slots().values()
            if values[name] != default
        }

    def to_dict(self) -> dict[str, object]:
        """The game and every field that differs from its default; `resolve` takes it back."""
        return {"game": self.game, **self.to_stored()}


CheckT = TypeVar("CheckT", bound=Check)
