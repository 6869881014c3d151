"""Make the README's picture from the built site."""

from base64 import b64encode
from datetime import UTC, datetime
from typing import Any, Literal

from playwright.sync_api import Browser, sync_playwright

import proba
from proba.registry import as_check
from proba.storage.backend import HEAD_KEY
from proba.storage.head import write_head
from proba.table.state import Entry, Table
from proba.ui.links import write_link
from tools.chromium import launch
from tools.paths import DIST, ROOT
from tools.serve import serving

EVENING = datetime(2026, 1, 9, 20, 30, tzinfo=UTC).timestamp()
ROLLS: list[tuple[dict[str, Any], list[int]]] = [
    ({"game": "2d6", "attribute": 4, "skill": 3, "luck": 2, "difficulty": 24}, [6, 4]),
    ({"game": "d20", "test": "defence", "defence": 12}, [9]),
    ({"game": "2d6", "attribute": 5, "skill": 2, "difficulty": 14, "activity": "combat"}, [1, 1]),
    ({"game": "2d6", "attribute": 6, "skill": 5, "difficulty": 14, "light": "dim"}, [5, 3]),
    ({"game": "d20", "level": 14, "rank": "skilled", "in_combat": True}, [10]),
]
ENTRIES = tuple(
    Entry(str(turn), int(EVENING + 240 * turn) * 1000, as_check(check), proba.resolve(check, dice))
    for turn, (check, dice) in enumerate(ROLLS)
)


def _phone(
    browser: Browser,
    site: str,
    rolls: int,
    scheme: Literal["dark", "light"],
    *,
    history: bool = False,
) -> str:
    """An <img> of the app after the evening's first `rolls` rolls."""
    stored = write_head(Table(journal=ENTRIES[:rolls]))
    page = browser.new_page(
        viewport={"width": 390, "height": 780},
        device_scale_factor=2,
        color_scheme=scheme,
        timezone_id="UTC",
        storage_state={
            "origins": [
                {"origin": site.rstrip("/"), "localStorage": [{"name": HEAD_KEY, "value": stored}]}
            ]
        },
    )
    page.goto(site + ("#/history" if history else write_link(ENTRIES[rolls - 1].check)))
    page.wait_for_selector("html[data-ready]")
    if history:
        page.locator("[data-entry] button").nth(1).click()
    picture = b64encode(page.screenshot()).decode()
    return f'<img width="390" style="border-radius:28px" src="data:image/png;base64,{picture}">'


def main() -> None:
    with serving(DIST) as site, sync_playwright() as playwright:
        browser = launch(playwright)
        phones = [
            _phone(browser, site, 4, "dark"),
            _phone(browser, site, 5, "dark"),
            _phone(browser, site, 5, "light", history=True),
        ]
        sheet = browser.new_page(viewport={"width": 1250, "height": 820})
        style = "display:flex;gap:20px;margin:20px;background:#8b847d"
        sheet.set_content(f'<body style="{style}">{"".join(phones)}')
        sheet.screenshot(path=ROOT / "docs/screens.png")


if __name__ == "__main__":
    main()
