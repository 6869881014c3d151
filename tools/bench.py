"""Print the performance figures beside their budgets."""

import platform
from statistics import median
from timeit import repeat

import proba

# Six dice: the double roll and the defender's roll.
WORST_CHECK = {
    "game": "2d6",
    "attribute": 4,
    "skill": 3,
    "support_attribute": 4,
    "support_skill": 7,
    "defender_attribute": 4,
    "defender_skill": 3,
    "defender_rolls": True,
}
ODDS_BUDGET_MS = 10
RUNS = 200


def main() -> None:
    milliseconds = 1000 * median(repeat(lambda: proba.odds(WORST_CHECK), number=1, repeat=RUNS))
    print(f"CPython {platform.python_version()} on {platform.machine()}, median of {RUNS}")
    print(f"Odds of the worst check: {milliseconds:.1f} ms (budget {ODDS_BUDGET_MS} ms)")


if __name__ == "__main__":
    main()
