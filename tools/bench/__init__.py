"""The performance figures, each beside its baseline from the same run."""

# Eight dice: the defender rolls, and each side has a double roll.
WORST_CHECK: dict[str, object] = {
    "game": "2d6",
    "attribute": 4,
    "skill": 3,
    "support_attribute": 4,
    "support_skill": 7,
    "defender_attribute": 4,
    "defender_skill": 3,
    "defender_support_attribute": 4,
    "defender_support_skill": 7,
    "defender_rolls": True,
}
