"""What pasted text comes to: items, and questions about them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from proba.paste.vocabulary import Kind


class Item(NamedTuple):
    kind: Kind
    name: str
    values: Mapping[str, Any] = {}  # only those that were given, with other traits by their names
    text: str = ""  # as it was pasted


class Question(NamedTuple):
    """A real doubt. Its first option holds until the player picks another."""

    about: str  # "column", "attribute", "rank" or "skill"
    subject: str  # as it was pasted
    options: tuple[str, ...]

    @property
    def key(self) -> str:
        return f"{self.about} {self.subject}"


class Choices(NamedTuple):
    """What the player has said in the preview."""

    kinds: Mapping[str, Kind] = {}  # by the item's text
    answers: Mapping[str, str] = {}  # by the question's key

    def answer(self, question: Question) -> str:
        given = self.answers.get(question.key)
        return given if given is not None and given in question.options else question.options[0]


class Reading(NamedTuple):
    items: tuple[Item, ...] = ()
    questions: tuple[Question, ...] = ()
    unused: tuple[str, ...] = ()  # columns of numbers that the sheet has no place for


class Unreadable(Exception):
    """A piece of text is not of the kind that it was read as."""
