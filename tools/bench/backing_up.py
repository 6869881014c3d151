"""How long a large backup takes, and whether the page stays alive meanwhile."""

from collections.abc import Callable
from pathlib import Path
from time import monotonic

from playwright.sync_api import BrowserContext, Page

from tools.bench.phone import visit
from tools.pages import Pages

_WATCH_FRAMES = """() => {
  probe.pause = 0;
  let last = performance.now();
  (function frame() {
    probe.pause = Math.max(probe.pause, -last + (last = performance.now()));
    requestAnimationFrame(frame);
  })();
}"""
_PATIENCE_MS = 600_000


def export(phone: BrowserContext, site: Pages, file: Path) -> tuple[float, float]:
    """Its seconds, and the longest pause between two frames in milliseconds."""

    def work(page: Page) -> None:
        with page.expect_download(timeout=_PATIENCE_MS) as started:
            page.tap("#export")
        started.value.save_as(file)

    return _timed(phone, f"{site.address}#/settings", work)


def restore(phone: BrowserContext, site: Pages, file: Path) -> tuple[float, float]:
    def work(page: Page) -> None:
        page.set_input_files("#file", file)
        page.tap("#take-in", timeout=_PATIENCE_MS)
        page.wait_for_selector("#imported")

    return _timed(phone, f"{site.address}#/arrivals", work)


def _timed(
    phone: BrowserContext, address: str, work: Callable[[Page], None]
) -> tuple[float, float]:
    with visit(phone, address) as page:
        page.wait_for_timeout(1000)
        page.evaluate(_WATCH_FRAMES)
        began = monotonic()
        work(page)
        return monotonic() - began, float(page.evaluate("probe.pause"))
