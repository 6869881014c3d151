"""Make the manual's pictures by playing the evening that docs/playing.md describes.

The dice go in through the pad for real dice, and the clock is fixed, so the pictures look the
same in each run. The site is built here with a relay on loopback, so that no public one is used.
"""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, sync_playwright

from proba.cli.server import serving
from tools import mosquitto
from tools.build import build
from tools.chromium import launch
from tools.headless import EVENING
from tools.paths import ROOT

PICTURES = ROOT / "docs/pictures"
_WIDTH, _HEIGHT, _GAP, _CORNER = 390, 664, 16, 24
_BACKGROUND = "#8b847d"
# A second passes with each tap, so that none is taken for half of a double tap.
_CLOCK = f"""{{
  let now = {EVENING};
  Date.now = () => now;
  addEventListener("pointerdown", () => (now += 1000), {{ capture: true }});
}}"""
# The relay's port differs from run to run.
_HIDE_PORT = r"""hints => hints.forEach((hint) => {
  const port = /(?<=127\.0\.0\.1):\d+/;
  if (port.test(hint.textContent)) hint.textContent = hint.textContent.replace(port, "");
})"""

_PASTED = """Ilka Varga
INT 4, ÜGY 5, EMP 3, KÉZ 6, AURA 3
HP 12/14, Luck 3
Dagger ÜGY 5 1d6
Stealth ÜGY 6
Locks KÉZ 5
Gear: rope, 3 torches, 34 gold
Owes the ferryman a favour."""


class Phone:
    def __init__(self, browser: Browser, site: str) -> None:
        self.page = browser.new_page(
            viewport={"width": _WIDTH, "height": _HEIGHT},
            is_mobile=True,
            has_touch=True,
            color_scheme="dark",
            reduced_motion="reduce",
            locale="en-GB",
            timezone_id="UTC",
            service_workers="block",
        )
        self.page.add_init_script(_CLOCK)
        self.page.goto(site)
        self.page.wait_for_selector("html[data-ready]", timeout=120_000)

    def tap(self, *selectors: str) -> None:
        for selector in selectors:
            self.page.locator(selector).first.tap()

    def enter(self, selector: str, text: str) -> None:
        self.page.fill(selector, text)
        self.page.locator(selector).blur()

    def throw(self, *faces: int) -> None:
        self.tap("#real-dice", *(f"#key-{face}" for face in faces), "#real-dice")

    def import_party(self) -> None:
        self.tap("#tab-characters", "main a[href='#/arrivals']")
        self.page.set_input_files("#file", ROOT / "tests/cases/party.json")
        self.tap("#take-in", "#tab-characters")

    def play(self, name: str) -> None:
        self.tap("#tab-characters", f"[data-play='{name}']")

    def screen(self, showing: str) -> Image.Image:
        """The screen, once it has what that selector matches."""
        self.page.wait_for_selector(showing)
        self.page.locator("main p").evaluate_all(_HIDE_PORT)
        return Image.open(BytesIO(self.page.screenshot(animations="disabled")))


def _save(name: str, *screens: Image.Image) -> None:
    """Side by side, in 256 colours, which makes the file about a third of the size."""
    size = _GAP + len(screens) * (_WIDTH + _GAP), _HEIGHT + 2 * _GAP
    picture, shape = Image.new("RGB", size, _BACKGROUND), Image.new("L", (_WIDTH, _HEIGHT))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, _WIDTH - 1, _HEIGHT - 1), _CORNER, fill=255)
    for number, screen in enumerate(screens):
        picture.paste(screen, (_GAP + number * (_WIDTH + _GAP), _GAP), shape)
    reduced = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
    reduced.save(PICTURES / f"{name}.png", optimize=True)


def _first_roll(phone: Phone) -> None:
    ready = phone.screen("#roll")
    phone.tap("#real-dice", "#key-5", "#key-4")
    _save("first-roll", ready, phone.screen("#result"))
    phone.tap("#real-dice")


