"""The parts of an entry: who took part, and each value that it changed."""

from typing import Annotated, Any, Literal, NamedTuple

from proba.core.character import COST, DAMAGE, LONGEST_NAME, MOST_COPIES, Character, Pick, copy_id
from proba.core.fields import Text, Whole

# A quick opponent's copies have a number after the name.
Name = Annotated[str, Text(LONGEST_NAME + 3)]
# Which of a quick opponent's copies, or 0. The `character` beside it is always the stored sheet.
_Copy = Annotated[int, Whole(0, MOST_COPIES)]


class Participant(NamedTuple):
    """Someone with a role in a roll, by the names that they had then."""

    name: Name = ""
    label: Name = ""  # the saved check, skill or attribute
    character: str | None = None
    attribute: str | None = None
    skill: str | None = None
    level: int | None = None  # what that attribute's pool held
    by_hand: tuple[str, ...] = ()  # the form's fields that did not follow the sheet
    copy: _Copy = 0
    damage: Annotated[str, DAMAGE.field] = ""  # the formula of that skill or saved check
    has_points: bool = True  # False for an opponent who has been given none
    is_remote: bool = False  # their sheet is on another phone
    standing: Annotated[int, Whole(-999, 999)] | None = None  # as that Character's
    rolls_defence: bool | None = None  # by the GM's rule, if they are on the GM's phone
    cost: Annotated[int, COST.field] = 0  # of that saved check
    paid_from: str = ""

    @classmethod
    def of(cls, character: Character) -> "Participant":
        who = cls(character.name, character=character.sheet_id, copy=character.number)
        return who._replace(is_remote=True) if character.is_remote else who

    @property
    def individual(self) -> str | None:
        """The id by which the campaign finds them: their character's, or their copy's."""
        return self.character and copy_id(self.character, self.copy)

    @property
    def pick(self) -> Pick:
        return Pick(self.attribute, self.skill, self.individual)

    @property
    def names_only(self) -> "Participant":
        name, label, character, *_ = self
        return Participant(name, label, character, copy=self.copy, is_remote=self.is_remote)


class Change(NamedTuple):
    """A pool's change. With no `character`, the player marks it on paper."""

    pool: str
    by: int
    character: str | None = None
    name: Name = ""  # the character's
    attribute: Name | None = None  # its name, for the pool of an attribute
    left: int | None = None
    theirs: bool = False  # it is the rival's, who has no sheet and so no name
    counter: Name | None = None  # its name, for a counter
    copy: _Copy = 0
    is_shared: bool = False  # it is of the sheet that several copies go by
    wanted: int | None = None  # the whole step, where the pool moved by another amount
    is_set: bool = False  # `left` was given outright

    @property
    def step(self) -> int:
        return self.by if self.wanted is None else self.wanted

    @classmethod
    def of(cls, character: Character, pool: str, by: int) -> "Change":
        return cls(pool, by, character.sheet_id, character.name, copy=character.number)

    @property
    def individual(self) -> str | None:
        return self.character and copy_id(self.character, self.copy)


Part = Literal["scene", "sheet", "conditions", "attributes", "skills", "counters", "saved"]
# The field that holds a skill's place in the list.
PLACE = "at"


class FieldChange(NamedTuple):
    """A value of a sheet or of a game's scene that changed."""

    part: Part
    field: str = ""  # empty if a whole trait or saved check came or went
    before: Any = None
    after: Any = None
    item: str = ""  # the id of that trait or saved check, or the scene's game
    label: Name = ""  # that item's name
    at: int = 0  # its place, if it came or went
    who: Participant = Participant()
    is_shared: bool = False  # as a Change's

    @property
    def is_minor(self) -> bool:
        """Whether it is too small for a row of the history."""
        return self.part == "scene" or self.field in ("defends_with", "aliases", PLACE)
