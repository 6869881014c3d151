"""Make the README's picture from the built site, by playing with the pad for real dice."""

from base64 import b64encode
from collections.abc import Callable
from typing import Literal

from playwright.sync_api import Browser, Page, sync_playwright

from proba.cli.server import serving
from tools.chromium import launch
from tools.paths import DIST, ROOT


def _play(page: Page, name: str) -> None:
    page.evaluate("location.hash = '#/arrivals'")
    page.set_input_files("#file", ROOT / "tests/cases/party.json")
    for control in ("#take-in", "#tab-characters", f"[data-play='{name}']"):
        page.click(control)


def _roll(page: Page, skill: str, *faces: int) -> None:
    page.click(f"[data-skill={skill}]")
    page.click("#real-dice")
    for face in faces:
        page.click(f"#key-{face}")
    page.click("#real-dice")


def _two_d6(page: Page) -> None:
    _play(page, "Réka")
    _roll(page, "Locks", 5, 3)
    page.click(".ladder >> text=18")
    for control in ("#open-add", "[value=dim]", "#close-panel", "#quick"):
        page.click(control)


def _d20(page: Page) -> None:
    _play(page, "Sigrid")
    _roll(page, "Sverd", 10)


def _odds(page: Page) -> None:
    _two_d6(page)
    page.click("#open-chart")
    page.wait_for_selector(".chart")


def _phone(
    browser: Browser, site: str, scheme: Literal["dark", "light"], play: Callable[[Page], None]
) -> str:
    """An <img> of the app after some play."""
    page = browser.new_page(
        viewport={"width": 390, "height": 780},
        device_scale_factor=2,
        color_scheme=scheme,
        service_workers="block",
    )
    page.goto(site)
    page.wait_for_selector("html[data-ready]")
    play(page)
    picture = b64encode(page.screenshot(animations="disabled")).decode()
    return f'<img width="390" style="border-radius:28px" src="data:image/png;base64,{picture}">'


def main() -> None:
    with serving(DIST) as site, sync_playwright() as playwright:
        browser = launch(playwright)
        phones = [
            _phone(browser, site, "dark", _two_d6),
            _phone(browser, site, "dark", _d20),
            _phone(browser, site, "light", _odds),
        ]
        sheet = browser.new_page(viewport={"width": 1250, "height": 820})
        style = "display:flex;gap:20px;margin:20px;background:#8b847d"
        sheet.set_content(f'<body style="{style}">{"".join(phones)}')
        sheet.screenshot(path=ROOT / "docs/screens.png")


if __name__ == "__main__":
    main()
