"""Rolls dice, and checks given faces. Nothing else in the rules is random."""

from collections.abc import Sequence
from random import SystemRandom

from proba.core.errors import InvalidCheck
from proba.core.fields import Whole, ordered_items

Faces = tuple[int, ...]

_SYSTEM = SystemRandom()


def roll(dice: Sequence[int]) -> Faces:
    """Roll one die for each number of sides. `randint` discards what would bias a face."""
    return tuple(_SYSTEM.randint(1, sides) for sides in dice)


def accept_faces(faces: object, dice: Sequence[int], purpose: str = "check") -> Faces:
    """Return the faces if these dice can show them, or raise InvalidCheck."""
    given = ordered_items(faces)
    if given is None or len(given) != len(dice):
        message = f"must be a list of {len(dice)} for this {purpose}"
        raise InvalidCheck("dice", "dice_count", message, {"size": len(dice)})
    return tuple(
        Whole(1, sides).accept("dice", face) for face, sides in zip(given, dice, strict=True)
    )
