"""The offline copy, and updates from one real build to the next."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import WASM
from tests.browser.phone import KEEP_NOTICE, STARTUP_MS, Phone
from tests.checkout import Checkout
from tools.chromium import launch
from tools.headless import catalogue

WORDS = catalogue("en")
FIRST_CHECK = {"game": "2d6", "attribute": 4, "skill": 3, "difficulty": 14}
MOST_BYTES = 5_200_000

OLD, NEW = [False] * 3, [True] * 3
WHICH_BUILD = """[
  "nextPython" in window,
  "nextScript" in window,
  getComputedStyle(document.body).getPropertyValue("--next") !== "",
]"""
TRY_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing;
  while (worker && !["redundant", "activated"].includes(worker.state))
    await new Promise(changed => worker.addEventListener("statechange", changed));
}"""
CACHED = """async () => {
  const [name] = await caches.keys();
  return (await (await caches.open(name)).keys()).map(({url}) => url);
}"""
# The first so many answers for each file whose address holds `part` begin well, then break off.
BREAK_OFF = """((times, part = "") => {
  const {fetch} = window;
  window.broken = [];
  window.fetch = async url => {
    const response = await fetch(url);
    if (!String(url).includes(part)) return response;
    if (broken.filter(other => other === url).length === times) return response;
    broken.push(url);
    const body = new ReadableStream({pull: stream => stream.error(new TypeError("Load failed"))});
    return new Response(body, response);
  };
})"""


@pytest.fixture(scope="module")
def next_build(made_once):
    """Its Python, script and styles each leave a mark. It also imports one more module."""

    def build(folder):
        checkout = Checkout(folder)
        checkout.append("py/proba/ui/browser.py", "\nimport colorsys, js\njs.nextPython = True\n")
        checkout.append("static/js/page/bridge.js", "\nwindow.nextScript = true;\n")
        checkout.append("static/css/start.css", "\nbody { --next: 1 }\n")
        checkout.build()

    return made_once("next", build) / "dist"


@pytest.fixture
def player(visitor):
    """A visitor whose offline copy is ready."""
    visitor.start().wait_for_selector("html[data-offline]", timeout=STARTUP_MS)
    return visitor


def restart(phone, address=""):
    phone.page.goto("about:blank")
    return phone.start(address)


