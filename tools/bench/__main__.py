"""Print the performance figures of the site in dist/, beside their baselines and limits."""

import argparse
import platform
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from timeit import repeat

from playwright.sync_api import BrowserContext

import proba
from tools.bench import SIX_DICE, WORST_CHECK, playing, starting
from tools.bench.phone import SLOWDOWN, new_phone
from tools.bench.stock import write_stock_site
from tools.pages import Pages, publishing
from tools.paths import DIST

PARTS = ("start", "taps", "memory", "odds")
FEW_ROLLS, MANY_ROLLS = 30, 3000
TAPS_A_RUN = 8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="visits for each median")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    options = parser.parse_args()

    with new_phone() as phone, publishing(DIST) as few, publishing(DIST) as many:
        version = phone.browser.version if phone.browser else ""
        print(f"Chromium {version} on {platform.machine()}, CPU slowed {SLOWDOWN}×")
        downloaded = starting.first_visit(phone, few)
        starting.first_visit(phone, many)
        starting.store_rolls(phone, few, SIX_DICE, FEW_ROLLS)
        starting.store_rolls(phone, many, SIX_DICE, MANY_ROLLS)
        if "start" in options.only:
            _start(phone, few, many, options.runs, downloaded)
        if "taps" in options.only:
            _taps(phone, few, many, options.runs)
        if "memory" in options.only:
            _memory(phone)
    if "odds" in options.only:
        _odds()


def _start(phone: BrowserContext, few: Pages, many: Pages, runs: int, downloaded: int) -> None:
    with TemporaryDirectory() as folder, publishing(Path(folder)) as site:
        write_stock_site(Path(folder))
        stock_downloaded = starting.first_visit(phone, site, offline_copy=False)
        stock, ours, crowded = starting.later_visits(phone, [site, few, many], runs)

    print(f"\nStart-up, medians of {runs}")
    stock_size = f"stock {stock_downloaded / 1e6:.2f} MB"
    _figure("First download, with the offline copy", downloaded / 1e6, "MB", 5.6, 4.8, stock_size)
    _ratio("Later visit until ready, to stock", ours["ready"], stock["ready"], 0.4, 0.15)
    _ratio("Later visit until the form, to stock", ours["form"], stock["ready"], 0.08, 0.03)
    _ratio(
        f"Until ready, {MANY_ROLLS} rolls to {FEW_ROLLS}", crowded["ready"], ours["ready"], 1.2, 1
    )

    print("\nA later visit by phase")
    ends = [0, *(ours[mark] for mark in starting.PHASES)]
    for work, (began, ended) in zip(starting.PHASES.values(), pairwise(ends), strict=True):
        print(f"  {work:<48}{ended - began:>6.0f} ms")


def _taps(phone: BrowserContext, few: Pages, many: Pages, runs: int) -> None:
    rolls: list[float] = []
    crowded_rolls: list[float] = []
    changes: list[float] = []
    for _ in range(runs):
        rolls += playing.answer_times(phone, few, playing.ROLL, TAPS_A_RUN)
        crowded_rolls += playing.answer_times(phone, many, playing.ROLL, TAPS_A_RUN)
        changes += playing.answer_times(phone, few, playing.RAISE_ATTRIBUTE, TAPS_A_RUN)

    print(f"\nSix dice, {len(rolls)} taps of each kind over {runs} starts")
    for name, times in (("Tap on Roll to result", rolls), ("Form change to new odds", changes)):
        first = median(times[::TAPS_A_RUN])
        typical = f"median {median(times):.0f} ms; of a start's first tap, {first:.0f} ms"
        _figure(f"{name}, 95th percentile", playing.percentile_95(times), "ms", 100, 50, typical)
    name = f"Tap to result, {MANY_ROLLS} rolls to {FEW_ROLLS}, medians"
    _ratio(name, median(crowded_rolls), median(rolls), 1.2, 1)


def _memory(phone: BrowserContext) -> None:
    with publishing(DIST) as site:
        early, late = playing.memory_after(phone, site, (100, 1000))
    print("\nMemory, JavaScript heap and WebAssembly")
    sizes = f"{late / 1e6:.1f} MB to {early / 1e6:.1f} MB"
    _figure("After 1000 rolls, to after 100", late / early, "×", 1.1, 1, sizes)


def _odds() -> None:
    milliseconds = 1000 * median(repeat(lambda: proba.odds(WORST_CHECK), number=1, repeat=200))
    print(f"\nCPython {platform.python_version()}, not slowed, median of 200")
    print(f"  {'Odds of the worst check':<48}{milliseconds:>6.1f} ms  limit 10")


def _ratio(name: str, time: float, baseline: float, limit: float, goal: float) -> None:
    _figure(name, time / baseline, "×", limit, goal, f"{time:.0f} ms to {baseline:.0f} ms")


def _figure(name: str, value: float, unit: str, limit: float, goal: float, note: str) -> None:
    decimals = {"ms": 0, "MB": 2, "×": 3}[unit]
    verdict = "MISSED" if value > limit else "met"
    bounds = f"limit {limit:g}, goal {goal:g}"
    print(
        f"  {name:<48}{value:>6.{decimals}f} {unit:<3} {verdict:<7}{bounds:<23}{note}", flush=True
    )


if __name__ == "__main__":
    main()
