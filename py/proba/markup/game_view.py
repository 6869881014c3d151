"""What a game's view hands to the shared screens."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar, Generic, Literal, NamedTuple

import htpy as h

from proba.core.fields import Typed
from proba.core.game import CheckT
from proba.core.result import Result
from proba.markup.form import Form
from proba.markup.text import Translator

# How an outcome feels to the player, worst first; each has a colour.
Tone = Literal["dire", "poor", "neutral", "mixed", "good", "fine", "great"]


class Verdict(NamedTuple):
    word: str
    tone: Tone


class Standing(NamedTuple):
    """The big number of a result, and the few words that place it."""

    number: int | None
    caption: str


class GameView(ABC, Generic[CheckT]):
    """Every `text` given to a view looks its keys up within that game."""

    # The check that a first visit opens on.
    typical: ClassVar[Mapping[str, Typed]]
    # The sides and face of the dice shown before the first roll.
    emblem: ClassVar[tuple[tuple[int, int], ...]]
    # Fields that only the library takes. A link may not set them: nothing is in force unseen.
    without_controls: ClassVar[tuple[str, ...]] = ()

    def idle(self, values: Mapping[str, object]) -> set[str]:
        """The fields that have no part just now: hidden, and left out of the check.

        `values` lacks any field whose text is not valid.
        """
        return set()

    def follow(self, name: str, values: Mapping[str, object]) -> dict[str, Typed]:
        """The fields that change along when the player has changed `name`."""
        return {}

    @abstractmethod
    def form(self, form: Form) -> h.Node: ...

    def settings(self, form: Form) -> h.Node:
        """This game's part of the Rules screen."""
        return None

    @abstractmethod
    def verdict(self, text: Translator, check: CheckT, outcome: str) -> Verdict:
        """An outcome as it reads from the player's side."""

    @abstractmethod
    def standing(self, text: Translator, check: CheckT, result: Result) -> Standing: ...

    @abstractmethod
    def odds_summary(
        self, text: Translator, check: CheckT, odds: Mapping[str, Fraction]
    ) -> tuple[str, str]:
        """The headline above the odds bar, and the remark beside it."""

    def tally_title(self, text: Translator, check: CheckT, name: str) -> str:
        """What to call one of several sums."""
        return text(f"tally.{name}")


def chance_of(odds: Mapping[str, Fraction], *outcomes: str) -> Fraction:
    return sum((odds[outcome] for outcome in outcomes if outcome in odds), Fraction(0))


def odds_remark(text: Translator, odds: Mapping[str, Fraction], keys: Mapping[str, str]) -> str:
    """Word the chance of each outcome in `keys` that can happen."""
    return " · ".join(
        text(key, chance=text.percent(odds[outcome]))
        for outcome, key in keys.items()
        if outcome in odds
    )
