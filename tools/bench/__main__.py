"""Print the performance figures of the site in dist/, beside their baselines and limits."""

import argparse
import json
import platform
import subprocess
import sys
from itertools import chain
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from timeit import repeat

from playwright.sync_api import BrowserContext

import proba
from tools.bench import WORST_CHECK, backing_up, comparing, fighting, live, playing, starting
from tools.bench.phone import SLOWDOWN, new_phone
from tools.bench.report import figure, ratio
from tools.pages import Pages, publishing
from tools.paths import DIST
from tools.years import crowd, stored_play, stored_table

PARTS = ("start", "taps", "years", "history", "crowd", "fight", "backup", "memory", "live", "odds")
FEW_ROLLS, MANY_ROLLS = 30, 20_000
EVENINGS = 100
SHORT_HISTORY, LONG_HISTORY = 300, 3000
SMALL_PARTY, CROWD = (5, 12), (50, 30)  # characters, and the skills of each
TAPS_A_RUN = 8
EVENING_HOURS, EVENING_ROLLS = 4, {"player": 100, "GM": 400}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="visits for each median")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument("--against", type=Path, help="the folder of another built site")
    options = parser.parse_args()

    with new_phone() as phone:
        version = phone.browser.version if phone.browser else ""
        print(f"Chromium {version} on {platform.machine()}, CPU slowed {SLOWDOWN}×")
        if {"start", "taps"}.intersection(options.only):
            with comparing.builds(phone, options.against) as builds:
                if "start" in options.only:
                    comparing.start(phone, builds, options.runs)
                if "taps" in options.only:
                    comparing.taps(phone, builds, options.runs)
        if "years" in options.only:
            _years(phone, options.runs)
        if "history" in options.only:
            _history(phone, options.runs)
        if "crowd" in options.only:
            _crowd(phone, options.runs)
        if "fight" in options.only:
            _fight(phone, options.runs)
        if "backup" in options.only:
            _backup(phone, options.against)
        if "memory" in options.only:
            _memory(phone)
        if "live" in options.only:
            _live(phone, options.runs)
    if "odds" in options.only:
        _odds()


def _years(phone: BrowserContext, runs: int) -> None:
    rolls = f"{MANY_ROLLS} varied rolls, to {FEW_ROLLS}"
    _with_history(phone, runs, rolls, stored_play(MANY_ROLLS), stored_play(FEW_ROLLS))
    evenings = f"{EVENINGS} evenings at a table of five, to none"
    _with_history(phone, runs, evenings, stored_table(EVENINGS), stored_table(0))


def _with_history(
    phone: BrowserContext, runs: int, title: str, long: dict[str, str], short: dict[str, str]
) -> None:
    with publishing(DIST) as few, publishing(DIST) as many:
        starting.prepare(phone, few, short)
        starting.prepare(phone, many, long)
        sites = {"many": many, "few": few}
        starts = comparing.in_turns(sites, runs, lambda site: starting.later_visit(phone, site))
        taps = comparing.in_turns(
            sites, runs, lambda site: playing.six_dice_times(phone, site, TAPS_A_RUN)
        )
    print(f"\n{title}, medians over {runs} starts")
    size = sum(len(key) + len(text) for key, text in long.items())
    figure("Storage, in millions of characters", size / 1e6, "M", 2.6, 2, "")
    slow, quick = (starting.medians(visits)["ready"] for visits in starts.values())
    ratio("Until it can roll", slow, quick, 1.2, 1)
    slow, quick = (median(chain(*times)) for times in taps.values())
    ratio("Roll, with six dice", slow, quick, 1.2, 1)


def _history(phone: BrowserContext, runs: int) -> None:
    print(
        f"\nFirst opening after a start, {LONG_HISTORY} rolls to {SHORT_HISTORY}, medians of {runs}"
    )
    with publishing(DIST) as short, publishing(DIST) as long:
        starting.prepare(phone, short, stored_play(SHORT_HISTORY))
        starting.prepare(phone, long, stored_play(LONG_HISTORY))
        for name, control in (("Statistics", playing.STATISTICS), ("A filter", playing.FILTER)):
            rounds = [
                [playing.opening_time(phone, site, control) for site in (long, short)]
                for _ in range(runs)
            ]
            long_time, short_time = map(median, zip(*rounds, strict=True))
            ratio(name, long_time, short_time, 1.5, 1)


def _crowd(phone: BrowserContext, runs: int) -> None:
    times: dict[Pages, list[float]] = {}
    with publishing(DIST) as large, publishing(DIST) as small:
        for site, size in ((large, CROWD), (small, SMALL_PARTY)):
            starting.prepare(phone, site, stored_play(FEW_ROLLS, crowd(*size)))
        for site in (large, small) * runs:
            times.setdefault(site, []).extend(playing.sheet_times(phone, site, TAPS_A_RUN))
    print(f"\nA roll from a sheet that spends luck, medians of {len(times[large])} taps")
    name = "{} characters of {} skills, to {} of {}".format(*CROWD, *SMALL_PARTY)
    ratio(name, median(times[large]), median(times[small]), 1.5, 1)


