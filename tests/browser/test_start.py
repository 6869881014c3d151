"""What the built page is made of, and what it can start without."""

import json

import pytest
import segno
from playwright.sync_api import expect

from tests.browser.phone import Phone, expect_to_roll
from tests.fakes import TYPICAL
from tools.headless import catalogue
from tools.paths import ROOT

WORDS = catalogue("en")


def test_the_source_page_says_how_to_build(browser):
    with browser.new_page() as page:
        page.goto((ROOT / "index.html").as_uri())
        expect(page.get_by_role("main")).to_contain_text("make run")


@pytest.mark.parametrize(
    "blocked",
    [
        "{get() { throw new DOMException('Denied', 'SecurityError') }}",
        "{value: undefined}",
        "{value: {open: () => ({})}}",
    ],
    ids=["throws", "is absent", "never answers"],
)
def test_the_app_carries_on_when_indexeddb(phone, blocked):
    phone.context.add_init_script(f"Object.defineProperty(window, 'indexedDB', {blocked})")
    expect_to_roll(phone.start())


def test_with_all_storage_blocked_it_rolls_and_says_that_nothing_is_saved(phone):
    phone.context.add_init_script(
        """const denied = {get() { throw new DOMException("Denied", "SecurityError") }};
        for (const name of ["localStorage", "indexedDB", "caches"])
          Object.defineProperty(window, name, denied);
        Object.defineProperty(navigator, "serviceWorker", denied);"""
    )
    page = phone.start()
    phone.roll(TYPICAL)
    expect(page.get_by_role("alert")).to_contain_text(WORDS["storage.blocked"])


def test_it_runs_on_plain_http_from_another_host(browser, site):
    """The name is never looked up: the test answers for it from its own server."""
    elsewhere = "http://table.test/"
    phone = Phone(browser, elsewhere)
    phone.context.route(
        f"{elsewhere}**",
        lambda route: route.fulfill(
            response=route.fetch(url=route.request.url.replace(elsewhere, site))
        ),
    )
    with phone.context:
        page = phone.start()
        assert page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
        expect_to_roll(page)
    assert phone.faults == []


def test_the_policy_refuses_injected_scripts_and_other_origins(phone):
    page = phone.start()
    refused = page.evaluate(
        """() => new Promise(done => {
          const refused = [];
          addEventListener("securitypolicyviolation", ({effectiveDirective}) => {
            if (refused.push(effectiveDirective) === 3) done(refused.sort());
          });
          const script = document.createElement("script");
          script.text = "window.injected = true";
          const style = document.createElement("style");
          style.append("#roll { display: none }");
          document.body.append(script, style);
          fetch(location.href.replace("127.0.0.1", "localhost")).catch(() => {});
        })"""
    )
    assert refused == ["connect-src", "script-src-elem", "style-src-elem"]
    assert page.evaluate("window.injected") is None
    page.close()  # so that no message comes after the list is cleared
    assert all("Content Security Policy" in fault for fault in phone.faults)
    phone.faults.clear()


WATCH_OBSERVERS = """
window.watching = new Set();
window.everWatched = false;
window.MutationObserver = class extends MutationObserver {
  observe(target, options) {
    if (target === document && options.subtree) everWatched = Boolean(watching.add(this));
    super.observe(target, options);
  }
  disconnect() {
    watching.delete(this);
    super.disconnect();
  }
};
"""


def test_a_start_leaves_no_observer_and_stores_only_the_origin_that_tabs_agree_on(phone):
    phone.context.add_init_script(WATCH_OBSERVERS)
    phone.start().wait_for_function("everWatched && watching.size === 0")
    assert set(phone.stored()) - {"proba:screen"} == {"proba:origin"}


def test_the_fonts_cover_hungarian_and_norwegian(phone):
    page = phone.start()
    devtools = phone.context.new_cdp_session(page)
    devtools.send("DOM.enable")
    devtools.send("CSS.enable")
    for font in ("400 1em Inter", "600 1em Inter", "600 1em Fraunces"):
        page.evaluate(
            """async font => {
              const heading = document.querySelector("h1");
              heading.textContent = "őŐűŰéæÆøØåÅłč−";
              heading.style.font = font;
              await document.fonts.load(font, heading.textContent);
              await new Promise(requestAnimationFrame);
              heading.getBoundingClientRect();
            }""",
            font,
        )
        root = devtools.send("DOM.getDocument")["root"]["nodeId"]
        heading = devtools.send("DOM.querySelector", {"nodeId": root, "selector": "h1"})
        used = devtools.send("CSS.getPlatformFontsForNode", heading)["fonts"]
        assert {face["isCustomFont"] for face in used} == {True}


USE_WHAT_LOADS_LATE = """
import importlib, js, json, sitecustomize
for name in sitecustomize.importer.modules:
    if name != "encodings._win_cp_codecs":
        hasattr(importlib.import_module(name), "wakes_a_deferred_module")
import segno
js.document.title = json.dumps({
    "modules": [name for name in sitecustomize.importer.modules if name.startswith("proba")],
    "matrix": [list(row) for row in segno.make("Próba ő", error="m", micro=False).matrix],
})
"""


def test_every_shipped_module_imports_and_the_late_ones_work(phone):
    main = (ROOT / "py/main.py").read_text(encoding="utf-8") + USE_WHAT_LOADS_LATE
    phone.page.route("**/py/main.py", lambda route: route.fulfill(body=main))
    found = json.loads(phone.start().title())
    expected = segno.make("Próba ő", error="m", micro=False).matrix
    assert found["matrix"] == [list(row) for row in expected]
    sources = [path.relative_to(ROOT / "py") for path in ROOT.glob("py/proba/**/*.py")]
    assert len(found["modules"]) == sum(not str(path).startswith("proba/cli") for path in sources)
