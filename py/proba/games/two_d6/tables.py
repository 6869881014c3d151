"""The numbers and ids of the 2d6 game."""

OUTCOMES = ("refused", "fumble", "failure", "open", "success", "exceptional")
SUCCESSES = ("success", "exceptional")

ATTRIBUTES = {"int": "INT", "ugy": "ÜGY", "emp": "EMP", "kez": "KÉZ", "aura": "AURA"}

DIFFICULTIES = {
    6: "childs_play",
    10: "easy",
    14: "medium",
    18: "hard",
    24: "very_hard",
    30: "nearly_impossible",
    36: "impossible",
}

# The lowest complementary level for each bonus from +1 up, when there is no double roll.
SUPPORT_LEVELS = (1, 4, 6, 8, 10, 12, 14)

PASSIVE_DEFENCE = 8

EXTRA_ACTION = -3
CONDITIONS = {
    "no_materials": -1,
    "no_tools": -2,
    "under_attack": -2,
    "interrupted": -2,
    "hidden_object": -2,
    "alerted_target": -2,
    "unfamiliar": -3,
    "impaired": -3,
    "watched": -3,
}
# These are about the character, and not about the task.
CHARACTER_CONDITIONS = ("impaired", "under_attack")
LIGHT = {"normal": 0, "glare": -2, "dim": -2, "dark": -4}
ACROBATICS = (0, 2, 3, 4)

ACTIVITIES = ("knowledge", "athletics", "combat", "persuasion", "craft", "magic", "other")
BURST_METRES_PER_LEVEL = 3
RESISTANCE_PER_LEVEL = 5
# What the skill that resists a burst is called on a sheet, in each of the app's languages.
MAGIC_RESISTANCE = ("magic resistance", "mágiaellenállás", "magimotstand")