def _characters(phone: Phone) -> None:
    phone.tap("#tab-characters", "main a[href='#/paste?game=2d6']")
    phone.page.fill("#paste-text", _PASTED)
    phone.page.locator("#paste-text").blur()
    preview = phone.screen("#paste-add:enabled")
    phone.tap("#paste-add", "#tab-characters", ".character a")
    _save("characters", preview, phone.screen("#sheet"))
    phone.tap("[data-action='characters.delete']")
    phone.import_party()
    phone.tap(".character:has([data-play='Réka']) a")
    phone.page.fill("#lines-box", "Sword ÜGY 6 1d8+1\nHealth 14")
    phone.tap("#add-skills")


def _check(phone: Phone) -> Image.Image:
    phone.play("Réka")
    phone.tap("[data-skill=Locks]", "#ladder [data-args*='18']")
    phone.tap("#open-add", "[value=dim]", "#close-panel", "#quick")
    ready = phone.screen("#in-force [data-field=luck]")
    phone.throw(5, 3)
    _save("check", ready, phone.screen("#result[data-outcome=success]"))
    phone.tap("[data-skill=Stealth]")
    phone.throw(6, 6)
    great = phone.screen("#result[data-outcome=exceptional]")
    phone.tap("#open-result")
    phone.enter("[id^=note-result]", "Past the watchtower unseen")
    phone.tap("#open-result")
    return great


def _fight(phone: Phone) -> Image.Image:
    phone.tap("#tab-characters", "main a[href='#/table']", "#prepare")
    phone.enter("#scene-name", "The gatehouse")
    phone.enter("#scene-note", "The second guard runs for the bell.")
    phone.tap("main a[href^='#/opponent']")
    guards = {"name": "Guard", "copies": "2", "health": "8", "protection": "1", "attack": "Spear"}
    for name, value in guards.items():
        phone.enter(f"#opponent-2d6-{name}", value)
    phone.tap("#add-opponent")
    prepared = phone.screen("#scene-light")
    phone.tap("main a[href='#/table']", "[data-scene]", "[data-combatant='Guard 1'] button.aim")
    phone.throw(4, 3, 5)
    _save("fight", prepared, hit := phone.screen("#result .said"))
    return hit


def _story(phone: Phone) -> Image.Image:
    phone.tap("#open-end", "#end-fight", "#tab-roll", "[data-skill=Climbing]")
    phone.throw(1, 1)
    phone.tap("#tab-history")
    story = phone.screen(".fought")
    phone.tap("#tab-characters", "main a[href='#/session']")
    _save("story", story, phone.screen("#copy-recap"))
    return story


def _live_table(gm: Phone, player: Phone) -> None:
    gm.tap("#tab-characters", "main a[href='#/table']", "#host")
    gm.page.wait_for_selector("#live-status[data-state=connected]")
    player.page.goto(str(gm.page.get_attribute("a#invitation", "href")))
    player.tap("#join")
    player.page.wait_for_selector("[data-seat=GM][data-connected=true]")
    player.tap("#tab-roll")
    gm.page.wait_for_selector("[data-seat='Ödön'][data-connected=true]")
    gm.tap("#open-call")
    gm.page.select_option("#call-skill", label="Lopakodás")
    gm.tap("#send-call")
    called = player.screen("#request")
    player.throw(6, 4)
    _save("live-table", called, gm.screen("[data-remote-entry]"))


def _evening(browser: Browser, site: str) -> None:
    phone = Phone(browser, site)
    _first_roll(phone)
    _characters(phone)
    _save("overview", _check(phone), _fight(phone), _story(phone))
    gm, player = Phone(browser, site), Phone(browser, site)
    player.import_party()
    player.play("Ödön")
    _live_table(gm, player)


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with mosquitto.running() as relay, TemporaryDirectory() as temporary:
        folder = Path(temporary) / "site"
        build(folder, [relay.address])
        with serving(folder) as site, sync_playwright() as playwright:
            _evening(launch(playwright), site)


if __name__ == "__main__":
    main()
