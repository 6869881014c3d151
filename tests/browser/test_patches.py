"""The patches to Pyodide and PyScript take effect in a browser."""

import json
from collections import Counter

from tests.browser.phone import expect_to_roll
from tools.paths import ROOT

COUNT_FACTORY_CALLS = """
let factory;
window.factoryCalls = 0;
Object.defineProperty(window, "pyodideFactory", {
  set(exports) { if (document.currentScript) factory = exports.default },  // null in a module
  get: () => ({default: (settings) => ++factoryCalls && factory(settings)}),
});
"""
COUNT_WRAPPERS = """
window.wrappers = 0;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...given) { super(...given); wrappers++; }
};
"""
AS_IPHONE_COUNT_STACK_SWITCHES = """
Object.defineProperty(navigator, "userAgent", {value: "iPhone"});
window.switches = 0;
const {promising} = WebAssembly;
WebAssembly.promising = (entry) => (...args) => ++switches && promising(entry)(...args);
"""
AFTER_MAIN = """
import js, json, os, pyodide.ffi, sitecustomize
js.window.files = json.dumps(os.listdir())
js.window.packed = pyodide.ffi.create_proxy(lambda: len(sitecustomize.importer.packed))
"""


def test_a_start_uses_the_classic_script_wraps_no_webgl_and_fetches_no_file_twice(phone):
    requests = []
    phone.page.on("request", lambda request: requests.append(request))
    phone.context.add_init_script(COUNT_FACTORY_CALLS + COUNT_WRAPPERS)
    page = phone.start()
    assert page.evaluate("factoryCalls") == 1
    assert 0 < page.evaluate("wrappers") < 20
    fetched = Counter(each.url for each in requests if each.resource_type in ("fetch", "xhr"))
    assert any(url.endswith(".wasm") for url in fetched)
    assert [url for url, times in fetched.items() if times > 1] == []


def test_stack_switching_needs_no_patch_since_it_is_never_used(phone):
    """It fails under the workaround that Pyodide applies on iOS."""
    phone.context.add_init_script(AS_IPHONE_COUNT_STACK_SWITCHES)
    page = phone.start()
    expect_to_roll(page)
    assert page.evaluate("switches") == 0


def test_pyscripts_sources_stay_unwritten_and_a_roll_leaves_the_other_screens_packed(phone):
    main = (ROOT / "py/main.py").read_text(encoding="utf-8") + AFTER_MAIN
    phone.page.route("**/py/main.py", lambda route: route.fulfill(body=main))
    page = phone.start()
    assert "pyscript" not in json.loads(page.evaluate("files"))
    expect_to_roll(page)
    assert page.evaluate("packed()") > 0
    phone.touch("#tab-history")
    page.wait_for_function("packed() === 0")