def come_back(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def overlap(box, other):
    return all(
        box[start] < other[start] + other[size] and other[start] < box[start] + box[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_a_first_visit_downloads_the_app_once_and_says_when_it_works_offline(browser, network):
    # Not a `phone`, whose watch on requests turns the browser's cache off.
    with browser.new_page(viewport={"width": 390, "height": 780}) as page:
        page.add_init_script(KEEP_NOTICE)
        page.goto(network.server.address)
        place = page.locator("#roll").bounding_box()
        notice = page.get_by_role("status").get_by_text(WORDS["offline.ready"])
        expect(notice).to_be_visible(timeout=STARTUP_MS)
        assert not overlap(notice.bounding_box(), place)
        assert page.locator("#roll").bounding_box() == place
    assert sum(size for _, size in network.server.sent) <= MOST_BYTES
    downloads = network.downloads()
    assert {path for path in downloads if downloads.count(path) > 1} <= {"index.html"}


def test_after_one_visit_it_starts_with_no_network_from_any_of_its_addresses(player, network):
    network.cut("")
    player.context.set_offline(True)
    player.context.add_init_script(KEEP_NOTICE)
    restart(player, "?from=chat")
    player.roll(FIRST_CHECK)
    page = restart(player, "index.html?a=1#/roll?game=d20&level=12")
    expect(page.locator("input[name=level]")).to_have_value("12")
    for screen in ("History", "Characters", "Rules"):
        player.go(screen)
    assert page.evaluate("document.fonts.load('1em Inter', 'ő').then(faces => faces.length)") == 1
    expect(page.get_by_text(WORDS["offline.ready"])).to_have_count(0)
    assert player.faults == []


def test_it_starts_from_the_copy_past_each_obstacle(player, network):
    """A connection that never answers, files that break off, and caches for the worker alone."""

    def start_with(script):
        player.page.close()
        player.page = player.context.new_page()
        player.page.add_init_script(script)
        player.start()
        player.roll(FIRST_CHECK)

    network.stall()
    start_with("")

    network.cut("")
    start_with(f"{BREAK_OFF}(1)")
    kinds = {url.rpartition(".")[2] for url in player.page.evaluate("broken")}
    assert (kinds, player.faults) == ({"wasm", "zip", "bundle", "toml", "py"}, [])

    start_with(
        "Object.defineProperty(window, 'caches', {get() { throw new DOMException('Denied') }})"
    )


def test_a_copy_that_cannot_be_read_is_reported_as_a_failed_download(player):
    for part in ("", WASM, "seed.", "main.py"):
        player.page.close()
        page = player.page = player.context.new_page()
        page.add_init_script(f"{BREAK_OFF}(Infinity, '{part}')")
        page.goto(player.site)
        expect(page.get_by_role("alert")).to_have_text(
            WORDS["boot.download_failed"], timeout=STARTUP_MS
        )
        assert page.get_attribute("#failure", "data-cause").startswith("TypeError"), part
    assert player.faults == []


@pytest.mark.fake_clock
def test_with_the_copy_gone_a_slow_download_shows_its_progress_and_is_no_failure(player, network):
    page = player.page
    page.evaluate("caches.keys().then(([ours]) => caches.delete(ours))")
    player.context.new_cdp_session(page).send("Network.clearBrowserCache")
    network.trickle(WASM, pieces=5)
    page.clock.install()
    page.reload(wait_until="domcontentloaded")
    assert page.evaluate("Boolean(navigator.serviceWorker.controller)")
    for least in (30, 45, 60):
        network.drip()
        page.wait_for_function(f"document.querySelector('progress').value > {least}")
        page.clock.run_for(8_000)
        expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    network.mend()
    player.wait_until_ready()


def test_chromium_finds_it_fit_for_the_home_screen(playwright, site):
    with launch(playwright) as whole_browser:  # the headless shell installs nothing
        phone = Phone(whole_browser, site, offline_copy=True)
        phone.start().wait_for_selector("html[data-offline]", timeout=STARTUP_MS)
        devtools = phone.context.new_cdp_session(phone.page)
        assert (devtools.send("Page.getAppManifest")["errors"], phone.faults) == ([], [])
        obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}


def test_a_copy_that_lost_its_files_is_mended_and_other_sites_caches_are_spared(player):
    page = player.page
    whole = page.evaluate(CACHED)
    (ours,) = page.evaluate("caches.keys()")
    assert ours.startswith("proba:")
    page.evaluate("ours => caches.delete(ours)", ours)
    restart(player).wait_for_selector("html[data-offline]", timeout=STARTUP_MS)
    assert sorted(page.evaluate(CACHED)) == sorted(whole)

    page.evaluate("async () => (await caches.open('neighbour')).put('/next-door', new Response())")
    restart(player).wait_for_selector("html[data-offline]", timeout=STARTUP_MS)
    assert page.evaluate("caches.match('/next-door').then(Boolean)")


def test_an_update_spares_the_runtime_and_waits_for_a_tap(player, network, next_build):
    page = player.page
    place = page.locator("#roll").bounding_box()
    old_files = page.evaluate(CACHED)
    network.downloads()
    network.server.folder = next_build
    come_back(page)
    offer = page.get_by_role("status").get_by_role("button", name=WORDS["update.apply"])
    expect(offer).to_be_visible(timeout=STARTUP_MS)
    downloads = network.downloads()
    assert any("app." in path for path in downloads)
    assert [path for path in downloads if path.startswith(("vendor/", "static/fonts/"))] == []
    assert min(offer.bounding_box()[side] for side in ("width", "height")) >= 44
    assert not overlap(page.locator("#update").bounding_box(), place)
    assert page.locator("#roll").bounding_box() == place

    result = player.roll(FIRST_CHECK)
    assert page.evaluate(WHICH_BUILD) == OLD
    with page.expect_navigation():
        offer.tap()
    page.wait_for_selector("html[data-ready][data-offline]", timeout=STARTUP_MS)
    assert page.evaluate(WHICH_BUILD) == NEW
    expect(page.locator("#result")).to_have_attribute("data-total", str(result.total))
    expect(page.locator("#update")).to_have_count(0)
    assert len(page.evaluate(CACHED)) == len(old_files)


def test_an_update_put_off_applies_at_the_next_start_even_offline(player, network, next_build):
    network.server.folder = next_build
    page = restart(player)
    assert page.evaluate(WHICH_BUILD) == OLD
    page.get_by_role("button", name=WORDS["update.later"]).tap(timeout=STARTUP_MS)
    come_back(page)
    expect(page.locator("#update")).to_have_count(0)

    network.cut("")
    player.context.set_offline(True)
    old_tab, player.page = page, player.context.new_page()
    assert player.start().evaluate(WHICH_BUILD) == NEW
    player.page = old_tab
    old_tab.bring_to_front()
    player.roll(FIRST_CHECK)
    assert old_tab.evaluate(WHICH_BUILD) == OLD


def test_an_update_cut_halfway_leaves_the_old_build_whole(player, network, next_build):
    page = player.page
    for part in ("static/app.", "index.html"):
        network.cut(part)
        network.downloads()
        network.server.folder = next_build
        page.evaluate(TRY_UPDATE)
        assert any(part in path for path in network.downloads())
        expect(page.locator("#update")).to_have_count(0)

        assert restart(player).evaluate(WHICH_BUILD) == OLD
        player.roll(FIRST_CHECK)
        page.evaluate(TRY_UPDATE)

    network.mend()
    come_back(page)
    expect(page.locator("#update")).to_be_visible(timeout=STARTUP_MS)
    assert player.reload().evaluate(WHICH_BUILD) == NEW
