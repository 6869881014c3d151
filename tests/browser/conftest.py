import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.network import WASM, Network
from tests.browser.phone import Phone
from tests.browser.slow_start import SlowStart
from tests.browser.warm_profile import WarmProfile
from tools.chromium import launch_for_tests
from tools.pages import publishing


@pytest.fixture(scope="session")
def site(built):
    """The address of a fresh build, under a sub-path as on GitHub Pages."""
    with publishing(built) as server:
        yield server.address


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    return launch_for_tests(playwright)


@pytest.fixture(scope="session")
def warm_profile(browser, site, built):
    (wasm,) = built.rglob(WASM)
    return WarmProfile(browser, site, wasm.relative_to(built).as_posix())


@pytest.fixture
def phone(warm_profile, site):
    """A phone with empty storage. Any console error or outside request fails the test."""
    yield from _checked(warm_profile.phone(site))


@pytest.fixture
def other_phone(browser, site):
    """Another browser profile, which shares nothing with `phone`."""
    yield from _checked(_used_once(Phone(browser, site)))


@pytest.fixture
def network(built):
    """A server for this test alone, and the connection to it."""
    with publishing(built) as server:
        network = Network(server)
        yield network
        network.mend()


@pytest.fixture
def visitor(browser, warm_profile, network, request):
    """A `phone` that makes its offline copy, through `network`, whose failures are no fault."""
    site = network.server.address
    if request.node.get_closest_marker("fake_clock"):
        visit = _used_once(Phone(browser, site, offline_copy=True))
    else:
        visit = warm_profile.phone(site, offline_copy=True)
    yield from _checked(visit, excused="Failed to load resource")


@pytest.fixture(scope="session")
def earlier_visit(made_once, warm_profile, site):
    """What is in storage after a visit that set the attribute to 9."""

    def visit(folder):
        with warm_profile.phone(site) as phone:
            field = phone.start().locator("[name=attribute]")
            field.fill("9")
            field.blur()
            phone.page.goto(f"{site}manifest.webmanifest")
            assert phone.faults == []
            (folder / "stored.json").write_text(json.dumps(phone.stored()))

    return json.loads((made_once("earlier visit", visit) / "stored.json").read_text())


@pytest.fixture
def start(visitor, network, earlier_visit):
    return SlowStart(visitor, network, earlier_visit)


@contextmanager
def _used_once(phone):
    with phone.context:
        yield phone


def _checked(visit, excused=()):
    with visit as phone:
        yield phone
    assert [fault for fault in phone.faults if not fault.startswith(excused)] == []
