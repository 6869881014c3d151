"""Words from the catalogue, and numbers and dates as the reader expects them."""

from collections.abc import Mapping
from fractions import Fraction
from math import floor
from typing import Protocol

# A message, or one for each plural category ("one", "other").
Catalogue = Mapping[str, str | Mapping[str, str]]


class Formats(Protocol):
    """What the browser's Intl knows of a locale. Times are milliseconds since 1970."""

    def plural(self, count: int) -> str: ...

    def day(self, time: int) -> str: ...

    def clock(self, time: int) -> str: ...


class Translator:
    def __init__(self, catalogue: Catalogue, formats: Formats, scope: str = "") -> None:
        self.formats = formats
        self._catalogue = catalogue
        self._scope = scope

    def __call__(self, key: str, /, **values: int | str) -> str:
        """The message with its placeholders filled. A `count` picks the plural form."""
        message = self._catalogue[self._scope + key]
        if not isinstance(message, str):
            message = message.get(self.formats.plural(int(values["count"])), message["other"])
        filled = {name: number(v) if isinstance(v, int) else v for name, v in values.items()}
        return message.format_map(filled)

    def within(self, game: str) -> "Translator":
        """A translator for the keys of one game."""
        return Translator(self._catalogue, self.formats, f"{game}.")

    @property
    def shared(self) -> "Translator":
        return Translator(self._catalogue, self.formats)

    def percent(self, chance: Fraction) -> str:
        """0% and 100% are said only when they are exact."""
        rounded = floor(chance * 100 + Fraction(1, 2))
        if rounded == 0 and chance > 0:
            return self.shared("percent.under_one")
        if rounded == 100 and chance < 1:
            return self.shared("percent.over_ninety_nine")
        return self.shared("percent", value=rounded)


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)
