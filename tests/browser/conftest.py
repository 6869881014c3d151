import pytest
from playwright.sync_api import sync_playwright

from tests.browser.network import Network
from tests.browser.phone import Phone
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


@pytest.fixture
def phone(browser, site):
    """A phone with empty storage. Any console error or outside request fails the test."""
    yield from _checked(Phone(browser, site))


@pytest.fixture
def other_phone(browser, site):
    """Another browser profile, which shares nothing with `phone`."""
    yield from _checked(Phone(browser, site))


@pytest.fixture
def phone_with_copy(browser, site):
    """A `phone` that makes its offline copy."""
    yield from _checked(Phone(browser, site, offline_copy=True))


@pytest.fixture
def network(built):
    """A server for this test alone, and the connection to it."""
    with publishing(built) as server:
        network = Network(server)
        yield network
        network.mend()


@pytest.fixture
def visitor(browser, network):
    """A `phone` that reaches the site through `network`, whose failures are no fault of the app."""
    phone = Phone(browser, network.server.address, offline_copy=True)
    yield from _checked(phone, excused="Failed to load resource")


def _checked(phone, excused=()):
    yield phone
    phone.context.close()
    assert [fault for fault in phone.faults if not fault.startswith(excused)] == []
