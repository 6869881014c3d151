"""The patches to Pyodide and PyScript take effect in a browser."""

import json
from collections import Counter

from tests.browser.phone import expect_to_roll
from tools.paths import ROOT


def python_value(phone, expression, setup=""):
    """Start the app, and run `setup` and evaluate `expression` at the end of main.py."""
    main = (ROOT / "py/main.py").read_text(encoding="utf-8")
    main += f"\nimport js, json, os, sys\n{setup}\njs.window.value = json.dumps({expression})"
    phone.page.route("**/py/main.py", lambda route: route.fulfill(body=main))
    return json.loads(phone.start().evaluate("window.value"))


def test_pyodide_and_pyscript_fetch_no_file_a_second_time(phone):
    requests = []
    phone.page.on("request", lambda request: requests.append(request))
    phone.start()
    fetched = Counter(each.url for each in requests if each.resource_type in ("fetch", "xhr"))
    assert any(url.endswith(".wasm") for url in fetched)
    assert [url for url, times in fetched.items() if times > 1] == []


def test_pyscript_does_not_write_out_its_sources(phone):
    assert "pyscript" not in python_value(phone, "os.listdir()")


COUNT_FACTORY_CALLS = """
let factory;
window.factoryCalls = 0;
Object.defineProperty(window, "pyodideFactory", {
  set(exports) { if (document.currentScript) factory = exports.default },  // null in a module
  get: () => ({default: (settings) => ++factoryCalls && factory(settings)}),
});
"""


def test_pyodide_starts_from_the_classic_script(phone):
    phone.context.add_init_script(COUNT_FACTORY_CALLS)
    assert phone.start().evaluate("factoryCalls") == 1


AS_IPHONE_COUNT_STACK_SWITCHES = """
Object.defineProperty(navigator, "userAgent", {value: "iPhone"});
window.switches = 0;
const {promising} = WebAssembly;
WebAssembly.promising = (entry) => (...args) => ++switches && promising(entry)(...args);
"""


def test_stack_switching_needs_no_patch_since_it_is_never_used(phone):
    """It fails under the workaround that Pyodide applies on iOS."""
    phone.context.add_init_script(AS_IPHONE_COUNT_STACK_SWITCHES)
    page = phone.start()
    expect_to_roll(page)
    assert page.evaluate("switches") == 0


COUNT_WRAPPERS = """
window.wrappers = 0;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...given) { super(...given); wrappers++; }
};
"""


def test_pyodide_wraps_no_webgl_function_for_extensions(phone):
    phone.context.add_init_script(COUNT_WRAPPERS)
    assert 0 < phone.start().evaluate("wrappers") < 20


def test_a_roll_leaves_the_other_screens_packed(phone):
    probe = """
import pyodide.ffi, sitecustomize
js.window.packed = pyodide.ffi.create_proxy(lambda: len(sitecustomize.importer.packed))
"""
    assert python_value(phone, "len(sitecustomize.importer.packed)", setup=probe) > 0
    expect_to_roll(phone.page)
    assert phone.page.evaluate("packed()") > 0
    phone.touch("#tab-history")
    phone.page.wait_for_function("packed() === 0")
