"""The performance figures, each beside its baseline from the same run."""

# What the browser rolls and stores: a double roll against a defender who rolls.
SIX_DICE: dict[str, object] = {
    "game": "2d6",
    "attribute": 4,
    "skill": 3,
    "support_attribute": 4,
    "support_skill": 7,
    "defender_attribute": 4,
    "defender_skill": 3,
    "defender_rolls": True,
}
# Eight dice: the defender has a double roll too.
WORST_CHECK = {**SIX_DICE, "defender_support_attribute": 4, "defender_support_skill": 7}
