"""What the player is told when a download or the code fails."""

import pytest
from playwright.sync_api import expect

from proba.ui.languages import LANGUAGES
from tests.browser.network import WASM
from tests.browser.phone import STARTUP_MS, expect_to_roll
from tools.headless import catalogue

WORDS = catalogue("en")
TOLD_WITHIN_MS = 20_000


def expect_failure(page, reason):
    expect(page.get_by_role("alert")).to_have_text(WORDS[reason], timeout=STARTUP_MS)
    expect(page.locator("#roll")).to_be_hidden()


def retry(page):
    page.get_by_role("button", name="Try again").tap()
    page.wait_for_selector("html[data-ready]", timeout=STARTUP_MS)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_browser_without_javascript_is_told_so(browser, site):
    with browser.new_page(java_script_enabled=False) as page:
        page.goto(site)
        expect(page.locator("[role=alert][lang=en]")).to_be_visible()
        expect(page.locator("#roll")).to_be_hidden()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_browser_without_webassembly_is_told_so_in_its_language(phone, language):
    tags = ["tlh", f"{LANGUAGES[language][-1].upper()}-ZZ", "en"]
    phone.context.add_init_script("delete window.WebAssembly")
    phone.context.add_init_script(
        f"Object.defineProperty(navigator, 'languages', {{value: {tags}}})"
    )
    page, words = phone.page, catalogue(language)
    page.goto(phone.site)
    expect(page.get_by_role("alert")).to_have_text(words["boot.no_wasm"])
    expect(page.get_by_role("button")).to_have_text(words["boot.retry"])
    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.locator("#roll .deed")).to_have_text(words["roll"])


def test_a_fault_at_start_shows_words_and_a_retry_but_no_traceback(phone):
    page = phone.page
    page.route("**/py/main.py*", lambda route: route.fulfill(body="1 / 0"), times=1)
    page.goto(phone.site)
    expect_failure(page, "boot.failed")
    expect(page.locator("body")).not_to_contain_text("ZeroDivisionError")
    retry(page)
    assert phone.faults
    assert all("ZeroDivisionError" in fault for fault in phone.faults)
    phone.faults.clear()


def test_a_fault_in_an_action_is_logged_with_its_traceback(phone):
    page = phone.start()
    page.evaluate(
        """() => {
          app.insertAdjacentHTML("beforeend", "<button data-action=unheard_of></button>");
          app.lastChild.click();
        }"""
    )
    expect(page.get_by_role("alert")).to_contain_text(WORDS["fault.action"])
    (fault,) = phone.faults
    assert 'File "proba/ui/' in fault
    assert "MalformedEvent: there is no action unheard_of" in fault
    phone.faults.clear()


@pytest.mark.parametrize("part", [WASM, "classic.js", "core-", "runtime.", "pyscript.toml"])
def test_a_download_cut_halfway_is_reported_and_a_retry_mends_it(visitor, network, part):
    network.cut(part)
    visitor.page.goto(visitor.site)
    expect_failure(visitor.page, "boot.download_failed")
    network.mend()
    retry(visitor.page)


