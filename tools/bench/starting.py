"""How much a first visit downloads, and how long a later one takes."""

from statistics import median

from playwright.sync_api import BrowserContext

from tools.bench.phone import visit
from tools.pages import Pages

# Milliseconds since the navigation began, by the name of a moment.
Moments = dict[str, float]

# The marks that static/js sets, and the work that ends at each.
PHASES = {
    "form": "the page is read and the form is painted",
    "proba:loaded": "scripts, bytecode and WebAssembly are loaded",
    "proba:instantiated": "WebAssembly is instantiated and linked",
    "proba:interpreter": "Python and Pyodide start",
    "proba:imported": "PyScript and Próba are imported",
    "ready": "the game is imported and the screen drawn",
}
# The first starts after a download fill the browser's caches of compiled code.
_WARM_UPS = 2


def first_visit(phone: BrowserContext, site: Pages, *, offline_copy: bool = True) -> int:
    """The bytes that it downloads."""
    with visit(phone, site.address, slowed=False) as page:
        if offline_copy:
            page.wait_for_selector("html[data-offline]")
    downloaded = sum(size for _, size in site.sent)
    for _ in range(_WARM_UPS):
        with visit(phone, site.address, slowed=False) as page:
            page.wait_for_timeout(1500)
    return downloaded


def prepare(phone: BrowserContext, site: Pages, stored: dict[str, str]) -> None:
    """Make it a site that has been played on."""
    first_visit(phone, site)
    with visit(phone, site.address, slowed=False) as page:
        page.evaluate("stored => void Object.assign(localStorage, stored)", stored)
    with visit(phone, f"{site.address}#/characters", slowed=False) as page:
        page.locator("[data-play]").first.tap()
        page.wait_for_selector("#picks [data-skill]")
        page.wait_for_timeout(3000)  # then the screen is kept, unless storage is too full for that


def medians(visits: list[Moments]) -> Moments:
    return {name: median(moments[name] for moments in visits) for name in visits[0]}


def later_visit(phone: BrowserContext, site: Pages) -> Moments:
    with visit(phone, site.address) as page:
        page.wait_for_timeout(700)  # lets the tab finish its background work before the next
        moments: Moments = page.evaluate(
            """Object.fromEntries([
              ["ready", probe.ready],
              ...["mark", "paint"].flatMap(type =>
                performance.getEntriesByType(type).map(({name, startTime}) => [name, startTime])),
            ])"""
        )
    if "proba:screen" in moments:  # painted, and listening for taps
        moments["form"] = max(moments["first-contentful-paint"], moments["proba:screen"])
    return moments
