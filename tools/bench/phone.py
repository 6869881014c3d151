"""Chromium as a slow phone, with a profile on disk so that its caches work as a player's do."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import BrowserContext, Page, sync_playwright

from tools.chromium import executable

SLOWDOWN = 4
_SCREEN: dict[str, Any] = {
    "viewport": {"width": 390, "height": 780},
    "is_mobile": True,
    "has_touch": True,
    "reduced_motion": "reduce",
}


@contextmanager
def new_phone() -> Iterator[BrowserContext]:
    with sync_playwright() as playwright, TemporaryDirectory() as profile:
        phone = playwright.chromium.launch_persistent_context(
            profile, executable_path=executable(playwright), **_SCREEN
        )
        with _probed(phone):
            yield phone


def another_phone(phone: BrowserContext) -> BrowserContext:
    """In a window of its own, since a tab behind another draws only one frame a second."""
    assert phone.browser
    return _probed(phone.browser.new_context(service_workers="block", **_SCREEN))


def _probed(phone: BrowserContext) -> BrowserContext:
    phone.set_default_timeout(120_000)
    phone.add_init_script(path=Path(__file__).with_name("probe.js"))
    return phone


@contextmanager
def visit(phone: BrowserContext, address: str, *, slowed: bool = True) -> Iterator[Page]:
    """A new tab, once its Python is ready."""
    with phone.new_page() as page:
        if slowed:
            phone.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.goto(address, wait_until="commit")
        # A selector would have Playwright load its own script into the starting page.
        page.evaluate(
            """new Promise(ready => {
              const poll = () => window.probe.ready ? ready() : setTimeout(poll, 200);
              poll();
            })"""
        )
        yield page