def _fight(phone: BrowserContext, runs: int) -> None:
    sizes = fighting.MANY_COMBATANTS, fighting.FEW_COMBATANTS
    with publishing(DIST) as large, publishing(DIST) as small:
        sites = {"large": large, "small": small}
        for site, size in zip(sites.values(), sizes, strict=True):
            starting.prepare(phone, site, fighting.stored_fight(size, crowd(*SMALL_PARTY)))
        taps = comparing.in_turns(
            sites, runs, lambda site: fighting.attack_times(phone, site, TAPS_A_RUN)
        )
    print(f"\nThe GM's attack with its damage, medians of {runs * TAPS_A_RUN} taps")
    slow, quick = (median(chain(*times)) for times in taps.values())
    ratio("{} combatants, to {}".format(*sizes), slow, quick, 1.5, 1)


def _backup(phone: BrowserContext, other: Path | None) -> None:
    print(f"\nA backup of {MANY_ROLLS} rolls, once")
    with publishing(DIST) as full, publishing(DIST) as empty, TemporaryDirectory() as folder:
        starting.prepare(phone, full, stored_play(MANY_ROLLS))
        starting.first_visit(phone, empty)
        file = Path(folder) / "backup.json"
        out, back = backing_up.export(phone, full, file), backing_up.restore(phone, empty, file)
        for name, (seconds, pause) in (("Export", out), ("Import", back)):
            note = f"{seconds:.0f} s in all, {file.stat().st_size / 1e6:.1f} MB"
            figure(f"{name}, longest pause between frames", pause, "ms", 1000, 200, note)
        if other:
            _import_beside(phone, other, file)


def _import_beside(phone: BrowserContext, other: Path, file: Path) -> None:
    """Both take the same file, which the other build writes, since it may not read ours."""
    script = f"from tools.years import stored_play; print(json.dumps(stored_play({MANY_ROLLS})))"
    stored = subprocess.check_output(
        [sys.executable, "-c", f"import json; {script}"], cwd=other.parent, env={"PYTHONPATH": "py"}
    )
    with publishing(other) as full, publishing(other) as theirs, publishing(DIST) as ours:
        starting.prepare(phone, full, json.loads(stored))
        backing_up.export(phone, full, file)
        for site in (ours, theirs):
            starting.first_visit(phone, site)
        times = [1000 * backing_up.restore(phone, site, file)[0] for site in (ours, theirs)]
    ratio("Import, to the other build", times[0], times[1], 0.6, None)


def _memory(phone: BrowserContext) -> None:
    with publishing(DIST) as site:
        early, late = playing.memory_after(phone, site, (100, 1000))
    print("\nMemory, JavaScript heap and WebAssembly")
    sizes = f"{late / 1e6:.1f} MB to {early / 1e6:.1f} MB"
    figure("After 1000 rolls, to after 100", late / early, "×", 1.1, 1, sizes)


def _live(phone: BrowserContext, runs: int) -> None:
    figures = live.measure(phone, runs * TAPS_A_RUN)
    print(f"\nA live table on loopback, medians of {runs * TAPS_A_RUN} taps")
    for name, pairs, limit, goal in (
        ("A roll on another phone, to on its own", figures.delay, 2.5, 1.5),
        (f"A player's tap with {live.PHONES} phones, to alone", figures.player, 1.2, 1),
        (f"The GM's tap in a fight with {live.PHONES}, to alone", figures.gm, 1.2, 1),
        ("A player's tap in a flood, to alone", figures.flooded, 1.2, 1),
    ):
        time, baseline = map(median, zip(*pairs, strict=True))
        ratio(name, time, baseline, limit, goal)
    quiet = figures.bytes_a_second * EVENING_HOURS * 3600
    for who, rolls in EVENING_ROLLS.items():
        each, name = (
            figures.bytes_a_roll[who],
            f"Sent in {EVENING_HOURS} hours: {who}, {rolls} rolls",
        )
        note = f"{each / 1000:.1f} kB a roll, and {quiet / 1e6:.2f} MB of heartbeats"
        figure(name, (quiet + each * rolls) / 1e6, "MB", 2, 1, note)


def _odds() -> None:
    milliseconds = 1000 * median(repeat(lambda: proba.odds(WORST_CHECK), number=1, repeat=200))
    print(f"\nCPython {platform.python_version()}, not slowed, median of 200")
    print(f"  {'Odds of the worst check':<48}{milliseconds:>6.1f} ms  limit 10")


if __name__ == "__main__":
    main()