def test_downloads_cut_once_are_fetched_again_with_nothing_said(visitor, network):
    parts = (WASM, "classic.js", "runtime.")
    network.cut_once(*parts)
    expect_to_roll(visitor.start())
    downloads = network.downloads()
    assert [part for part in parts if sum(part in path for path in downloads) < 2] == []
    expect(visitor.page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("part", [WASM, "seed.", "pyscript.toml", "main.py"])
def test_a_download_cut_while_pyodide_waits_for_it_is_fetched_again(visitor, network, part):
    """These are the files for which the page answers Pyodide's and PyScript's own `fetch`."""
    page = visitor.page
    network.cut_once_later(part)
    page.goto(visitor.site, wait_until="domcontentloaded")
    page.wait_for_function("() => !String(fetch).includes('[native code]')", timeout=STARTUP_MS)
    network.drip()

    page.wait_for_selector("html[data-ready], #failure", timeout=STARTUP_MS)
    assert page.locator("#failure").evaluate_all("all => all.map(one => one.dataset.cause)") == []
    assert sum(part in path for path in network.downloads()) >= 2
    expect_to_roll(page)


def test_a_missing_file_is_reported(visitor):
    visitor.page.route(f"**/{WASM}", lambda route: route.fulfill(status=404))
    visitor.page.goto(visitor.site)
    expect_failure(visitor.page, "boot.download_failed")
    assert f"{WASM} answered 404" in visitor.page.get_attribute("#failure", "data-cause")


# As in Safari 16, so that the import is the first to learn of a failure.
IGNORE_PRELOADS = """
HTMLLinkElement.prototype.setAttribute = function (name, value) {
  if (value !== "modulepreload") Element.prototype.setAttribute.call(this, name, value);
};
"""


@pytest.mark.parametrize("part", ["bridge.", "pyodide.mjs", "core-"])
def test_a_module_lost_between_download_and_import_is_a_failed_download(visitor, part):
    visitor.context.add_init_script(IGNORE_PRELOADS)
    visitor.page.route(
        lambda url: part in url,
        lambda route: (
            route.abort() if route.request.resource_type == "script" else route.fallback()
        ),
    )
    visitor.page.goto(visitor.site)
    expect_failure(visitor.page, "boot.download_failed")


def test_a_module_that_throws_is_not_blamed_on_the_connection(phone):
    broken = {"body": "throw new TypeError('Broken')", "content_type": "text/javascript"}
    phone.page.route("**/bridge.*.js", lambda route: route.fulfill(**broken))
    phone.page.goto(phone.site)
    expect_failure(phone.page, "boot.failed")
    assert phone.page.get_attribute("#failure", "data-cause") == "TypeError: Broken"
    phone.page.close()
    assert {"Broken" in fault for fault in phone.faults} == {True}
    phone.faults.clear()


def test_webassembly_that_the_browser_refuses_to_run_is_reported(phone):
    phone.context.add_init_script(
        "WebAssembly.instantiateStreaming = WebAssembly.instantiate = async (module, imports) => {"
        "  throw imports ? new RangeError('Out of memory') : new WebAssembly.CompileError() }"
    )
    phone.page.goto(phone.site)
    expect_failure(phone.page, "boot.failed")
    assert "Out of memory" in phone.page.get_attribute("#failure", "data-cause")
    phone.page.close()  # PyScript logs the same failure again, a little later
    assert any("Out of memory" in fault for fault in phone.faults)
    phone.faults.clear()


def test_webassembly_that_does_not_compile_is_not_blamed_on_the_connection(phone):
    phone.page.route(
        f"**/{WASM}", lambda route: route.fulfill(body="no module", content_type="application/wasm")
    )
    phone.page.goto(phone.site)
    expect_failure(phone.page, "boot.failed")
    assert "CompileError" in phone.page.get_attribute("#failure", "data-cause")


# The bar shows whole percents, so a small file can land without moving it.
COUNT_READS = """{
  window.reads = 0;
  const { read } = ReadableStreamDefaultReader.prototype;
  ReadableStreamDefaultReader.prototype.read = function () {
    return read.call(this).then((chunk) => (reads++, chunk));
  };
}"""


def start_on_the_clock(visitor):
    visitor.page.add_init_script(COUNT_READS)
    visitor.page.clock.install()
    visitor.page.goto(visitor.site, wait_until="domcontentloaded")


def wait_out_the_stall(page):
    page.wait_for_function("document.querySelector('#starting progress').value > 0")
    # A file that lands while the clock is being moved starts the count again.
    while not page.get_by_role("alert").count():
        arrived = page.evaluate("reads")
        page.clock.run_for(TOLD_WITHIN_MS)
        assert page.get_by_role("alert").count() or page.evaluate("reads") != arrived
    expect_failure(page, "boot.stalled")


@pytest.mark.fake_clock
def test_a_stalled_download_is_reported_and_the_app_starts_if_it_resumes(visitor, network):
    page = visitor.page
    network.stall(WASM)
    start_on_the_clock(visitor)
    page.fill("input[name=attribute]", "7")
    wait_out_the_stall(page)

    network.mend()
    page.wait_for_selector("html[data-ready]", timeout=STARTUP_MS)
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.locator("input[name=attribute]")).to_have_value("7")


@pytest.mark.fake_clock
def test_a_stalled_download_that_then_fails_is_reported_as_failed(visitor):
    page, held = visitor.page, []
    page.route(f"**/{WASM}", lambda route: route.abort())
    page.route(f"**/{WASM}", lambda route: held.append(route), times=1)
    start_on_the_clock(visitor)
    wait_out_the_stall(page)

    held.pop().abort()
    expect_failure(page, "boot.download_failed")


@pytest.mark.fake_clock
def test_a_slow_download_shows_its_progress_and_is_no_failure(visitor, network):
    page = visitor.page
    network.trickle(WASM, pieces=5)
    page.clock.install()
    page.goto(visitor.site, wait_until="domcontentloaded")
    for least in (30, 45, 60, 75):
        network.drip()
        page.wait_for_function(f"document.querySelector('progress').value > {least}")
        page.clock.run_for(8_000)
        expect(page.get_by_role("progressbar")).to_be_visible()
        assert page.locator("progress").evaluate("bar => bar.value") < 100
    expect(page.get_by_role("alert")).to_have_count(0)
    network.drip()
    page.wait_for_selector("html[data-ready]", timeout=STARTUP_MS)
