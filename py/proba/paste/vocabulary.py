"""The words that pasted text may use, beside those that are on the sheet."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

# A skill's line may say that the character defends with it.
DEFENDS = "defends"

Kind = Literal[
    "name",
    "attributes",
    "skills",
    "health",
    "counter",
    "points",  # luck or Grit
    "defence",
    "protection",
    "saved",  # a spell, or an attack with no level of its own
    "gear",
    "note",
]


class Vocabulary(NamedTuple):
    """In every language at once. Each word is as `key_of` gives it."""

    options: Mapping[str, tuple[str, object]] = {}  # the slot and value of "kyndig" or "combat"
    columns: Mapping[str, str] = {}  # the slot that a table's column fills
    sections: Mapping[str, Kind] = {}  # what stands under that heading
    labels: Mapping[str, Kind] = {}  # what "HP" or "gold" is
    meanings: Mapping[str, str] = {}  # the name of the attribute that "agility" stands for
    usual_attributes: frozenset[str] = frozenset()
    scores: frozenset[str] = frozenset()  # columns that may hold the level, or a sum
    most: frozenset[str] = frozenset()  # "max"
    current: frozenset[str] = frozenset()  # "now"
    joins: frozenset[str] = frozenset()  # "and", and the words of "3 out of 5"
    weapons: frozenset[str] = frozenset()  # headings over things whose dice are damage
    containers: frozenset[str] = frozenset()  # a heading over gear, or a piece of it
    units: frozenset[str] = frozenset()  # "15 m" is no count
    pieces: frozenset[str] = frozenset()  # "3 pcs" is one
    magic: frozenset[str] = frozenset()  # in the name of a skill that casts spells
    harmless: frozenset[str] = frozenset()  # "heals" or "rounds", beside dice that are no damage
    yes: frozenset[str] = frozenset()
    no: frozenset[str] = frozenset()
