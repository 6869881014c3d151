"""What a sheet remembers until a reload."""

from collections.abc import Mapping
from typing import NamedTuple

from proba.campaign.characters.pasted import Applied
from proba.paste.vocabulary import Vocabulary


class Opened(NamedTuple):
    """The one attribute, skill or counter that is being edited."""

    character: str = ""
    kind: str = ""
    trait: str = ""


class Box(NamedTuple):
    """The box that adds skills."""

    text: str = ""
    vocabulary: Vocabulary = Vocabulary()
    is_sent: bool = False  # so the text is no longer just half-typed, or waiting to be added
    added: Applied | None = None  # the lines that were added last
    entry: str = ""  # the id of their entry, if they changed anything


class Boxes(NamedTuple):
    by_character: Mapping[str, Box] = {}

    def of(self, character: str) -> Box:
        return self.by_character.get(character, Box())

    def with_box(self, character: str, box: Box) -> "Boxes":
        return Boxes({**self.by_character, character: box})
