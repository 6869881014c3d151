"""This build beside a copy of itself, another build, stock PyScript and the floor."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from playwright.sync_api import BrowserContext

from tools.bench import playing, report, starting
from tools.bench.floor import write_floor_site
from tools.bench.phone import visit
from tools.bench.stock import write_stock_site
from tools.pages import Pages, publishing
from tools.paths import DIST

T = TypeVar("T")

OURS, COPY, OTHER, FLOOR = "this build", "its copy", "the other build", "the floor"
# A comparison needs more runs than a plain median does.
STARTS_A_RUN, PLAYS_A_RUN = 6, 3
TOLERANCE = 0.05


class Builds(NamedTuple):
    sites: dict[str, Pages]
    downloads: dict[str, int]  # the bytes of each first visit


@contextmanager
def builds(phone: BrowserContext, other: Path | None) -> Iterator[Builds]:
    """Each on an origin of its own, with the party taken in and a few rolls made."""
    folders = {OURS: DIST, COPY: DIST} | ({OTHER: other} if other else {})
    with ExitStack() as stack:
        sites = {name: stack.enter_context(publishing(folder)) for name, folder in folders.items()}
        downloads = {name: starting.first_visit(phone, site) for name, site in sites.items()}
        for site in sites.values():
            playing.begin_playing(phone, site)
        yield Builds(sites, downloads)


def in_turns(sites: dict[str, Pages], rounds: int, run: Callable[[Pages], T]) -> dict[str, list[T]]:
    """The order moves on by one each round, so that a busy spell or a place favours no site."""
    names = list(sites)
    results: dict[str, list[T]] = {name: [] for name in names}
    for turn in range(rounds):
        first = turn % len(names)
        for name in names[first:] + names[:first]:
            results[name].append(run(sites[name]))
    return results


def start(phone: BrowserContext, compared: Builds, runs: int) -> None:
    with TemporaryDirectory() as folder, publishing(Path(folder)) as stock_site:
        write_stock_site(Path(folder))
        stock_size = starting.first_visit(phone, stock_site, offline_copy=False)
        visits: dict[str, list[starting.Moments]] = {name: [] for name in compared.sites}
        stock_visits = []
        for _ in range(runs):
            stock_visits.append(starting.later_visit(phone, stock_site))
            made = in_turns(
                compared.sites, STARTS_A_RUN, lambda site: starting.later_visit(phone, site)
            )
            for name, moments in made.items():
                visits[name] += moments
    medians = {name: starting.medians(moments) for name, moments in visits.items()}
    ours, stock = medians[OURS], starting.medians(stock_visits)["ready"]

    print(f"\nStart-up, medians of {runs * STARTS_A_RUN} later visits, and of {runs} to stock")
    sizes = {name: size for name, size in compared.downloads.items() if name == OTHER}
    note = ", ".join(
        f"{n} {size / 1e6:.2f} MB" for n, size in (sizes | {"stock": stock_size}).items()
    )
    size = compared.downloads[OURS] / 1e6
    report.figure("First download, with the offline copy", size, "MB", 5.2, 4.8, note)
    for name, moment, limit, goal in (
        ("Until it can roll", "ready", 1, 0.15),
        ("Until the form takes a tap", "form", 0.9, 0.03),
    ):
        if OTHER in medians:
            report.ratio(f"{name}, to {OTHER}", ours[moment], medians[OTHER][moment], limit, None)
        report.ratio(f"{name}, to stock", ours[moment], stock, None, goal)
        report.control(f"{name}, to {COPY}", ours[moment], medians[COPY][moment], TOLERANCE)

    print(f"\nA later visit by phase, in ms: {', '.join(medians)}")
    for before, mark in pairwise(["navigation", *starting.PHASES]):
        times = (each[mark] - each.get(before, 0) for each in medians.values())
        print(f"  {starting.PHASES[mark]:<48}{''.join(f'{time:>6.0f}' for time in times)}")


def taps(phone: BrowserContext, compared: Builds, runs: int) -> None:
    def play(site: Pages) -> list[float]:
        with visit(phone, site.address) as page:
            return [playing.tap(page, control) for control in playing.TURNS]

    with TemporaryDirectory() as folder, publishing(Path(folder)) as floor:
        write_floor_site(phone, compared.sites[OURS], Path(folder))
        plays = in_turns(compared.sites | {FLOOR: floor}, runs * PLAYS_A_RUN, play)

    count = runs * PLAYS_A_RUN * len(playing.TURNS) // 2
    print(f"\nTwelve skills, {count} taps of each kind over {runs * PLAYS_A_RUN} starts")
    for kind, first in (("Roll", 1), ("Form change", 0)):
        times = {
            name: [t for visit in made for t in visit[first::2]] for name, made in plays.items()
        }
        for measure, summary in (("median", median), ("95th", playing.percentile_95)):
            name, of = f"{kind}, {measure}", {site: summary(each) for site, each in times.items()}
            if OTHER in of:
                report.ratio(f"{name}, to {OTHER}", of[OURS], of[OTHER], 0.85, None)
            report.ratio(f"{name}, to {FLOOR}", of[OURS], of[FLOOR], None, 1.25)
            report.control(f"{name}, to {COPY}", of[OURS], of[COPY], TOLERANCE)
