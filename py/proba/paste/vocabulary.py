"""The words that a line may use, beside those that are on the sheet."""

from collections.abc import Mapping
from typing import NamedTuple

# A skill's line may say that the character defends with it.
DEFENDS = "defends"


class Vocabulary(NamedTuple):
    """In every language at once. Each word is as `key_of` gives it."""

    options: Mapping[str, tuple[str, object]] = {}  # the slot and value of "kyndig" or "combat"
    headings: Mapping[str, str] = {}  # the slot of a column; empty for a mere title
    meanings: Mapping[str, str] = {}  # the name of the attribute that "agility" stands for
    usual_attributes: frozenset[str] = frozenset()  # for a game that names none
    elsewhere: frozenset[str] = frozenset()  # such as "luck": on the sheet, but not a line
    yes: frozenset[str] = frozenset()  # in a flag's column
    no: frozenset[str] = frozenset()
