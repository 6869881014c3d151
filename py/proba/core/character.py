"""A character, as data. What its numbers mean is for its game's Sheet to say."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from proba.core.fields import Slot, Text, Whole

LONGEST_NAME = 80
MOST_COPIES = 20
NAME = Slot("name", Text(LONGEST_NAME, required=True), "")
COPIES = Slot("copies", Whole(1, MOST_COPIES), 1)

# A seat is a role in a check that a sheet can fill. This is the player's own; games add more.
OWN = "own"
# The seat of whoever opposes them.
RIVAL = "rival"


class Trait(NamedTuple):
    """An attribute or a skill. Its id outlives a change of name."""

    id: str
    name: str
    values: Mapping[str, Any]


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
    values: Mapping[str, Any]
    picks: Mapping[str, Pick] = {}  # by seat
    by_hand: tuple[str, ...] = ()  # fields that keep their value whatever the sheet says


class Character(NamedTuple):
    id: str
    game: str
    name: str
    values: Mapping[str, Any] = {}
    attributes: tuple[Trait, ...] = ()
    skills: tuple[Trait, ...] = ()
    points: Mapping[str, Annotated[int, Whole(-999, 999)]] = {}  # by pool
    saved: tuple[SavedCheck, ...] = ()
    # For a GM's quick opponent, how many there are: 4 in "Guard × 4". 0 for a player's character.
    copies: Annotated[int, Whole(0, MOST_COPIES)] = 0
    conditions: tuple[str, ...] = ()  # they stay until they are taken off
    defends_with: Pick | None = None

    def traits(self, kind: str) -> tuple[Trait, ...]:
        return {"attributes": self.attributes, "skills": self.skills}[kind]

    def with_traits(self, kind: str, traits: tuple[Trait, ...]) -> "Character":
        if kind == "skills":
            return self._replace(skills=traits)
        return self._replace(attributes=traits)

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
        skill = _namesake(self.skills, other.skill(pick))
        attribute = _namesake(self.attributes, other.attribute(pick))
        if skill:
            return Pick(skill=skill)
        return Pick(attribute) if attribute else None


def _namesake(traits: tuple[Trait, ...], model: Trait | None) -> str | None:
    name = model.name.casefold() if model else None
    return next((trait.id for trait in traits if trait.name.casefold() == name), None)
