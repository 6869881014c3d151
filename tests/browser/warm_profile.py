"""A browser profile that tests use in turn, and that is wiped after each.

A tab that stays open holds Python's WebAssembly, so the machine code of one test serves the next.
"""

from contextlib import ExitStack, contextmanager
from urllib.parse import urljoin

from tests.browser.phone import Phone, new_profile

_HOLD = "async (url) => void (window.held = await WebAssembly.compileStreaming(fetch(url)))"


class WarmProfile:
    def __init__(self, browser, site, wasm):
        self._profile = new_profile(browser)
        self._keeper = self._profile.new_page()
        self._keeper.goto(f"{site}manifest.webmanifest")
        self._keeper.evaluate(_HOLD, site + wasm)
        self._devtools = self._profile.new_cdp_session(self._keeper)
        self._scripts = ExitStack()
        add = self._profile.add_init_script
        self._profile.add_init_script = lambda script: self._scripts.enter_context(add(script))

    @contextmanager
    def phone(self, site, *, offline_copy=False):
        with self._scripts:
            phone = Phone(None, site, profile=self._profile, offline_copy=offline_copy)
            yield phone
            self._wipe(phone)

    def _wipe(self, phone):
        profile = self._profile
        profile.unroute_all(behavior="ignoreErrors")
        for page in set(profile.pages) - {self._keeper}:
            page.close()
        for event, listener in phone.listeners.items():
            profile.remove_listener(event, listener)
        profile.set_offline(False)
        profile.clear_permissions()
        everything = {"origin": urljoin(phone.site, "/").removesuffix("/"), "storageTypes": "all"}
        self._devtools.send("Storage.clearDataForOrigin", everything)
        if not self._keeper.url.startswith(phone.site):  # a later server may get the same port
            self._devtools.send("Network.clearBrowserCache")
