"""A character, as data. What its numbers mean is for its game's Sheet to say."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple
from zlib import crc32

from proba.core.fields import Prose, Slot, Text, Whole
from proba.core.formula_text import FormulaText

LONGEST_NAME = 80
MOST_COPIES = 20
# The number of a copy who never appears. While an opponent is lone, it holds what the others share.
SPARE = MOST_COPIES + 1
NAME = Slot("name", Text(LONGEST_NAME, required=True), "")
COPIES = Slot("copies", Whole(1, MOST_COPIES), 1)
DAMAGE = Slot("damage", FormulaText(), "")
PROTECTION = Slot("protection", Whole(0, 99), None)
NOTES = Slot("notes", Prose(50_000), "")
COST = Slot("cost", Whole(0, 999), 0)
# Of a counter, such as gold. The game's own points stop at 999.
LARGEST_COUNT = 999_999

_Points = Mapping[str, Annotated[int, Whole(-LARGEST_COUNT, LARGEST_COUNT)]]  # by pool

# A role is a part in a check that a sheet can fill. This is the player's own; games add more.
OWN = "own"
# The role of whoever opposes them.
RIVAL = "rival"
# The role of whoever takes a follow-up's damage.
TARGET = "target"
# The pool of points above the maximum of the counter that takes damage. They go first.
TEMPORARY = "temporary~"
NO_SKILL = "~"


class Trait(NamedTuple):
    """An attribute, a skill or a counter. Its id outlives a change of name."""

    id: str
    name: str
    values: Mapping[str, Any]
    damage: Annotated[str, DAMAGE.field] = ""  # a skill's
    is_gear: bool = False  # a counter that is only a line in a list


class Pick(NamedTuple):
    """The skill or attribute that a check uses. With no `character`, it is the player's own."""

    attribute: str | None = None
    skill: str | None = None
    character: str | None = None

    def __str__(self) -> str:
        return "/".join(part or "" for part in self)

    @classmethod
    def read(cls, text: str) -> "Pick | None":
        return cls(*(part or None for part in text.split("/", 2))) if text else None


class SavedCheck(NamedTuple):
    id: str
    name: str
    # By the check's field. A scene, lasting condition, burn or spoken total is kept, but not used.
    values: Mapping[str, Any]
    picks: Mapping[str, Pick] = {}  # by role
    by_hand: tuple[str, ...] = ()  # fields that keep their value whatever the sheet says
    damage: Annotated[str, DAMAGE.field] = ""  # in place of its skill's
    cost: Annotated[int, COST.field] = 0
    paid_from: str = ""  # the id of a counter


class CopyState(NamedTuple):
    """Where one of a quick opponent's copies differs from their sheet."""

    points: _Points = {}
    conditions: tuple[str, ...] | None = None


