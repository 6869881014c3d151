"""Says which skill rolls a weapon that was pasted with nothing but its damage."""

from collections.abc import Sequence

from proba.core.character import DAMAGE, Character
from proba.paste.cells import key_of
from proba.paste.items import Choices, Item, Question

_STEM = 3


def with_skills(
    character: Character, items: Sequence[Item], choices: Choices, asked: list[Question]
) -> list[Item]:
    """It is asked, unless the weapon has a skill's name in its own or is on the sheet."""
    names = [
        *(one.name for one in character.skills),
        *(item.name for item in items if item.kind == "skills"),
    ]
    skills = [*{key_of(name): name for name in names}.values()]
    known = {key_of(saved.name) for saved in character.saved}

    def settled(item: Item) -> Item:
        key = key_of(item.name)
        if item.kind != "saved" or item.values.keys() != {DAMAGE.name} or key in known:
            return item
        if not skills or any(is_named_after(item.name, skill) for skill in skills):
            return item
        options = sorted(skills, key=lambda skill: not _is_alike(key_of(skill), key))
        asked.append(Question("skill", item.name, tuple(options)))
        return item._replace(values={**item.values, "rolls": choices.answer(asked[-1])})

    return list(map(settled, items))


def is_named_after(name: str, skill: str) -> bool:
    """Whether it has a word of that skill in it, as "Longsword" has "Sword"."""
    return any(word in key_of(name) for word in key_of(skill).split() if len(word) >= _STEM)


def _is_alike(skill: str, weapon: str) -> bool:
    """Whether they share a stem, as "Bueskyting" and "Langbue" do."""
    return skill[:_STEM] in weapon or skill.startswith(tuple(weapon.split()))
