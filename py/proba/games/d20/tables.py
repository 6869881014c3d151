"""The numbers and ids of the d20 game."""

OUTCOMES = ("fumble", "miss", "complication", "hit", "superb", "triumph", "struck", "defended")
CLEAN_HITS = ("hit", "superb", "triumph")
HITS = ("complication", *CLEAN_HITS, "struck")

COMPLICATION_FROM = 10
HIT_FROM = {"none": 15, "skilled": 12, "expert": 10, "master": 10}
SUPERB_FROM = 25

# The levels at which the factor changes are the book's; the five values are our guess.
FACTOR_LEVELS = (6, 10, 14, 16)
ASSUMED_FACTORS = (-2, -1, 0, 1, 2)

GRIT = 3
TRIUMPH_OPTIONS = ("double_damage", "double_duration", "ignore_protection", "regain_grit")
CATCHES = ("struggle", "tick")
TICK_MINUTES = 10  # of torchlight