class Character(NamedTuple):
    id: str
    game: str
    name: str
    values: Mapping[str, Any] = {}
    attributes: tuple[Trait, ...] = ()
    skills: tuple[Trait, ...] = ()
    points: _Points = {}
    saved: tuple[SavedCheck, ...] = ()
    # For a GM's quick opponent, how many there are: 4 in "Guard × 4". 0 for a player's character.
    copies: Annotated[int, Whole(0, MOST_COPIES)] = 0
    conditions: tuple[str, ...] = ()  # they stay until they are taken off
    defends_with: Pick | None = None
    counters: tuple[Trait, ...] = ()  # their amounts are in `points`
    damage_counter: str | None = None  # the id of the one that takes damage
    protection: Annotated[int, PROTECTION.field] | None = None
    notes: Annotated[str, NOTES.field] = ""
    is_given_points: bool = False  # an opponent who can burn and gain Grit, as a player can
    each: Mapping[str, CopyState] = {}  # by the copy's number
    numbered_after: Annotated[int, Whole(0, 99 - MOST_COPIES)] = 0  # 4 for "Guard 5" and on
    # By `alias_key`: the id of the skill that is called so on other sheets, or `NO_SKILL`.
    aliases: Mapping[str, str] = {}
    number: int = 0  # set by `copy` alone, and never stored
    is_remote: bool = False  # the sheet is on another phone; never stored
    standing: int | None = None  # then, what an attack must reach if they do not roll; never stored

    @property
    def sheet_id(self) -> str:
        """The id of the stored sheet, which for "Guard 2" is that of "Guard × 4"."""
        return self.id.rpartition(".")[0] if self.number else self.id

    @property
    def ids(self) -> set[str]:
        """Those that old entries may have for them. A lone opponent is the first of any copies."""
        is_first = self.copies == 1 and self.number <= 1
        return {self.sheet_id, copy_id(self.sheet_id, 1)} if is_first else {self.id}

    @property
    def takes_damage(self) -> bool:
        return any(counter.id == self.damage_counter for counter in self.counters)

    @property
    def individuals(self) -> tuple["Character", ...]:
        """Each copy as a character of its own, or else this character alone."""
        return tuple(map(self.copy, range(1, self.copies + 1))) if self.copies > 1 else (self,)

    def copy(self, number: int) -> "Character":
        """One of the copies. `with_copy` takes back changes to its points and conditions."""
        own, (points, conditions) = self.each.get(str(number), CopyState()), self._shared(number)
        return self._replace(
            id=copy_id(self.id, number),
            name=f"{self.name} {self.numbered_after + number}",
            copies=1,
            points={key: held for key, held in {**points, **own.points}.items() if held},
            conditions=conditions if own.conditions is None else own.conditions,
            each={},
            number=number,
        )

    def with_copy(self, changed: "Character") -> "Character":
        shared, conditions = self._shared(changed.number)
        points = {
            key: changed.points.get(key, 0)
            for key in sorted({*shared, *changed.points})
            if changed.points.get(key, 0) != shared.get(key, 0)
        }
        is_same = changed.conditions == conditions and changed.number != SPARE
        state = CopyState(points, None if is_same else changed.conditions)
        each = {**self.each, str(changed.number): state}
        return self._replace(
            each={key: own for key, own in each.items() if own != CopyState()},
            defends_with=changed.defends_with,
        )

    def _shared(self, number: int) -> tuple[_Points, tuple[str, ...]]:
        """What that copy has where it has nothing of its own."""
        if spare := CopyState() if number == SPARE else self.each.get(str(SPARE)):
            return spare.points, spare.conditions or ()
        return self.points, self.conditions

    def traits(self, kind: str) -> tuple[Trait, ...]:
        kinds = {"attributes": self.attributes, "skills": self.skills, "counters": self.counters}
        return kinds[kind]

    def with_traits(self, kind: str, traits: tuple[Trait, ...]) -> "Character":
        changed: dict[str, Any] = {kind: traits}
        return self._replace(**changed)

    def skill(self, pick: Pick) -> Trait | None:
        return next((skill for skill in self.skills if skill.id == pick.skill), None)

    def attribute(self, pick: Pick) -> Trait | None:
        """The picked skill's attribute; the pick's own counts for a skill that has none."""
        skill = self.skill(pick)
        by_id = {attribute.id: attribute for attribute in self.attributes}
        return by_id.get(skill.values["attribute"] if skill else "") or by_id.get(
            pick.attribute or ""
        )

    def label(self, pick: Pick) -> str:
        trait = self.skill(pick) or self.attribute(pick)
        return trait.name if trait else ""

    def has(self, pick: Pick) -> bool:
        return bool(self.skill(pick) if pick.skill else self.attribute(pick))

    def first_pick(self) -> Pick:
        if self.skills:
            return Pick(skill=self.skills[0].id)
        return Pick(self.attributes[0].id if self.attributes else None)

    def pick_like(self, other: "Character", pick: Pick) -> Pick | None:
        """This sheet's skill with the same name as the other's pick, or else such an attribute."""
        skill, attribute = other.skill(pick), other.attribute(pick)
        return self.pick_named(skill and skill.name, attribute and attribute.name)

    def pick_named(self, skill: str | None, attribute: str | None) -> Pick | None:
        """The skill with that name in any letter case, or else the attribute with the other."""
        found = _namesake(self.skills, skill) or self.aliases.get(alias_key(skill or ""))
        if found and self.skill(Pick(skill=found)):
            return Pick(skill=found)
        found = _namesake(self.attributes, attribute)
        return Pick(found) if found else None


def alias_key(name: str) -> str:
    return f"{crc32(ascii(name.casefold()).encode()):08x}"


def copy_id(sheet_id: str, number: int) -> str:
    """The id of that copy. Number 0 is the sheet itself."""
    return f"{sheet_id}.{number}" if number else sheet_id


def _namesake(traits: tuple[Trait, ...], wanted: str | None) -> str | None:
    name = wanted.casefold() if wanted else None
    return next((trait.id for trait in traits if trait.name.casefold() == name), None)
